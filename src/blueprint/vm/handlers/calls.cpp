// Calls and returns. A callee's frame follows its caller's, on the VM's own stack.
//
//   call       CallLink, arguments, the offsets of the results
//   call_on    CallLink, instance, entity, arguments, the offsets; then `return_to_self`
//   leave      the LinkedFunction, results
//   call_node  NodeLink, slots
//   serve      ServiceLink, operands

#include <algorithm>
#include <array>

#include "blueprint/vm/handlers/choose.hpp"

namespace magnetar::vm {
namespace {

using Word = std::uint64_t;

constexpr std::size_t most_quick_arguments = 3;
constexpr std::size_t most_quick_slots = 6;

template <class Link>
const Link& link_of(Code pc) {
  return *reinterpret_cast<const Link*>(pc + word(pc, 0));
}

bool is_word(const FrameSlot& slot) {
  return slot.type->is_plain() && slot.type->size() == sizeof(Word);
}

// Takes the call's step and goes deeper, and gives the callee's frame; or null, to fail.
[[gnu::always_inline]] inline std::byte* push_frame(Code pc, std::byte* frame, long long& steps,
                                                    int& depth, Machine& machine) {
  const auto& link = link_of<CallLink>(pc);
  if (--steps < 0 || depth + link.levels > detail::deepest_call) [[unlikely]] {
    machine.failure = {steps < 0 ? Fault::out_of_steps : Fault::too_deep};
    return nullptr;
  }
  std::byte* callee = frame + link.caller_size;
  FrameHeader& header = header_of(callee);
  header.return_to = pc + link.length;
  header.caller = frame;
  header.caller_depth = depth;
  depth += link.levels;
  __builtin_assume(callee != nullptr);
  return callee;
}

void pass_arguments(Code pc, std::byte* frame, std::byte* self, std::byte* callee,
                    std::size_t first) {
  const LinkedFunction& function = *link_of<CallLink>(pc).callee;
  for (const FrameSlot& param : function.params) {
    param.type->copy(callee + param.offset, locate<Mode::any>(pc, frame, self, first++));
  }
  function.construct_owned(callee);
}

// For a plain callee whose arguments are all one word.
template <std::size_t Count, Mode M>
MAGNETAR_HANDLER(call_quickly) {
  std::byte* callee = push_frame(pc, frame, steps, depth, machine);
  if (callee == nullptr) MAGNETAR_GO(fail);
  for (std::size_t i = 0; i != Count; ++i) {
    std::memcpy(callee + sizeof(FrameHeader) + i * sizeof(Word), locate<M>(pc, frame, self, i + 1),
                sizeof(Word));
  }
  frame = callee;
  pc = link_of<CallLink>(pc).entry;
  MAGNETAR_DISPATCH();
}

MAGNETAR_HANDLER(call) {
  std::byte* callee = push_frame(pc, frame, steps, depth, machine);
  if (callee == nullptr) MAGNETAR_GO(fail);
  pass_arguments(pc, frame, self, callee, 1);
  frame = callee;
  pc = link_of<CallLink>(pc).entry;
  MAGNETAR_DISPATCH();
}

// Where the caller wants the result that is `from_end` before the last.
std::byte* result_place(const FrameHeader& header, std::size_t from_end) {
  return header.caller +
         load<std::int32_t>(header.return_to - (from_end + 1) * sizeof(std::int32_t));
}

#define MAGNETAR_RETURN()                \
  pc = header_of(frame).return_to;       \
  depth = header_of(frame).caller_depth; \
  frame = header_of(frame).caller;       \
  MAGNETAR_DISPATCH()

MAGNETAR_HANDLER(leave_with_nothing) { MAGNETAR_RETURN(); }

template <Mode M>
MAGNETAR_HANDLER(leave_with_word) {
  std::memcpy(result_place(header_of(frame), 0), locate<M>(pc, frame, self, 1), sizeof(Word));
  MAGNETAR_RETURN();
}

MAGNETAR_HANDLER(leave) {
  const LinkedFunction& function = *link_of<const LinkedFunction*>(pc);
  const std::size_t count = function.results.size();
  for (std::size_t i = 0; i < count; ++i) {
    function.results[i].type->assign(result_place(header_of(frame), count - 1 - i),
                                     locate<Mode::any>(pc, frame, self, i + 1));
  }
  function.destroy_frame(frame);
  MAGNETAR_RETURN();
}

// Out of line, since a function that catches cannot end in a tail call.
template <bool Notes>
[[gnu::noinline]] bool run_node(Code pc, void* const* slots, Machine& machine) {
  const auto& link = link_of<NodeLink>(pc);
  try {
    if constexpr (Notes) *link.calling = link.site;
    link.thunk(machine.activation.context, slots, link.types);
    if constexpr (Notes) *link.calling = runtime::Runtime::no_call;
    return true;
  } catch (...) {
    if constexpr (Notes) *link.calling = runtime::Runtime::no_call;
    machine.report(pc, {Fault::exception});
    return false;
  }
}

// The slots' addresses go on the VM's stack, above the frame. A count of 0 means the link's.
template <std::size_t KnownCount, bool Notes>
MAGNETAR_HANDLER(call_node) {
  const auto& link = link_of<NodeLink>(pc);
  const std::size_t count = KnownCount != 0 ? KnownCount : link.slot_count;
  void** slots = reinterpret_cast<void**>(frame + link.caller_size);
  for (std::size_t i = 0; i < count; ++i) slots[i] = locate<Mode::any>(pc, frame, self, i + 1);
  machine.stack_top = reinterpret_cast<std::byte*>(slots + count);
  machine.activation.depth = depth + link.levels;
  last = 0;  // not worth keeping across the call
  if (!run_node<Notes>(pc, slots, machine)) MAGNETAR_GO(unwind);
  pc += instruction_size(count + 1);
  MAGNETAR_DISPATCH();
}

}  // namespace

MAGNETAR_HANDLER(serve) {
  const auto& link = link_of<ServiceLink>(pc);
  void** operands = reinterpret_cast<void**>(frame + link.caller_size);
  for (std::size_t i = 0; i < link.operand_count; ++i)
    operands[i] = locate<Mode::any>(pc, frame, self, i + 1);
  machine.stack_top = reinterpret_cast<std::byte*>(operands + link.operand_count);
  machine.activation.depth = depth + link.levels;
  machine.activation.steps = steps;
  last = 0;
  const bool succeeded = machine.serve(*link.request, operands);
  steps = machine.activation.steps;
  if (!succeeded) MAGNETAR_GO(unwind);
  pc += instruction_size(link.operand_count + 1);
  MAGNETAR_DISPATCH();
}

MAGNETAR_HANDLER(call_on) {
  std::byte* callee = push_frame(pc, frame, steps, depth, machine);
  if (callee == nullptr) MAGNETAR_GO(fail);
  pass_arguments(pc, frame, self, callee, 3);
  const Entity entity = *static_cast<Entity*>(locate<Mode::any>(pc, frame, self, 2));
  header_of(callee).caller_entity = std::exchange(machine.activation.context.self, entity);
  header_of(callee).caller_self = self;
  self = static_cast<std::byte*>(locate<Mode::any>(pc, frame, self, 1));
  frame = callee;
  pc = link_of<CallLink>(pc).entry;
  MAGNETAR_DISPATCH();
}

// Its operand is the size of the frame, above which the callee's header still lies.
MAGNETAR_HANDLER(return_to_self) {
  const FrameHeader& header = header_of(frame + word(pc, 0));
  self = header.caller_self;
  machine.activation.context.self = header.caller_entity;
  pc += instruction_size(1);
  MAGNETAR_DISPATCH();
}

CallChoice choose_call(const LinkedFunction& callee, std::span<const Mode> arguments) {
  if (!callee.is_plain || arguments.size() > most_quick_arguments ||
      !std::ranges::all_of(callee.params, is_word)) {
    return {call, true};
  }
  const bool takes_any =
      std::ranges::any_of(arguments, [](Mode mode) { return mode != Mode::frame; });
  return [&]<std::size_t... Count>(std::index_sequence<Count...>) -> CallChoice {
    const std::array<Handler, sizeof...(Count)> handlers{
        (takes_any ? call_quickly<Count, Mode::any> : call_quickly<Count, Mode::frame>)...};
    return {handlers[arguments.size()], takes_any};
  }(std::make_index_sequence<most_quick_arguments + 1>());
}

CallChoice choose_leave(const LinkedFunction& function, std::span<const Mode> results) {
  if (function.is_plain && results.empty()) return {leave_with_nothing, false};
  if (!function.is_plain || results.size() > 1 || !is_word(function.results[0]))
    return {leave, true};
  if (results[0] == Mode::frame) return {leave_with_word<Mode::frame>, false};
  return {leave_with_word<Mode::any>, true};
}

Handler choose_node_call(std::size_t slot_count, bool notes) {
  return [&]<std::size_t... Count>(std::index_sequence<Count...>) {
    const std::array<Handler, sizeof...(Count)> handlers{
        (notes ? call_node<Count, true> : call_node<Count, false>)...};
    return handlers[slot_count <= most_quick_slots ? slot_count : 0];
  }(std::make_index_sequence<most_quick_slots + 1>());
}

}  // namespace magnetar::vm
