// For `./dev sanitize`. libsndfile leaks the first when it refuses a damaged Ogg file, and
// libvorbis the second when a test encodes surround sound. A file that we failed to close would
// still show.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's name
extern "C" const char* __lsan_default_suppressions() {
  return "leak:vorbis_info_init\nleak:vorbis_encode_setup_init\n";
}
