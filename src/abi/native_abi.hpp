#pragma once

#include <cstddef>
#include <cstdint>

#include "abi/activation.hpp"
#include "abi/pool_view.hpp"
#include "abi/raw_map.hpp"
#include "magnetar/detail/hash.hpp"

// The contract between the host and a library of generated code.
namespace magnetar::detail {

// All that generated code asks of the host while it runs.
struct HostTable {
  // The pools, type descriptors, constants and requests that the code asked for, in its order.
  void* const* links;
  void (*report)(const HostTable& host, Fault fault, std::uint32_t site, std::int64_t a,
                 std::int64_t b);
  // Gives false after an error, which it has reported.
  bool (*serve)(Activation& run, void* request, void* const* operands);
  std::size_t (*free_stack)();
  // Where to note the site of a node whose C++ is running, as the host numbers them.
  volatile std::uint32_t* calling;
  std::uint32_t first_site;
};

struct NativeClass {
  // Each gives false after an error.
  bool (*const* functions)(Activation& run, void* instance, void* const* values);
  void (*tick)(Activation& run, const PoolView& pool, std::size_t count, double delta_time);
};

// A vectorised tick's work on one tile. `rows` are where each component's instances start, and
// `ahead` where those of a later tile do, or null if they are not worth prefetching.
using TileCode = void (*)(std::byte* frame, std::byte* const* rows, const std::byte* const* ahead,
                          const Entity* entities);
struct NativeKernel {
  std::uint64_t key;  // the hash of its source
  TileCode code;
};

// What a library exports, as `magnetar_module`.
struct NativeModule {
  const char* build_key;
  const NativeClass* classes;
  const NativeKernel* kernels;  // up to one with no code
};

// Raise the first number whenever the meaning of anything above changes. A library holds this in
// the section below, so that it can be refused before any of its code runs.
inline constexpr std::uint64_t native_abi = [] {
  std::uint64_t abi = 4;
  for (const std::size_t size :
       {sizeof(HostTable), sizeof(NativeClass), sizeof(NativeModule), sizeof(Activation),
        sizeof(PoolView), sizeof(Lifetime), sizeof(BlockHeader), sizeof(String), sizeof(RawMap)}) {
    abi = hash_combine(abi, size);
  }
  return abi;
}();
#define MAGNETAR_ABI_SECTION ".magnetar.abi"

}  // namespace magnetar::detail
