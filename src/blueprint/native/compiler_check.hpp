#pragma once

// Plain words for a compiler that cannot do. `how_to_get_compiler` is the hint for both.

#include <optional>
#include <string>

namespace magnetar::native {

// If it is not there. This starts no program.
std::optional<std::string> missing_compiler(const std::string& compiler);

// If it is no Clang, or too old a one. This runs it, so ask once something has failed.
std::optional<std::string> unfit_compiler(const std::string& compiler);

}  // namespace magnetar::native
