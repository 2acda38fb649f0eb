#include "blueprint/nodes/conversion/enums.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "blueprint/nodes/text/letters.hpp"
#include "blueprint/nodes/text/unicode.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {
namespace {

const auto& enumerators_of(const Type& type) {
  if (info(type).kind != TypeKind::enumeration) {
    throw std::invalid_argument(fmt::format("{} is not an enum", type.type_name()));
  }
  return info(type).enumerators;
}

template <class Test>
bool choose(AnyOut<"T"> result, Test is_wanted) {
  for (const auto& [name, number] : enumerators_of(result.type)) {
    if (is_wanted(name, number)) {
      result.type.assign(result.value, &number);
      return true;
    }
  }
  return false;
}

}  // namespace

bool parse_enum(std::string_view text, Any<"T"> fallback, bool ignore_case, AnyOut<"T"> result) {
  result.type.assign(result.value, fallback.value);
  text = unicode::trim(text);
  // An exact match comes first, since two names may differ only in case.
  return choose(result, [&](std::string_view name, std::int64_t) { return name == text; }) ||
         (ignore_case && choose(result, [&](std::string_view name, std::int64_t) {
            return string_equals(name, text, true);
          }));
}

std::int64_t enum_to_int(Any<"T"> value) {
  enumerators_of(value.type);
  return *static_cast<const std::int64_t*>(value.value);
}

bool int_to_enum(std::int64_t number, Any<"T"> fallback, AnyOut<"T"> result) {
  result.type.assign(result.value, fallback.value);
  return choose(result, [&](std::string_view, std::int64_t known) { return known == number; });
}

void enum_values(AnyOut<"array<T>"> result) {
  for (const auto& [name, number] : enumerators_of(result.type.element_type())) {
    result.type.push(result.value, &number);
  }
}

}  // namespace magnetar::nodes
