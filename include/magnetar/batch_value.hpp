#pragma once

// The values that go into and come out of a batch expression.

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "magnetar/detail/arithmetic.hpp"
#include "magnetar/vectors.hpp"

namespace magnetar::batch {

// Only fields are i32 or u32; they compute as i64.
enum class Element : std::uint8_t { f32, f64, i64, u64, boolean, i32, u32 };

struct ValueType {
  static constexpr std::size_t most_lanes = 4;

  Element element = Element::f64;
  std::uint8_t width = 1;  // more for a vector

  // In bytes, with the lanes side by side.
  [[nodiscard]] constexpr std::size_t size() const {
    if (element == Element::boolean) return width;
    return std::size_t{width} * (element == Element::f32 || element >= Element::i32 ? 4 : 8);
  }
  bool operator==(const ValueType&) const = default;
};

// A bool, i64, u64 or f64, or a vector of up to four of one of them.
class Value {
 public:
  constexpr Value() = default;
  template <std::integral T>
  constexpr Value(T number) : bits_{static_cast<std::uint64_t>(number)} {
    // As with fields, only an unsigned type that an i64 cannot hold is a u64.
    const bool is_u64 = std::unsigned_integral<T> && sizeof(T) == sizeof(std::uint64_t);
    type_.element = is_u64 ? Element::u64 : Element::i64;
    if (std::same_as<T, bool>) type_.element = Element::boolean;
  }
  constexpr Value(double number) : bits_{bits_of(number)} {}
  constexpr Value(Vec2 v) : type_{Element::f64, 2}, bits_{bits_of(v.x), bits_of(v.y)} {}
  constexpr Value(Vec3 v)
      : type_{Element::f64, 3}, bits_{bits_of(v.x), bits_of(v.y), bits_of(v.z)} {}
  constexpr Value(Vec4 v)
      : type_{Element::f64, 4}, bits_{bits_of(v.x), bits_of(v.y), bits_of(v.z), bits_of(v.w)} {}
  constexpr Value(Quat q) : Value(Vec4{q.x, q.y, q.z, q.w}) {}
  constexpr Value(Color c) : Value(Vec4{c.r, c.g, c.b, c.a}) {}

  // A vector of the first four at most. They take the first one's type.
  static constexpr Value of_lanes(std::span<const Value> lanes) {
    Value whole = lanes.empty() ? Value() : lanes[0].lane(0);
    for (std::size_t i = 1; i < lanes.size() && i < ValueType::most_lanes; ++i) {
      whole.bits_[whole.type_.width++] = lanes[i].as(whole.type_.element);
    }
    return whole;
  }

  [[nodiscard]] constexpr ValueType type() const { return type_; }
  // Past its width, 0.
  [[nodiscard]] constexpr Value lane(std::size_t index) const {
    Value one;
    one.type_.element = type_.element;
    if (index < type_.width) one.bits_[0] = bits_[index];
    return one;
  }

  // Its first lane. A float becomes an integer as in `to_int`.
  [[nodiscard]] constexpr double as_float() const {
    if (type_.element == Element::f64) return std::bit_cast<double>(bits_[0]);
    return type_.element == Element::i64 ? static_cast<double>(maths::wrap(bits_[0]))
                                         : static_cast<double>(bits_[0]);
  }
  [[nodiscard]] constexpr std::int64_t as_int() const {
    return type_.element == Element::f64 ? maths::to_int(as_float()) : maths::wrap(bits_[0]);
  }
  [[nodiscard]] constexpr std::uint64_t as_unsigned() const { return maths::bits(as_int()); }
  [[nodiscard]] constexpr bool as_bool() const { return as_float() != 0; }

  // Of the same type, and the same to the bit.
  bool operator==(const Value&) const = default;

 private:
  static constexpr std::uint64_t bits_of(double number) {
    return std::bit_cast<std::uint64_t>(number);
  }
  [[nodiscard]] constexpr std::uint64_t as(Element element) const {
    if (element == Element::boolean) return as_bool() ? 1 : 0;
    return element == Element::f64 ? bits_of(as_float()) : as_unsigned();
  }

  ValueType type_;
  std::uint64_t bits_[ValueType::most_lanes] = {};
};

}  // namespace magnetar::batch
