// Logic on masks, skipping, and the way in and out.

#include <cassert>

#include "batch/handlers/handler.hpp"

namespace magnetar::batch {
namespace handlers {
namespace {

Mask second(const State& state) { return state.at<Mask>(state.step->operand); }

void both(State& state) { state.give(state.mask() & second(state)); }
void either(State& state) { state.give(state.mask() | second(state)); }
void alike(State& state) { state.give(~(state.mask() ^ second(state))); }
void invert(State& state) { state.give(~state.mask()); }
void before(State& state) { state.give(~state.mask() & (state.mask() - 1)); }

// Two jumps, each of which is predicted by itself. One would have to wait for the mask.
template <bool IsReversed>
[[gnu::aligned(64)]] void skip(const Step* step, std::byte* frame, Register a, Register b,
                               Register c, Register d, Register e, Register f, Register g,
                               Register h) {
  const State state{step, frame, {}};
  if (((IsReversed ? ~state.mask() : state.mask()) & state.header().active) == 0) {
    asm volatile("");
    step += step->other;
  }
  ++step;
  [[clang::musttail]] return reinterpret_cast<Handler>(step->handler)(step, frame, a, b, c, d, e, f,
                                                                      g, h);
}

void end(const Step* /*step*/, std::byte* /*frame*/, Register /*a*/, Register /*b*/, Register /*c*/,
         Register /*d*/, Register /*e*/, Register /*f*/, Register /*g*/, Register /*h*/) {}

}  // namespace

Handler for_control(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::both: return handle<both>;
    case Op::either: return handle<either>;
    case Op::equal: return instruction.lane == Lane::boolean ? handle<alike> : nullptr;
    case Op::invert: return handle<invert>;
    case Op::before: return handle<before>;
    case Op::skip: return instruction.is_reversed ? skip<true> : skip<false>;
    case Op::end: return end;
    default: return nullptr;
  }
}

}  // namespace handlers

Step link(const Instruction& instruction, const Kernel& kernel) {
  using namespace handlers;
  Handler handler = nullptr;
  for (const auto find : {for_updates, for_fields, for_control, for_functions, for_arithmetic}) {
    if (handler == nullptr) handler = find(instruction);
  }
  assert(handler != nullptr);
  Step step{reinterpret_cast<void (*)()>(handler), instruction.operand, instruction.mask,
            instruction.other, 0};
  if (instruction.home != Home::field) return step;
  const Op op = instruction.op;
  const auto row_of = [&](Field field) {
    return static_cast<std::uint32_t>(kernel.rows + field.source * sizeof(Row));
  };
  if (op == Op::update) {
    return {step.handler,
            row_of(instruction.field),
            instruction.operand,
            instruction.is_reversed ? 1U : 0U,
            instruction.field.offset,
            row_of(instruction.from),
            instruction.from.offset};
  }
  step.operand = row_of(instruction.field);
  step.offset = op == Op::entity || op == Op::mark || op == Op::call ? instruction.field.source
                                                                     : instruction.field.offset;
  return step;
}

void execute(const Step* first, std::byte* frame) {
  const handlers::Register zero = handlers::hn::Zero(handlers::Tag<double>());
  reinterpret_cast<handlers::Handler>(first->handler)(first, frame, zero, zero, zero, zero, zero,
                                                      zero, zero, zero);
}

}  // namespace magnetar::batch
