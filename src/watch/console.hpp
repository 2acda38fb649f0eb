#pragma once

#include <set>
#include <string>
#include <string_view>

namespace magnetar::watch {

// A line for standard output, and one for standard error. Where both go to one place, they read in
// order.
void print(std::string_view line);
void log(std::string_view line);

// "a", "a and b", "a, b and c" or "a, b and 5 more", with no control characters.
std::string listed(const std::set<std::string>& names);

}  // namespace magnetar::watch
