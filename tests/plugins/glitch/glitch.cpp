// An editor library that goes wrong as GLITCH says, and prints how far it has come.

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#include <QString>
#include <QTimer>
#include <cstdio>
#include <cstdlib>
#include <magnetar/editor_plugin.hpp>
#include <stdexcept>

namespace {

bool is_asked(const char* fault) { return qgetenv("GLITCH") == fault; }

// NOLINTNEXTLINE(misc-no-recursion): it is to fill the stack
int descend(const volatile char* above) {
  const volatile char here[256] = {*above};
  return *here == 0 ? descend(here) + *here : 0;
}

void go_wrong() {
  static void (*volatile nothing)() = nullptr;
  if (is_asked("call")) nothing();
  if (is_asked("stack")) descend("");
  if (is_asked("abort")) std::abort();
  if (pthread_t thread{}; is_asked("elsewhere")) {
    // None of the plugin's code is on that thread's stack.
    auto* start = reinterpret_cast<void* (*)(void*)>(::dlsym(RTLD_DEFAULT, "abort"));
    ::pthread_create(&thread, nullptr, start, nullptr);
  }
  std::printf("%d\n", ::getpid());
  std::fflush(stdout);
  while (is_asked("hang")) ::pause();
}

const bool is_loaded = [] {
  qputenv("GLITCH_LOADED", "1");
  if (is_asked("load")) std::abort();
  return true;
}();

}  // namespace

MAGNETAR_EDITOR_PLUGIN(editor) {
  editor.add_command("Glitch Throws", [] { throw std::runtime_error("out of order"); });
  editor.add_command("Glitch Strays", [&editor] { editor.set_text("../outside.txt", "x", ""); });
  if (is_asked("throw")) throw std::runtime_error("not today");
  QTimer::singleShot(0, go_wrong);
}
