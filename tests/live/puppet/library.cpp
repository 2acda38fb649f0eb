#include <cstdint>

namespace {

void fall_within_library(volatile int* nowhere) { *nowhere = 1; }

}  // namespace

extern "C" [[gnu::section(".puppet_abi")]] const std::uint64_t puppet_abi = 1;
extern "C" void enter_library() { fall_within_library(nullptr); }
