#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace magnetar::batch {

// How many entities a kernel works on at once. A bool for each of them is a bit of a `Mask`.
inline constexpr std::size_t tile_length = 32;
using Mask = std::uint32_t;

// The type of a value while it is computed, and that of a field.
enum class Lane : std::uint8_t { f32, f64, i64, u64, boolean };
enum class Stored : std::uint8_t { f32, f64, i64, u64, boolean, i32, u32 };

constexpr Lane lane_of(Stored stored) {
  return stored >= Stored::i32 ? Lane::i64 : static_cast<Lane>(stored);
}
constexpr bool is_float(Lane lane) { return lane <= Lane::f64; }
constexpr std::size_t size_of(Stored stored) {
  constexpr std::size_t sizes[] = {4, 8, 8, 8, 1, 4, 4};
  return sizes[static_cast<int>(stored)];
}
constexpr std::size_t size_of(Lane lane) { return size_of(static_cast<Stored>(lane)); }
constexpr std::string_view name_of(Stored stored) {
  constexpr std::string_view names[] = {"f32", "f64", "i64", "u64", "bool", "i32", "u32"};
  return names[static_cast<int>(stored)];
}
constexpr std::string_view name_of(Lane lane) { return name_of(static_cast<Stored>(lane)); }

template <class T>
consteval Lane lane_of() {
  if (std::is_same_v<T, bool>) return Lane::boolean;
  if (std::is_floating_point_v<T>) return sizeof(T) == sizeof(float) ? Lane::f32 : Lane::f64;
  return std::is_signed_v<T> ? Lane::i64 : Lane::u64;
}

// Each with its operand count and the lanes that `Recipe::apply` takes for it: f for floats, i for
// i64, u for u64 and b for bools. Those that graphs have too mean what detail/arithmetic.hpp says,
// and in f64 the functions give the bits of maths/transcendental.hpp.
// clang-format off
#define MAGNETAR_BATCH_OPS(X)                                                                      \
  X(add,        2, "fiu")                                                                          \
  X(subtract,   2, "fiu")                                                                          \
  X(multiply,   2, "fiu")                                                                          \
  X(divide,     2, "fiu")   /* integers truncate, and by zero give 0 */                            \
  X(modulo,     2, "fiu")   /* has the dividend's sign */                                          \
  X(min,        2, "fiu")   /* b < a ? b : a */                                                    \
  X(max,        2, "fiu")   /* a < b ? b : a */                                                    \
  X(pow,        2, "fiu")   /* integers wrap, and a negative power truncates */                    \
  X(atan2,      2, "f")                                                                            \
  X(copy_sign,  2, "f")                                                                            \
  X(mix,        2, "u")     /* a hash of the two */                                                \
  X(negate,     1, "fiu")                                                                          \
  X(abs,        1, "fi")                                                                           \
  X(sqrt,       1, "f")                                                                            \
  X(floor,      1, "f")                                                                            \
  X(ceil,       1, "f")                                                                            \
  X(truncate,   1, "f")                                                                            \
  X(round_even, 1, "f")                                                                            \
  X(sin,        1, "f")                                                                            \
  X(cos,        1, "f")                                                                            \
  X(tan,        1, "f")                                                                            \
  X(asin,       1, "f")                                                                            \
  X(acos,       1, "f")                                                                            \
  X(atan,       1, "f")                                                                            \
  X(exp,        1, "f")                                                                            \
  X(exp2,       1, "f")                                                                            \
  X(ln,         1, "f")                                                                            \
  X(log2,       1, "f")                                                                            \
  X(log10,      1, "f")                                                                            \
  X(unit,       1, "u")     /* the top 52 bits, as an f64 from 0 up to 1 */                        \
  /* These give a bool. */                                                                         \
  X(equal,      2, "fiub")                                                                         \
  X(less,       2, "fiu")                                                                          \
  X(less_equal, 2, "fiu")                                                                          \
  X(both,       2, "b")                                                                            \
  X(either,     2, "b")                                                                            \
  X(invert,     1, "b")                                                                            \
  X(before,     1, "b")     /* true up to the first entity of the tile for which it holds */       \
  /* A recipe makes these through functions of their own. */                                       \
  X(select,     3, "")                                                                             \
  X(convert,    1, "")                                                                             \
  X(constant,   0, "")                                                                             \
  X(parameter,  0, "")                                                                             \
  X(load,       0, "")                                                                             \
  X(entity,     0, "")                                                                             \
  X(present,    0, "")                                                                             \
  X(argument,   2, "")      /* the value, and the argument before it */                            \
  X(call,       2, "")      /* the mask, and the last argument */                                  \
  X(result,     1, "")                                                                             \
  X(store,      0, "")                                                                             \
  X(mark,       0, "")                                                                             \
  X(output,     0, "")                                                                             \
  /* Only bytecode has these. */                                                                   \
  X(keep,       0, "")                                                                             \
  X(update,     0, "")      /* field += another * a uniform, for several that lie side by side */  \
  X(prefetch,   0, "")                                                                             \
  X(skip,       0, "")                                                                             \
  X(end,        0, "")
// clang-format on

enum class Op : std::uint8_t {
#define MAGNETAR_OP(name, operands, lanes) name,
  MAGNETAR_BATCH_OPS(MAGNETAR_OP)
#undef MAGNETAR_OP
};

struct OpInfo {
  std::string_view name;
  int operands;
  std::string_view lanes;
};

inline constexpr OpInfo op_infos[] = {
#define MAGNETAR_OP(name, operands, lanes) {#name, operands, lanes},
    MAGNETAR_BATCH_OPS(MAGNETAR_OP)
#undef MAGNETAR_OP
};

constexpr const OpInfo& info_of(Op op) { return op_infos[static_cast<int>(op)]; }
constexpr bool can_apply(Op op, Lane lane) {
  return info_of(op).lanes.contains("ffiub"[static_cast<int>(lane)]);
}
constexpr bool is_transcendental(Op op) { return op >= Op::sin && op <= Op::log10; }
constexpr bool is_comparison(Op op) { return op >= Op::equal && op <= Op::less_equal; }

}  // namespace magnetar::batch
