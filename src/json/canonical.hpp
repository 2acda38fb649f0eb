#pragma once

#include <string>

#include "json/value.hpp"

namespace magnetar::json {

// A blueprint, prefab or scene as it is saved: a line for each node, variable, layout entry,
// component and childless entity, so that a small edit is a small diff. Order, unknown keys, the
// spelling of numbers and comments are all kept, and saving the result again changes nothing.
//
// The kind in "format" picks the layout. Its number is left to `check_format`, and a document of
// any other kind gets a line for each item of its outer two levels.
std::string write_canonical(const Value& document);

}  // namespace magnetar::json
