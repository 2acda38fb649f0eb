#include "blueprint/nodes/conversion/number_reading.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <stdexcept>

#include "blueprint/nodes/text/unicode.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {
namespace {

// Gives whether it was a minus.
bool take_sign(std::string_view& text) { return !ascii::take(text, "+") && ascii::take(text, "-"); }

}  // namespace

int checked_base(std::int64_t base) {
  if (base < 2 || base > 36) {
    throw std::out_of_range(fmt::format("the base must be from 2 to 36, not {}", base));
  }
  return static_cast<int>(base);
}

std::optional<std::int64_t> read_int(std::string_view text, int base) {
  text = unicode::trim(text);
  const bool negative = take_sign(text);
  const std::string_view prefix = base == 16 ? "0x" : base == 8 ? "0o" : base == 2 ? "0b" : "";
  if (ascii::equal_ignoring_case(text.substr(0, 2), prefix)) text.remove_prefix(prefix.size());
  const std::optional<std::uint64_t> size = ascii::to_number<std::uint64_t>(text, base);
  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  if (!size || *size > (negative ? largest + 1 : largest)) return std::nullopt;
  return static_cast<std::int64_t>(negative ? 0 - *size : *size);
}

// A player who types "nan" into a field must not get one into the game.
std::optional<double> read_float(std::string_view text) {
  text = unicode::trim(text);
  const bool negative = take_sign(text);
  const std::optional<double> size = ascii::to_number<double>(text);
  if (!size || !std::isfinite(*size) || text.starts_with('-')) return std::nullopt;
  return negative ? -*size : *size;
}

}  // namespace magnetar::nodes
