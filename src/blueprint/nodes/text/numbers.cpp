#include "blueprint/nodes/text/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <string>

#include "blueprint/nodes/conversion/number_reading.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "core/ascii.hpp"
#include "core/number_text.hpp"

namespace magnetar::nodes {
namespace {

// Enough for the smallest float.
constexpr std::int64_t most_decimals = 340;

struct Rounded {
  bool negative = false;  // never for zero
  std::string whole;
  std::string fraction;
};

// Rounds a finite value times ten to the `shift`. It works on the shortest decimal digits, since
// scaling or rounding in binary would take 0.285 to 28%.
Rounded rounded(double value, std::int64_t decimals, int shift = 0) {
  std::array<char, 32> buffer{};
  std::string_view spelling(
      buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value),
                                   std::chars_format::scientific)
                         .ptr);
  std::string digits(ascii::take_until(spelling, 'e'));
  std::erase(digits, '.');
  const std::int64_t whole_digits = *read_int(spelling, 10) + 1 + shift;

  // A zero in front takes any carry.
  const std::int64_t zeros = 1 + std::max<std::int64_t>(-whole_digits, 0);
  digits.insert(0, static_cast<std::size_t>(zeros), '0');
  const auto point = static_cast<std::size_t>(zeros + whole_digits);
  std::size_t at = point + static_cast<std::size_t>(decimals);
  const bool rounds_up = at < digits.size() && digits[at] >= '5';
  digits.resize(at, '0');
  if (rounds_up) {
    while (digits[--at] == '9') digits[at] = '0';
    ++digits[at];
  }
  const std::size_t first = digits.find_first_not_of('0');
  const std::size_t start = std::min(first, point - 1);
  return {value < 0 && first != digits.npos, digits.substr(start, point - start),
          digits.substr(point)};
}

void check_decimals(std::int64_t decimals) {
  if (decimals < 0 || decimals > most_decimals) {
    throw std::out_of_range(
        fmt::format("decimals must be from 0 to {}, not {}", most_decimals, decimals));
  }
}

String written(const Rounded& number, bool trim_zeros, std::string_view group_separator = "",
               std::string_view decimal_point = ".") {
  TextBuilder result;
  if (number.negative) result.add("-");
  for (std::size_t i = 0; i < number.whole.size(); ++i) {
    if (i > 0 && (number.whole.size() - i) % 3 == 0) result.add(group_separator);
    result.add_byte(number.whole[i]);
  }
  std::string_view fraction = number.fraction;
  while (trim_zeros && fraction.ends_with('0')) fraction.remove_suffix(1);
  if (!fraction.empty()) result.add(decimal_point);
  result.add(fraction);
  return result.finish();
}

Rounded in_base(std::int64_t value, int base, std::int64_t min_digits) {
  std::array<char, 65> buffer{};
  std::string_view digits(
      buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, base).ptr);
  Rounded number{.negative = ascii::take(digits, "-")};
  if (min_digits > std::ssize(digits)) {
    TextBuilder().expect(static_cast<std::size_t>(min_digits));
    number.whole.assign(static_cast<std::size_t>(min_digits) - digits.size(), '0');
  }
  number.whole += digits;
  return number;
}

}  // namespace

String format_int(std::int64_t value, std::int64_t min_digits, std::string_view group_separator) {
  return written(in_base(value, 10, min_digits), false, group_separator);
}

String format_float(double value, std::int64_t decimals, bool trim_zeros,
                    std::string_view group_separator, std::string_view decimal_point) {
  check_decimals(decimals);
  if (!std::isfinite(value)) return std::string_view(number_text(value));
  return written(rounded(value, decimals), trim_zeros, group_separator, decimal_point);
}

String format_percent(double share, std::int64_t decimals) {
  check_decimals(decimals);
  if (!std::isfinite(share)) return std::string_view(number_text(share));
  return TextBuilder::join(written(rounded(share, decimals, 2), false).view(), "%");
}

String format_compact(double value, std::int64_t decimals) {
  check_decimals(decimals);
  if (!std::isfinite(value)) return std::string_view(number_text(value));
  constexpr std::array suffixes = {"", "K", "M", "B", "T"};
  for (int step = 0;; ++step) {
    const Rounded number = rounded(value, decimals, -3 * step);
    if (number.whole.size() <= 3 || step + 1 == std::ssize(suffixes)) {
      return TextBuilder::join(written(number, true).view(), suffixes[step]);
    }
  }
}

String format_byte_count(std::int64_t bytes) {
  constexpr std::array units = {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"};
  constexpr double rounds_to_next_unit = 1023.95;
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; std::abs(amount) >= rounds_to_next_unit; ++unit) amount /= 1024;
  return TextBuilder::join(written(rounded(amount, 1), true).view(), units[unit]);
}

String format_in_base(std::int64_t value, std::int64_t base, std::int64_t min_digits) {
  return written(in_base(value, checked_base(base), min_digits), false);
}

}  // namespace magnetar::nodes
