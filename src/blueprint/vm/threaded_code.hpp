#pragma once

// What linked code looks like, and how it runs.
//
// An instruction is its handler's address, followed by a 32-bit word for each operand and for its
// jump. An operand is an offset: into the frame, into the instance, or from the instruction to a
// constant. A handler ends with a tail call to the next, so the machine's state stays in registers
// and each handler has a dispatch of its own for the processor to predict.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "blueprint/runtime/runtime.hpp"

namespace magnetar::vm {

using detail::Fault;
using Code = const std::byte*;

struct Machine;

// The sanitizers do not know the convention that leaves every register to the callee.
#if __has_feature(address_sanitizer)
#define MAGNETAR_HANDLER_CONVENTION
#else
#define MAGNETAR_HANDLER_CONVENTION [[clang::preserve_none]]
#endif

// Gives false if the activation ended in an error. `last` is the float that was last computed.
// Each begins a cache line. Otherwise their speed depends on where the linker puts them.
#define MAGNETAR_HANDLER(name)                                            \
  __attribute__((aligned(64))) bool name MAGNETAR_HANDLER_CONVENTION(     \
      [[maybe_unused]] Code pc, [[maybe_unused]] std::byte* frame,        \
      [[maybe_unused]] std::byte* self, [[maybe_unused]] long long steps, \
      [[maybe_unused]] int depth, [[maybe_unused]] Machine& machine, [[maybe_unused]] double last)
#define MAGNETAR_GO(handler) \
  [[clang::musttail]] return (handler)(pc, frame, self, steps, depth, machine, last)
#define MAGNETAR_DISPATCH() MAGNETAR_GO(load<Handler>(pc))

// Reports `machine.failure` at the instruction, and ends the activation.
MAGNETAR_HANDLER(fail);
// Ends the activation, whose error has been reported.
MAGNETAR_HANDLER(unwind);
// What the outermost function returns to: `halt`, or in a tick, `next_instance`.
MAGNETAR_HANDLER(halt);
MAGNETAR_HANDLER(next_instance);

using Handler = decltype(&fail);

template <class T>
T load(Code at) {
  T value;
  std::memcpy(static_cast<void*>(&value), at, sizeof(T));
  return value;
}

constexpr std::ptrdiff_t instruction_size(std::size_t words) {
  return static_cast<std::ptrdiff_t>(sizeof(Handler) + words * sizeof(std::int32_t));
}
inline std::ptrdiff_t word(Code pc, std::size_t index) {
  return load<std::int32_t>(pc + instruction_size(index));
}

// Where an operand lives. A handler is made for one mode per operand; `any` is for the rare
// combinations, and finds the mode in the word's two lowest bits.
//
// A float that was just computed is also still in a machine register, `last`. Reading it from there
// spares a chain of arithmetic the wait for each result to go through memory.
enum class Mode : std::uint8_t { frame, self, constant, indirect, any, last };

template <Mode M>
[[gnu::always_inline]] inline void* locate(Code pc, std::byte* frame, std::byte* self,
                                           std::size_t index) {
  const std::ptrdiff_t offset = word(pc, index);
  if constexpr (M == Mode::frame) return frame + offset;
  if constexpr (M == Mode::self) return self + offset;
  if constexpr (M == Mode::constant) return const_cast<std::byte*>(pc + offset);
  const auto mode = static_cast<Mode>(offset & 3);
  std::byte* base = mode == Mode::self ? self : frame;
  base = mode == Mode::constant ? const_cast<std::byte*>(pc) : base;
  void* place = base + (offset >> 2);
  return mode == Mode::indirect ? *static_cast<void**>(place) : place;
}

// Each frame starts with this. The offsets at which the caller wants the results are the last
// words before `return_to`.
struct FrameHeader {
  Code return_to;
  std::byte* caller;
  int caller_depth;
  // Of a call to another instance.
  std::byte* caller_self;
  Entity caller_entity;
};

inline FrameHeader& header_of(std::byte* frame) { return *reinterpret_cast<FrameHeader*>(frame); }

struct FrameSlot {
  const TypeInfo* type;
  std::uint32_t offset;
};

struct LinkedFunction {
  Code entry = nullptr;
  std::uint32_t frame_size = 0;
  std::vector<FrameSlot> params;
  std::vector<FrameSlot> owned;  // the other registers that must be constructed and destroyed
  bool is_plain = true;          // nothing in its frame needs that, parameters included

  // For a call from outside: a frame for the results, and code that halts.
  std::vector<FrameSlot> results;
  std::uint32_t results_size = 0;
  Code exit = nullptr;

  void construct_owned(std::byte* frame) const {
    for (const FrameSlot& slot : owned) slot.type->construct(frame + slot.offset);
  }
  void destroy_frame(std::byte* frame) const {
    if (is_plain) return;
    for (const FrameSlot& slot : params) slot.type->destroy(frame + slot.offset);
    for (const FrameSlot& slot : owned) slot.type->destroy(frame + slot.offset);
  }
};

// What the linker puts among the constants for an operand that is a symbol.
struct FieldLink {
  std::size_t offset;
  const FieldInfo* field;
  detail::PoolView* pool;  // of a watched component
};

struct CallLink {
  Code entry;
  const LinkedFunction* callee;
  std::uint32_t caller_size;
  std::uint32_t length;  // of the instruction
  int levels;            // that the call adds to the depth
};

struct NodeLink {
  detail::Thunk thunk;
  const Type* const* types;
  std::uint32_t slot_count;
  std::uint32_t caller_size;
  int levels;
  std::uint32_t site;
  volatile std::uint32_t* calling;  // the runtime's
};

struct ServiceLink {
  runtime::LinkedRequest* request;
  std::uint32_t operand_count;
  std::uint32_t caller_size;
  int levels;
};

struct Failure {
  Fault fault;
  std::int64_t a = 0;
  std::int64_t b = 0;
};

// A class's on_tick, on its way through the instances.
struct Tick {
  const detail::PoolView* pool;
  const LinkedFunction* function;
  std::size_t next;
  std::size_t
      row_end;  // up to which an instance follows the last in memory, and needs no more set-up
  std::size_t count;
  long long budget;
  double delta_time;
};

class Program;

// What one entry into the VM keeps outside registers.
struct Machine {
  Program& program;
  runtime::Activation& activation;
  std::byte*& stack_top;  // the program's, for activations that C++ starts from within this one
  std::byte* outermost;   // frame
  Failure failure{};
  Tick tick{};

  void report(Code pc, const Failure& what) const;
  [[nodiscard]] bool serve(runtime::LinkedRequest& request, void* const* operands) const;
};

}  // namespace magnetar::vm
