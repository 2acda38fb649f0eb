#include "json/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "core/number_text.hpp"
#include "core/utf8.hpp"

namespace magnetar::json {
namespace {

constexpr std::int64_t most_integer_digits = std::numeric_limits<std::int64_t>::digits10 + 1;
constexpr std::size_t longest_excerpt = 40;

// A number's exact value: `digits` times ten to the `exponent`.
struct Decimal {
  bool negative = false;
  std::string digits;  // with no zero at either end, so empty for zero
  std::int64_t exponent = 0;

  [[nodiscard]] std::int64_t whole_digits() const { return std::ssize(digits) + exponent; }
};

// Saturates far beyond what any run of digits could make up for.
std::int64_t read_exponent(std::string_view text) {
  constexpr std::int64_t ceiling = std::int64_t{1} << 48;
  std::int64_t size = 0;
  for (const char digit : text) {
    if (digit != '+' && digit != '-') size = std::min((size * 10) + (digit - '0'), ceiling);
  }
  return text.starts_with('-') ? -size : size;
}

Decimal to_decimal(std::string_view spelling) {
  Decimal decimal;
  if (const std::size_t mark = spelling.find_first_of("eE"); mark != spelling.npos) {
    decimal.exponent = read_exponent(spelling.substr(mark + 1));
    spelling = spelling.substr(0, mark);
  }
  bool in_fraction = false;
  for (const char character : spelling) {
    if (character == '-') {
      decimal.negative = true;
    } else if (character == '.') {
      in_fraction = true;
    } else {
      if (character != '0' || !decimal.digits.empty()) decimal.digits += character;
      if (in_fraction) --decimal.exponent;
    }
  }
  while (decimal.digits.ends_with('0')) {
    decimal.digits.pop_back();
    ++decimal.exponent;
  }
  return decimal;
}

template <typename Number>
std::optional<Number> read_number(std::string_view text) {
  Number number{};
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) {
    return std::nullopt;
  }
  return number;
}

std::string excerpt(std::string_view text) {
  std::size_t size = 0;
  for (std::size_t count = 0; count < longest_excerpt && size < text.size(); ++count) {
    size += utf8::first_character(text.substr(size)).size;
  }
  return fmt::format("{}{}", text.substr(0, size), size < text.size() ? "..." : "");
}

}  // namespace

Value Value::boolean(bool value) {
  return {.kind = Kind::boolean, .text = value ? "true" : "false"};
}

Value Value::integer(std::int64_t value) {
  return {.kind = Kind::number, .text = std::to_string(value)};
}

Value Value::real(double value) {
  if (!std::isfinite(value)) return string(number_text(value));
  Value number{.kind = Kind::number,
               .text = value == 0 && std::signbit(value) ? "-0" : number_text(value)};
  if (number.is_spelt_as_integer()) number.text += ".0";
  return number;
}

Value Value::string(std::string_view value) {
  return {.kind = Kind::string, .text = std::string(value)};
}

Value Value::array() { return {.kind = Kind::array}; }

Value Value::object() { return {.kind = Kind::object}; }

void Value::push(Value element) {
  assert(kind == Kind::array);
  element.key.clear();
  items.push_back(std::move(element));
}

void Value::add(std::string_view name, Value member) {
  assert(kind == Kind::object);
  member.key = name;
  items.push_back(std::move(member));
}

const Value* Value::find(std::string_view name) const {
  if (kind != Kind::object) return nullptr;
  const auto member = std::ranges::find(items, name, &Value::key);
  return member == items.end() ? nullptr : &*member;
}

bool Value::is_spelt_as_integer() const {
  return kind == Kind::number && text.find_first_of(".eE") == std::string::npos;
}

std::optional<std::int64_t> Value::to_integer() const {
  if (kind != Kind::number) return std::nullopt;
  if (is_spelt_as_integer()) return read_number<std::int64_t>(text);

  // Going through a double would lose the low digits of 9007199254740993.0.
  const Decimal decimal = to_decimal(text);
  if (decimal.digits.empty()) return 0;
  if (decimal.exponent < 0 || decimal.whole_digits() > most_integer_digits) return std::nullopt;
  const std::string zeros(static_cast<std::size_t>(decimal.exponent), '0');
  return read_number<std::int64_t>((decimal.negative ? "-" : "") + decimal.digits + zeros);
}

std::optional<double> Value::to_real() const {
  if (kind != Kind::number) return std::nullopt;
  if (const auto number = read_number<double>(text)) return number;

  // The library reports too small and too large alike.
  const Decimal decimal = to_decimal(text);
  if (decimal.whole_digits() > 0) return std::nullopt;
  return decimal.negative ? -0.0 : 0.0;
}

std::string Value::describe() const {
  switch (kind) {
    case Kind::null: return "null";
    case Kind::boolean: return text;
    case Kind::number: return "the number " + excerpt(text);
    case Kind::string: return fmt::format("the text \"{}\"", excerpt(text));
    case Kind::array: return "a list";
    case Kind::object: return "an object";
  }
  std::unreachable();
}

}  // namespace magnetar::json
