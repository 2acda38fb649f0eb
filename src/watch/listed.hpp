#pragma once

#include <set>
#include <string>

namespace magnetar::watch {

// "a", "a and b", "a, b and c" or "a, b and 5 more", with no control characters.
std::string listed(const std::set<std::string>& names);

}  // namespace magnetar::watch
