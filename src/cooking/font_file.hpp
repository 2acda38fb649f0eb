#pragma once

#include <expected>
#include <string>
#include <string_view>

namespace magnetar::cooking {

// Whether the bytes begin as a TrueType or OpenType font, and hold all the tables that they list.
// The error is a phrase to follow the file's name.
std::expected<void, std::string> check_font(std::string_view bytes);

}  // namespace magnetar::cooking
