#include "core/number_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <string_view>

namespace magnetar {
namespace {

// JavaScript writes 1e-6 and 1e20 in full, and uses an exponent beyond them.
constexpr int lowest_plain_exponent = -6;
constexpr int highest_plain_exponent = 20;

char* put(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

// Writes `first.rest` times ten to the `exponent`.
char* lay_out(char* out, char first, std::string_view rest, int exponent) {
  if (exponent < lowest_plain_exponent || exponent > highest_plain_exponent) {
    *out++ = first;
    if (!rest.empty()) out = put(put(out, "."), rest);
    out = put(out, exponent < 0 ? "e-" : "e+");
    return std::to_chars(out, out + 3, std::abs(exponent)).ptr;
  }
  if (exponent < 0) {
    out = std::fill_n(put(out, "0."), -exponent - 1, '0');
    *out++ = first;
    return put(out, rest);
  }
  *out++ = first;
  const auto whole = static_cast<std::size_t>(exponent);
  if (rest.size() <= whole) return std::fill_n(put(out, rest), whole - rest.size(), '0');
  return put(put(put(out, rest.substr(0, whole)), "."), rest.substr(whole));
}

char* write_shortest(char* out, std::floating_point auto value) {
  if (std::isnan(value)) return put(out, "nan");
  if (value == 0) return put(out, "0");
  if (value < 0) *out++ = '-';
  if (std::isinf(value)) return put(out, "inf");

  // The library finds the digits, as "d.ddde+dd" or "de+dd".
  std::array<char, number_text_capacity> buffer;
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value),
                                  std::chars_format::scientific)
                        .ptr;
  const std::string_view text(buffer.data(), end);
  const std::size_t mark = text.find('e');
  int exponent = 0;
  std::from_chars(buffer.data() + mark + 2, end, exponent);
  return lay_out(out, text.front(), mark > 1 ? text.substr(2, mark - 2) : std::string_view(),
                 text[mark + 1] == '-' ? -exponent : exponent);
}

}  // namespace

char* write_number(char* out, double value) { return write_shortest(out, value); }

char* write_number(char* out, float value) { return write_shortest(out, value); }

std::string number_text(double value) {
  std::array<char, number_text_capacity> buffer;
  return {buffer.data(), write_number(buffer.data(), value)};
}

}  // namespace magnetar
