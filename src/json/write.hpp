#pragma once

#include <functional>
#include <span>
#include <string>

#include "json/value.hpp"

namespace magnetar::json {

// The value on one line, with no comments and no line end.
std::string write_line(const Value& value);

// The value with each item of the outer `depth` levels on a line of its own, and a last line end.
std::string write_expanded(const Value& value, int depth);

// Whether the items of the last container in `path`, which starts at the document, go on lines of
// their own. It is asked only where it has said yes to every container on the way.
using ExpansionRule = std::function<bool(std::span<const Value* const> path)>;

// The document with all its comments, and a last line end. A container that holds a comment which
// needs a line end is expanded whatever the rule says.
std::string write_document(const Value& document, const ExpansionRule& expands);

}  // namespace magnetar::json
