#pragma once

#include <string>
#include <string_view>

#include "core/diagnostics.hpp"

namespace magnetar {

// A TOML parser says what it expected at `position`. This says why it was not there, where the text
// shows that. The hint is empty otherwise, and so is the file's name.
Diagnostic explain_toml_fault(std::string_view text, TextPosition position,
                              std::string_view description);

}  // namespace magnetar
