#pragma once

#include <expected>
#include <string>

namespace magnetar {

// Turns a file's bytes, in UTF-8 or UTF-16, into UTF-8 with LF line ends and no byte-order mark.
// An error is a phrase to follow the file's name.
std::expected<std::string, std::string> decode_text(std::string bytes);

}  // namespace magnetar
