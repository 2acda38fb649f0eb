#pragma once

#include <optional>
#include <string_view>

#include "magnetar/string.hpp"

namespace magnetar::nodes {

// Encodes all but RFC 3986's unreserved characters and those `kept`. A "%" among those keeps
// escapes that are already there, and no other percent sign.
String percent_encoded(std::string_view text, std::string_view kept = "");

// Nothing if an escape is malformed, or the result is not UTF-8.
std::optional<String> percent_decoded(std::string_view text, bool plus_is_space);

}  // namespace magnetar::nodes
