#pragma once

#include "core/diagnostics.hpp"
#include "json/value.hpp"

namespace magnetar::json {

// An object with "severity", "file", "line", "column", "graph", "node", "pin", "message" and
// "hint". An unknown line or column is left out; other parts that do not apply are empty text.
Value to_json(const Diagnostic& diagnostic);

}  // namespace magnetar::json
