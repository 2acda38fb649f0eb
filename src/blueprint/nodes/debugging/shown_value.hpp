#pragma once

#include <string>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

// A value for a message. A string is quoted and escaped, so that stray white space shows, and
// anything long is cut short.
std::string shown_value(Any<"T"> value);

}  // namespace magnetar::nodes
