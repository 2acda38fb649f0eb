#pragma once

#include <string_view>

#include "authoring/json_edits.hpp"

namespace magnetar::authoring {

// Makes the JSON of one text that of another, by reading only the members whose lines differ. That
// works for a small change between canonical texts. If it gives false, the JSON is of no more use.
bool reread(Json& root, std::string_view before, std::string_view after);

}  // namespace magnetar::authoring
