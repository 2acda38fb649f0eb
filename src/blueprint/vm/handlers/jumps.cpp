#include <bit>
#include <functional>

#include "blueprint/vm/handlers/specialise.hpp"

namespace magnetar::vm {
namespace {

using maths::Divisor;

bool always() { return true; }

template <bool When>
bool is(const bool& condition) {
  return condition == When;
}

template <class T, class Compare, bool When>
bool compares(const T& a, const T& b) {
  return Compare()(a, b) == When;
}

template <bool When>
bool is_masked(const Int& value, Linked<Int> power_of_two) {
  return ((value & (power_of_two.value - 1)) == 0) == When;
}

template <bool When>
bool is_multiple(const Int& value, Linked<Int>, Linked<Divisor> divisor) {
  return (divisor.value.modulo(value) == 0) == When;
}

bool advances(Int& index, const Int& end, const Int& step) {
  return maths::advance(index, end, step);
}
bool increments(Int& index, const Int& end) { return maths::advance(index, end, 1); }

Checked check_step(const Int& step) {
  return step == 0 ? Checked({Fault::zero_step}) : std::nullopt;
}

Checked check_exit(const Int& exit, Linked<Int> count) {
  return exit < 0 || exit >= count.value ? Checked({Fault::bad_exit, exit}) : std::nullopt;
}

MAGNETAR_HANDLER(step) {
  if (--steps < 0) [[unlikely]] {
    machine.failure = {Fault::out_of_steps};
    MAGNETAR_GO(fail);
  }
  pc += instruction_size(0);
  MAGNETAR_DISPATCH();
}

MAGNETAR_HANDLER(enter) {
  const Int lifted = load<Int>(pc + word(pc, 0));
  if (--steps < 0 || depth + lifted >= detail::deepest_call) [[unlikely]] {
    machine.failure = {steps < 0 ? Fault::out_of_steps : Fault::too_deep};
    MAGNETAR_GO(fail);
  }
  pc += instruction_size(1);
  MAGNETAR_DISPATCH();
}

template <class Compare, bool When>
Choice choose_comparison(const Shape& shape) {
  return shape.type(0).kind == TypeKind::integer ? quick<compares<Int, Compare, When>>(shape)
                                                 : quick<compares<double, Compare, When>>(shape);
}

template <bool When>
Choice choose_multiple(const Shape& shape) {
  const Int divisor = shape.integer(1);
  if (divisor < 2) return {};
  return std::has_single_bit(maths::bits(divisor))
             ? quick<is_masked<When>>(shape)
             : quick<is_multiple<When>>(shape).with(Divisor(divisor));
}

}  // namespace

Choice choose_jump(const Shape& shape) {
  switch (shape.instruction.opcode) {
    case Opcode::jump: return general<always>(shape);
    case Opcode::jump_if: return quick<is<true>>(shape);
    case Opcode::jump_unless: return quick<is<false>>(shape);
    case Opcode::jump_if_equal: return choose_comparison<std::equal_to<>, true>(shape);
    case Opcode::jump_unless_equal: return choose_comparison<std::equal_to<>, false>(shape);
    case Opcode::jump_if_less: return choose_comparison<std::less<>, true>(shape);
    case Opcode::jump_unless_less: return choose_comparison<std::less<>, false>(shape);
    case Opcode::jump_if_less_equal: return choose_comparison<std::less_equal<>, true>(shape);
    case Opcode::jump_unless_less_equal: return choose_comparison<std::less_equal<>, false>(shape);
    case Opcode::jump_if_multiple: return choose_multiple<true>(shape);
    case Opcode::jump_unless_multiple: return choose_multiple<false>(shape);
    case Opcode::jump_if_advanced: return quick<advances>(shape);
    case Opcode::jump_if_incremented: return quick<increments>(shape);
    case Opcode::check_step: return quick<check_step>(shape);
    case Opcode::check_exit: return quick<check_exit>(shape);
    case Opcode::step: return {step};
    case Opcode::enter: return {enter};
    default: return {};
  }
}

}  // namespace magnetar::vm
