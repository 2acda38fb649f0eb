// Conversions, and the operations that take long for each vector.

#include <sleef.h>

#include <cmath>

#include "batch/handlers/operands.hpp"

namespace magnetar::batch::handlers {
namespace {

using Int = std::int64_t;
using Unsigned = std::uint64_t;

// SLEEF's `finz` family gives the same bits as its scalar functions, which src/maths uses.
template <auto OfDoubles, auto OfFloats>
struct Sleef {
  template <class... More>
  static Vector<double> operator()(Vector<double> first, More... more) {
    return {OfDoubles(first.raw, more.raw...)};
  }
  template <class... More>
  static Vector<float> operator()(Vector<float> first, More... more) {
    return {OfFloats(first.raw, more.raw...)};
  }
};
#define MAGNETAR_SLEEF(name) Sleef<Sleef_finz_##name##d4_u10avx2, Sleef_finz_##name##f8_u10avx2>

// While the quotient is a whole number that is at most 1 too large, the remainder comes out exact.
// Lanes in which it is too large for that, or no number, are rare and left to the C library.
struct Remainder {
  template <class V, class T = hn::TFromV<V>>
  [[gnu::noinline]] static V operator()(V a, V b) {
    const Tag<T> tag;
    const V size = hn::Abs(a);
    const V step = hn::Abs(b);
    const V quotient = hn::Trunc(size / step);
    const V rest = hn::NegMulAdd(quotient, step, size);
    const V result = hn::CopySign(hn::IfThenElse(rest < hn::Zero(tag), rest + step, rest), a);
    const auto is_exact =
        hn::And(quotient < hn::Set(tag, 1 / std::numeric_limits<T>::epsilon()), hn::IsFinite(step));
    if (hn::AllTrue(tag, is_exact)) return result;
    T dividends[lanes<T>];
    T divisors[lanes<T>];
    hn::StoreU(a, tag, dividends);
    hn::StoreU(b, tag, divisors);
    for (std::size_t i = 0; i < lanes<T>; ++i) dividends[i] = std::fmod(dividends[i], divisors[i]);
    return hn::LoadU(tag, dividends);
  }
};

// Highway leaves open what comes of dividing by 0, and of the one quotient that overflows.
struct Quotient {
  template <class V, class T = hn::TFromV<V>>
  [[gnu::noinline]] static V operator()(V a, V b) {
    const Tag<T> tag;
    const V one = hn::Set(tag, 1);
    const auto is_zero = b == hn::Zero(tag);
    if constexpr (std::is_signed_v<T>) {
      const auto is_minus_one = b == hn::Neg(one);
      const V quotient = a / hn::IfThenElse(hn::Or(is_zero, is_minus_one), one, b);
      return hn::IfThenZeroElse(is_zero, hn::IfThenElse(is_minus_one, hn::Neg(a), quotient));
    } else {
      return hn::IfThenZeroElse(is_zero, a / hn::IfThenElse(is_zero, one, b));
    }
  }
};

struct IntegerRemainder {
  template <class V>
  [[gnu::noinline]] static V operator()(V a, V b) {
    return hn::IfThenZeroElse(b == hn::Zero(hn::DFromV<V>()), a - Quotient()(a, b) * b);
  }
};

// By squaring. Only 1 and -1 have a negative power that does not truncate to 0.
struct IntegerPower {
  template <class V, class T = hn::TFromV<V>>
  [[gnu::noinline]] static V operator()(V base, V exponent) {
    const Tag<T> tag;
    const V one = hn::Set(tag, 1);
    V result = one;
    if constexpr (std::is_signed_v<T>) {
      const auto is_negative = exponent < hn::Zero(tag);
      result = hn::IfThenZeroElse(hn::And(is_negative, hn::Abs(base) != one), one);
      exponent = hn::IfThenElse(is_negative, exponent & one, exponent);
    }
    while (!hn::AllTrue(tag, exponent == hn::Zero(tag))) {
      result = hn::IfThenElse(hn::TestBit(exponent, one), result * base, result);
      base = base * base;
      exponent = hn::ShiftRight<1>(exponent);
    }
    return result;
  }
};

// The a-th number of the SplitMix64 stream that starts at b; see maths/random_stream.hpp.
struct Mix {
  MAGNETAR_INLINE static Vector<Unsigned> operator()(Vector<Unsigned> a, Vector<Unsigned> b) {
    const Tag<Unsigned> tag;
    auto mixed = b + (a + hn::Set(tag, 1)) * hn::Set(tag, 0x9e3779b97f4a7c15);
    mixed = (mixed ^ hn::ShiftRight<30>(mixed)) * hn::Set(tag, 0xbf58476d1ce4e5b9);
    mixed = (mixed ^ hn::ShiftRight<27>(mixed)) * hn::Set(tag, 0x94d049bb133111eb);
    return mixed ^ hn::ShiftRight<31>(mixed);
  }
};

// The bits become the fraction of a number from 1 up to 2.
struct Unit {
  MAGNETAR_INLINE static Vector<double> operator()(Vector<Unsigned> bits) {
    const Vector<double> one = hn::Set(Tag<double>(), 1);
    return hn::Or(hn::BitCast(Tag<double>(), hn::ShiftRight<12>(bits)), one) - one;
  }
};

template <class To>
struct ConvertTo {
  template <class V>
  MAGNETAR_INLINE static Vector<To> operator()(V from) {
    if constexpr (std::is_integral_v<To>) from = hn::IfThenZeroElse(hn::IsNaN(from), from);
    return hn::ConvertTo(Tag<To>(), from);
  }
};

template <class From>
void narrow(State& state) {
  const hn::Full128<float> half;
  each_vector<float>([&](std::size_t i) MAGNETAR_INLINE {
    state.set(i, hn::Combine(Tag<float>(), hn::DemoteTo(half, state.get<From>(2 * i + 1)),
                             hn::DemoteTo(half, state.get<From>(2 * i))));
  });
}

void widen(State& state) {
  const State before = state;
  each_vector<float>([&](std::size_t i) MAGNETAR_INLINE {
    state.set(2 * i, hn::PromoteLowerTo(Tag<double>(), before.get<float>(i)));
    state.set(2 * i + 1, hn::PromoteUpperTo(Tag<double>(), before.get<float>(i)));
  });
}

void leave_as_it_is(State& /*state*/) {}

Handler for_conversion(Lane from, Lane to) {
  if (from == Lane::f32) return handle<widen>;
  if (to == Lane::f32) {
    if (from == Lane::f64) return handle<narrow<double>>;
    return from == Lane::i64 ? handle<narrow<Int>> : handle<narrow<Unsigned>>;
  }
  if (from == Lane::f64) {
    return to == Lane::i64 ? handle<transform<double, ConvertTo<Int>>>
                           : handle<transform<double, ConvertTo<Unsigned>>>;
  }
  if (to != Lane::f64) return handle<leave_as_it_is>;
  return from == Lane::i64 ? handle<transform<Int, ConvertTo<double>>>
                           : handle<transform<Unsigned, ConvertTo<double>>>;
}

template <class T, class Operation>
Handler binary(const Instruction& instruction) {
  return for_frame_operand<T>(instruction, []<class Operand, bool IsReversed> -> Handler {
    return handle<combine<T, Operand, Operation, IsReversed>>;
  });
}

// Only in the lanes of the mask, which are packed together for it.
template <class T, class Function, bool IsReversed>
void transform_some(State& state) {
  const Tag<T> tag;
  const Mask mask = (IsReversed ? ~state.mask() : state.mask()) & state.header().active;
  const auto part = [&](std::size_t i) MAGNETAR_INLINE {
    const std::uint64_t bits = mask >> i * lanes<T>;
    return hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
  };
  const auto start = [&](std::size_t i) MAGNETAR_INLINE {
    return std::popcount(mask & ((Mask{1} << i * lanes<T>)-1));
  };
  T packed[tile_length + lanes<T>];
  each_vector<T>([&](std::size_t i) MAGNETAR_INLINE {
    hn::StoreU(hn::Compress(state.get<T>(i), part(i)), tag, packed + start(i));
  });
  T* const end = packed + std::popcount(mask);
  hn::StoreU(hn::Set(tag, 1), tag, end);
  for (T* next = packed; next < end; next += lanes<T>)
    hn::StoreU(Function()(hn::LoadU(tag, next)), tag, next);
  each_vector<double>([&](std::size_t i) MAGNETAR_INLINE { state.set(i, hn::Zero(tag)); });
  each_vector<T>([&](std::size_t i) MAGNETAR_INLINE {
    state.set(i, hn::Expand(hn::LoadU(tag, packed + start(i)), part(i)));
  });
}

template <class T, class Function>
Handler unary(const Instruction& instruction) {
  if (instruction.mask == 0) return handle<transform<T, Function>>;
  return instruction.is_reversed ? handle<transform_some<T, Function, true>>
                                 : handle<transform_some<T, Function, false>>;
}

template <class T>
Handler for_float(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::modulo: return binary<T, Remainder>(instruction);
    case Op::pow: return binary<T, MAGNETAR_SLEEF(pow)>(instruction);
    case Op::atan2: return binary<T, MAGNETAR_SLEEF(atan2)>(instruction);
    case Op::sin: return unary<T, MAGNETAR_SLEEF(sin)>(instruction);
    case Op::cos: return unary<T, MAGNETAR_SLEEF(cos)>(instruction);
    case Op::tan: return unary<T, MAGNETAR_SLEEF(tan)>(instruction);
    case Op::asin: return unary<T, MAGNETAR_SLEEF(asin)>(instruction);
    case Op::acos: return unary<T, MAGNETAR_SLEEF(acos)>(instruction);
    case Op::atan: return unary<T, MAGNETAR_SLEEF(atan)>(instruction);
    case Op::exp: return unary<T, MAGNETAR_SLEEF(exp)>(instruction);
    case Op::exp2: return unary<T, MAGNETAR_SLEEF(exp2)>(instruction);
    case Op::ln: return unary<T, MAGNETAR_SLEEF(log)>(instruction);
    case Op::log2: return unary<T, MAGNETAR_SLEEF(log2)>(instruction);
    case Op::log10: return unary<T, MAGNETAR_SLEEF(log10)>(instruction);
    default: return nullptr;
  }
}

template <class T>
Handler for_integer(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::divide: return binary<T, Quotient>(instruction);
    case Op::modulo: return binary<T, IntegerRemainder>(instruction);
    case Op::pow: return binary<T, IntegerPower>(instruction);
    case Op::mix: return binary<Unsigned, Mix>(instruction);
    case Op::unit: return handle<transform<Unsigned, Unit>>;
    default: return nullptr;
  }
}

}  // namespace

Handler for_functions(const Instruction& instruction) {
  if (instruction.op == Op::convert) return for_conversion(instruction.lane, instruction.to);
  return for_lane(instruction.lane, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      return for_integer<T>(instruction);
    } else {
      return for_float<T>(instruction);
    }
  });
}

}  // namespace magnetar::batch::handlers
