#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace magnetar::nodes {

// Throws unless the base is from 2 to 36.
int checked_base(std::int64_t base);

// These allow a plus sign, and white space around the number. Bases 2, 8 and 16 allow 0b, 0o and
// 0x.
std::optional<std::int64_t> read_int(std::string_view text, int base);
std::optional<double> read_float(std::string_view text);

}  // namespace magnetar::nodes
