#pragma once

#include <string>

#include "json/value.hpp"

namespace magnetar::json {

// The value on one line, with no comments and no line end.
std::string write_line(const Value& value);

// The value with each item of the outer `depth` levels on a line of its own, and a last line end.
std::string write_expanded(const Value& value, int depth);

}  // namespace magnetar::json
