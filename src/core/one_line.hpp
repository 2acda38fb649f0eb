#pragma once

#include <string>
#include <string_view>

namespace magnetar {

// With a line end, and with control characters escaped, so that users' text cannot pose as another.
std::string as_one_line(std::string_view text);

}  // namespace magnetar
