#include "blueprint/nodes/conversion/parse.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "blueprint/nodes/conversion/number_reading.hpp"
#include "blueprint/nodes/text/unicode.hpp"
#include "core/ascii.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::nodes {

std::int64_t parse_int(std::string_view text, std::int64_t base, Out<bool> success) {
  const std::optional<std::int64_t> number = read_int(text, checked_base(base));
  success = number.has_value();
  return number.value_or(0);
}

double parse_float(std::string_view text, Out<bool> success) {
  const std::optional<double> number = read_float(text);
  success = number.has_value();
  return number.value_or(0);
}

bool parse_bool(std::string_view text, Out<bool> success) {
  const auto spells = [word = unicode::trim(text)](std::string_view known) {
    return ascii::equal_ignoring_case(word, known);
  };
  const bool is_true = std::ranges::any_of(std::array{"true", "yes", "on", "1"}, spells);
  success = is_true || std::ranges::any_of(std::array{"false", "no", "off", "0"}, spells);
  return is_true;
}

bool parse_vector(std::string_view text, AnyOut<"T"> result) {
  text = unicode::trim(text);
  if ((text.starts_with('(') && text.ends_with(')')) ||
      (text.starts_with('[') && text.ends_with(']'))) {
    text = text.substr(1, text.size() - 2);
  }
  const std::size_t count = info(result.type).lanes.size();
  if (std::ranges::count(text, ',') + 1 != static_cast<std::ptrdiff_t>(count)) return false;
  std::array<float, 4> lanes{};
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<double> lane = read_float(ascii::take_until(text, ','));
    if (!lane) return false;
    lanes[i] = detail::to_cpp<float>(*lane);
  }
  std::copy_n(lanes.begin(), count, static_cast<float*>(result.value));
  return true;
}

}  // namespace magnetar::nodes
