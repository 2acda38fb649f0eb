#pragma once

#include <string>

namespace magnetar::authoring {

// The bytes for `text` in a file that holds `old`: with its encoding and its byte-order mark. A
// line that is in both keeps its end, and a new one gets the file's most usual.
std::string encode_like(const std::string& old, const std::string& text);

}  // namespace magnetar::authoring
