#pragma once

#include <filesystem>

#include "support/paths.hpp"

namespace magnetar::testing {

// A sample in tests/compatibility, such as "0.1/project". Copy whatever a program would write to.
inline std::filesystem::path frozen(const std::filesystem::path& name = {}) {
  return std::filesystem::path(MAGNETAR_SOURCE_FOLDER) / "tests/compatibility" / name;
}

}  // namespace magnetar::testing
