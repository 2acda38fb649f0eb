#pragma once

#include <string>

#include "authoring/json_edits.hpp"

namespace magnetar::authoring {

// Bare, if it can be.
std::string toml_key(const std::string& key);
// The path from that part on, with dots.
std::string toml_keys(const Path& path, std::size_t from);
// On one line. TOML has no null, so a member that is one is left out, and no list may hold one.
std::string toml_value(const Json& value);
bool fits_toml(const Json& value);

}  // namespace magnetar::authoring
