#pragma once

#include <cstddef>
#include <cstdint>

#include "magnetar/detail/arithmetic.hpp"

// What the generated C++ of a vectorised tick is written in: the operations of a kernel, on four
// instances at a time. These are the compiler's own vectors, since Highway's headers take longer to
// read than a whole game does to compile.
namespace magnetar::generated::tile {

using F32 = float __attribute__((vector_size(16)));
using F64 = double __attribute__((vector_size(32)));
using I64 = std::int64_t __attribute__((vector_size(32)));
using U64 = std::uint64_t __attribute__((vector_size(32)));
using Mask = std::int32_t __attribute__((vector_size(16)));  // all ones, or none

#define MAGNETAR_LANES [[gnu::always_inline]] inline

template <class T>
MAGNETAR_LANES T read(const std::byte* at) {
  T value;
  __builtin_memcpy(&value, at, sizeof value);
  return value;
}

template <class T>
MAGNETAR_LANES void write(std::byte* at, T value) {
  __builtin_memcpy(at, &value, sizeof value);
}

template <class V>
using LaneOf = std::remove_cvref_t<decltype(V()[0])>;

template <class V>
MAGNETAR_LANES V all(LaneOf<V> value) {
  return V{value, value, value, value};
}

template <class To, class V>
MAGNETAR_LANES To convert(V from) {
  if constexpr (std::is_same_v<To, I64> && std::is_same_v<V, F64>) {
    return I64{maths::to_int(from[0]), maths::to_int(from[1]), maths::to_int(from[2]),
               maths::to_int(from[3])};
  } else {
    return __builtin_convertvector(from, To);
  }
}

MAGNETAR_LANES std::uint32_t bits(Mask mask) {
  return static_cast<std::uint32_t>(__builtin_ia32_movmskps(__builtin_bit_cast(F32, mask)));
}

template <class V>
MAGNETAR_LANES V select(Mask mask, V yes, V no) {
  return __builtin_convertvector(mask, decltype(yes < no)) != 0 ? yes : no;
}

// `is_open` says whether it has held for none of the tile's instances so far.
MAGNETAR_LANES Mask before(Mask mask, bool& is_open) {
  const std::uint32_t found = bits(mask);
  const auto lanes = static_cast<std::int32_t>(is_open ? ~found & (found - 1) : 0);
  is_open = is_open && found == 0;
  return (all<Mask>(lanes) & Mask{1, 2, 4, 8}) != 0;
}

#define MAGNETAR_COMPARISON(name, sign)             \
  template <class V>                                \
  MAGNETAR_LANES Mask name(V a, V b) {              \
    return __builtin_convertvector(a sign b, Mask); \
  }
MAGNETAR_COMPARISON(equal, ==)
MAGNETAR_COMPARISON(less, <)
MAGNETAR_COMPARISON(less_equal, <=)
#undef MAGNETAR_COMPARISON

// Integers wrap.
#define MAGNETAR_RING(name, sign)                                                 \
  template <class V>                                                              \
  MAGNETAR_LANES V name(V a, V b) {                                               \
    using Wrapping = std::conditional_t<std::is_same_v<V, I64>, U64, V>;          \
    return __builtin_bit_cast(                                                    \
        V, __builtin_bit_cast(Wrapping, a) sign __builtin_bit_cast(Wrapping, b)); \
  }
MAGNETAR_RING(add, +)
MAGNETAR_RING(subtract, -)
MAGNETAR_RING(multiply, *)
#undef MAGNETAR_RING

template <class V>
MAGNETAR_LANES V min(V a, V b) {
  return b < a ? b : a;
}
template <class V>
MAGNETAR_LANES V max(V a, V b) {
  return a < b ? b : a;
}

// The compiler makes one instruction of the four where there is one.
#define MAGNETAR_EACH_LANE(name, function)                                                    \
  template <class V, class... More>                                                           \
  MAGNETAR_LANES V name(V a, More... b) {                                                     \
    const auto lane = [&](int i) { return static_cast<LaneOf<V>>(function(a[i], b[i]...)); }; \
    return V{lane(0), lane(1), lane(2), lane(3)};                                             \
  }
MAGNETAR_EACH_LANE(divide, maths::divide)
MAGNETAR_EACH_LANE(modulo, maths::modulo)
MAGNETAR_EACH_LANE(negate, maths::negate)
MAGNETAR_EACH_LANE(abs, maths::abs)
MAGNETAR_EACH_LANE(sqrt, maths::sqrt)
MAGNETAR_EACH_LANE(floor, maths::floor)
MAGNETAR_EACH_LANE(ceil, __builtin_ceil)
MAGNETAR_EACH_LANE(truncate, __builtin_trunc)
MAGNETAR_EACH_LANE(copy_sign, __builtin_copysign)
#undef MAGNETAR_EACH_LANE

template <class S>
MAGNETAR_LANES auto gather(const std::byte* at, std::size_t stride) {
  using Stored = S __attribute__((vector_size(4 * sizeof(S))));
  return Stored{read<S>(at), read<S>(at + stride), read<S>(at + 2 * stride),
                read<S>(at + 3 * stride)};
}

// Of a field that is stored as S. A narrow integer has been saturated before it is stored.
template <class V, class S>
MAGNETAR_LANES V load(const std::byte* at, std::size_t stride) {
  const V found = __builtin_convertvector(gather<S>(at, stride), V);
  if constexpr (std::is_same_v<V, Mask>) return found != 0;
  return found;
}

template <class S, class V>
MAGNETAR_LANES void store(std::byte* at, std::size_t stride, V value, Mask mask) {
  if (bits(mask) == 0) return;
  if constexpr (std::is_same_v<V, Mask>) value &= 1;
  auto four = __builtin_convertvector(value, decltype(gather<S>(at, stride)));
  if (bits(mask) != 0b1111) four = select(mask, four, gather<S>(at, stride));
  for (std::size_t i = 0; i < 4; ++i) write<S>(at + i * stride, four[i]);
}

// Four instances of a later tile, from the one at `first` on. The processor does not foresee the
// step to a pool's next page.
MAGNETAR_LANES void prefetch(const std::byte* row, std::size_t first, std::size_t stride) {
  constexpr std::size_t line = 64;
  if (row == nullptr) return;
  for (std::size_t offset = 0; offset < 4 * stride; offset += line)
    __builtin_prefetch(row + first * stride + offset);
}

#undef MAGNETAR_LANES

}  // namespace magnetar::generated::tile
