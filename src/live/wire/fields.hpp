#pragma once

// What the compiler can tell of a plain struct or enumeration, so that nothing lists their parts.

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace magnetar::live {

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
template <class T, class Visit>
constexpr auto with_fields(T& aggregate, Visit visit) {
  auto& [... fields] = aggregate;
  return visit(fields...);
}
#pragma clang diagnostic pop

template <class... Types>
struct TypeList {};

template <class T>
using FieldTypes = decltype(with_fields(
    std::declval<T&>(), []<class... Fields>(Fields&...) { return TypeList<Fields...>(); }));

// A value with no name is spelt as a cast, such as "(Tier)3".
template <auto Value>
consteval bool has_name() {
  const std::string_view spelling = __PRETTY_FUNCTION__;
  return spelling[spelling.find_last_not_of("0123456789]")] != ')';
}

// For an enumeration that counts up from 0.
template <class Enum, std::size_t Count = 0>
consteval std::size_t enumerator_count() {
  if constexpr (has_name<static_cast<Enum>(Count)>()) {
    return enumerator_count<Enum, Count + 1>();
  } else {
    return Count;
  }
}

}  // namespace magnetar::live
