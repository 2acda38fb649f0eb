// The thread sanitizer cannot see how libraries that were built without it keep their threads in
// step. This is linked into every program of the `threads` preset, since tests give their children
// no environment.

// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer's name
extern "C" const char* __tsan_default_suppressions() {
  return "race:JPH::\n"
         "race:libvulkan_lvp.so\n"
         "deadlock:libSDL3.so\n";
}
