#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>

#include "magnetar/array.hpp"
#include "magnetar/asset.hpp"
#include "magnetar/entity.hpp"
#include "magnetar/string.hpp"

// The boundary between C++ types and the values that graphs hold. `Boundary<T>::Held` is the type
// that stands for T in a graph. Every back end crosses through `to_cpp` and `from_cpp`.
namespace magnetar::detail {

template <class T>
struct Boundary {
  using Held = T;
};

template <class T>
using Held = typename Boundary<T>::Held;

template <class T>
concept HeldAsItIs = std::is_same_v<Held<T>, T>;

template <class T>
constexpr decltype(auto) to_cpp(const Held<T>& value) {
  if constexpr (HeldAsItIs<T>) {
    return (value);
  } else {
    return Boundary<T>::to_cpp(value);
  }
}

template <class T>
constexpr decltype(auto) from_cpp(const T& value) {
  if constexpr (HeldAsItIs<T>) {
    return (value);
  } else {
    return Boundary<T>::from_cpp(value);
  }
}

template <class T>
  requires(std::is_integral_v<T> && !std::is_same_v<T, bool>)
struct Boundary<T> {
  using Held = std::int64_t;
  template <class To>
  static constexpr To saturate(__int128_t value) {
    if (value < std::numeric_limits<To>::min()) return std::numeric_limits<To>::min();
    if (value > std::numeric_limits<To>::max()) return std::numeric_limits<To>::max();
    return static_cast<To>(value);
  }
  static constexpr T to_cpp(Held value) { return saturate<T>(value); }
  static constexpr Held from_cpp(T value) { return saturate<Held>(value); }
};

template <>
struct Boundary<float> {
  using Held = double;
  // A finite number stays finite.
  static constexpr float to_cpp(double value) {
    constexpr float largest = std::numeric_limits<float>::max();
    if (__builtin_fabs(value) > largest && __builtin_isfinite(value)) {
      return value < 0 ? -largest : largest;
    }
    return static_cast<float>(value);
  }
  static constexpr double from_cpp(float value) { return value; }
};

template <class T>
concept DeclaredEnum =
    std::is_enum_v<T> && !std::is_same_v<T, Entity> && !std::is_same_v<T, AssetId>;

template <DeclaredEnum T>
struct Boundary<T> {
  using Held = std::int64_t;
  static constexpr T to_cpp(Held value) { return static_cast<T>(value); }
  static constexpr Held from_cpp(T value) { return static_cast<Held>(value); }
};

// std::string and std::string_view, known by their shape so that this header stays light.
template <class T>
concept StandardText =
    requires { typename T::traits_type; } && std::is_constructible_v<T, std::string_view>;

template <StandardText T>
struct Boundary<T> {
  using Held = String;
  static T to_cpp(const String& value) { return T(value.view()); }
  static String from_cpp(const T& value) { return std::string_view(value); }
};

// std::vector and its like.
template <class T>
concept StandardList =
    !StandardText<T> && requires(T list, typename T::value_type item) { list.push_back(item); };

template <StandardList T>
struct Boundary<T> {
  using Item = typename T::value_type;
  using Held = Array<detail::Held<Item>>;
  static T to_cpp(const Held& value) {
    T list;
    for (const auto& item : value) list.push_back(detail::to_cpp<Item>(item));
    return list;
  }
  static Held from_cpp(const T& list) {
    Held value;
    for (const auto& item : list) value.push(detail::from_cpp<Item>(item));
    return value;
  }
};

template <class C>
struct Boundary<Ref<C>> {
  using Held = Entity;
  static constexpr Ref<C> to_cpp(Entity value) { return {value}; }
  static constexpr Entity from_cpp(Ref<C> value) { return value.entity; }
};

template <TextConstant Kind>
struct Boundary<Asset<Kind>> {
  using Held = AssetId;
  static constexpr Asset<Kind> to_cpp(AssetId value) { return {value}; }
  static constexpr AssetId from_cpp(Asset<Kind> value) { return value.id; }
};

template <class T>
void store(T& field, const Held<T>& value) {
  field = to_cpp<T>(value);
}

}  // namespace magnetar::detail
