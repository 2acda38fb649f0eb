#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace magnetar {

std::string to_base64(std::string_view bytes);
// The padding may be left out.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace magnetar
