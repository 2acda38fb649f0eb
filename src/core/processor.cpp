#include <cstdio>
#include <cstdlib>

// Runs before anything that was compiled for a newer processor. The linker is told to keep it.
extern "C" [[gnu::constructor(101), gnu::target("arch=x86-64")]] void magnetar_check_processor() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v3")) return;
  std::fputs("error: Magnetar needs a processor with AVX2, FMA and BMI2 (x86-64-v3)\n", stderr);
  std::_Exit(1);
}
