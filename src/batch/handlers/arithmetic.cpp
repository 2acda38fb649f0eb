// The instructions that take a few of the processor's own for each vector.

#include "batch/handlers/operands.hpp"

namespace magnetar::batch::handlers {
namespace {

// Highway leaves open what its own Min and Max do with NaN and signed zeros.
using Min = decltype([](auto a, auto b) MAGNETAR_INLINE { return hn::IfThenElse(b < a, b, a); });
using Max = decltype([](auto a, auto b) MAGNETAR_INLINE { return hn::IfThenElse(a < b, b, a); });
using CopySign = decltype([](auto a, auto b) MAGNETAR_INLINE { return hn::CopySign(a, b); });
using Abs = decltype([](auto a) MAGNETAR_INLINE { return hn::Abs(a); });
using Negate = decltype([](auto a) MAGNETAR_INLINE { return hn::Neg(a); });
using Sqrt = decltype([](auto a) MAGNETAR_INLINE { return hn::Sqrt(a); });
using Floor = decltype([](auto a) MAGNETAR_INLINE { return hn::Floor(a); });
using Ceil = decltype([](auto a) MAGNETAR_INLINE { return hn::Ceil(a); });
using Truncate = decltype([](auto a) MAGNETAR_INLINE { return hn::Trunc(a); });
using RoundEven = decltype([](auto a) MAGNETAR_INLINE { return hn::Round(a); });

template <class T, class Operation>
Handler binary(const Instruction& instruction) {
  return for_frame_operand<T>(instruction, []<class Operand, bool IsReversed> -> Handler {
    return handle<combine<T, Operand, Operation, IsReversed>>;
  });
}

template <class T, class Operand, class Test, bool IsReversed>
void compare(State& state) {
  Mask mask = 0;
  Operand::each(state, [&](std::size_t i, Vector<T> operand) MAGNETAR_INLINE {
    const Vector<T> own = state.get<T>(i);
    const auto holds = IsReversed ? Test()(operand, own) : Test()(own, operand);
    mask |= static_cast<Mask>(hn::BitsFromMask(Tag<T>(), holds)) << i * lanes<T>;
  });
  state.give(mask);
}

template <class T, class Test>
Handler comparison(const Instruction& instruction) {
  return for_frame_operand<T>(instruction, []<class Operand, bool IsReversed> -> Handler {
    return handle<compare<T, Operand, Test, IsReversed>>;
  });
}

template <class T, class Operand, bool IsReversed>
void select(State& state) {
  const Mask mask = IsReversed ? ~state.mask() : state.mask();
  Operand::each(state, [&](std::size_t i, Vector<T> operand) MAGNETAR_INLINE {
    state.set(i, choose(mask, i * lanes<T>, state.get<T>(i), operand));
  });
}

template <class T, class Operand>
void load(State& state) {
  Operand::each(state,
                [&](std::size_t i, Vector<T> operand) MAGNETAR_INLINE { state.set(i, operand); });
}

template <class T>
void keep(State& state) {
  T* slot = &state.at<T>(state.step->operand);
  each_vector<T>([&](std::size_t i) MAGNETAR_INLINE {
    hn::Store(state.get<T>(i), Tag<T>(), slot + i * lanes<T>);
  });
}

void keep_uniform(State& state) {
  state.at<Scalar>(state.step->operand) = hn::GetLane(state.get<Scalar>(0));
}

// Those for which only the size of a lane matters.
template <class T>
Handler for_bits(const Instruction& instruction) {
  const bool is_uniform = instruction.home == Home::uniform;
  switch (instruction.op) {
    case Op::load: return is_uniform ? handle<load<T, Uniform<T>>> : handle<load<T, InSlot<T>>>;
    case Op::keep: return is_uniform ? handle<keep_uniform> : handle<keep<T>>;
    case Op::select:
      return for_frame_operand<T>(instruction, []<class Operand, bool IsReversed> -> Handler {
        return handle<select<T, Operand, IsReversed>>;
      });
    default: return nullptr;
  }
}

// Those for which its sign does not.
template <class T>
Handler for_ring(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::add: return binary<T, std::plus<>>(instruction);
    case Op::subtract: return binary<T, std::minus<>>(instruction);
    case Op::multiply: return binary<T, std::multiplies<>>(instruction);
    case Op::equal: return comparison<T, std::equal_to<>>(instruction);
    case Op::negate: return handle<transform<T, Negate>>;
    case Op::abs: return handle<transform<T, Abs>>;
    default: return for_bits<hwy::MakeFloat<T>>(instruction);
  }
}

template <class T>
Handler for_number(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::min: return binary<T, Min>(instruction);
    case Op::max: return binary<T, Max>(instruction);
    case Op::less: return comparison<T, std::less<>>(instruction);
    case Op::less_equal: return comparison<T, std::less_equal<>>(instruction);
    default:
      return for_ring<std::conditional_t<std::is_integral_v<T>, std::int64_t, T>>(instruction);
  }
}

template <class T>
Handler for_float(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::divide: return binary<T, std::divides<>>(instruction);
    case Op::copy_sign: return binary<T, CopySign>(instruction);
    case Op::sqrt: return handle<transform<T, Sqrt>>;
    case Op::floor: return handle<transform<T, Floor>>;
    case Op::ceil: return handle<transform<T, Ceil>>;
    case Op::truncate: return handle<transform<T, Truncate>>;
    case Op::round_even: return handle<transform<T, RoundEven>>;
    default: return for_number<T>(instruction);
  }
}

}  // namespace

Handler for_arithmetic(const Instruction& instruction) {
  return for_lane(instruction.lane, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      return for_number<T>(instruction);
    } else {
      return for_float<T>(instruction);
    }
  });
}

}  // namespace magnetar::batch::handlers
