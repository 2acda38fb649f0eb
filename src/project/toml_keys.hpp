#pragma once

#include <optional>
#include <string_view>

#include "core/diagnostics.hpp"

namespace magnetar {

// An error, with no file, at the first dotted key that has too many parts. toml++ bounds how deep
// brackets nest but not dots, each of which takes a level of its stack.
std::optional<Diagnostic> find_overlong_key(std::string_view toml);

}  // namespace magnetar
