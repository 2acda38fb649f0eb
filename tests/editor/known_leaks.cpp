// For `./dev sanitize`. Fontconfig leaves one pattern behind in each process that uses Qt's fonts.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's name
extern "C" const char* __lsan_default_suppressions() { return "leak:FcPatternObject\n"; }
