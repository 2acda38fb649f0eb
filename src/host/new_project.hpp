#pragma once

#include <filesystem>

#include "core/diagnostics.hpp"

namespace magnetar::host {

// Makes a small project that runs. The folder may exist, but no file in it is overwritten: a
// `.gitignore` is added to, and any other that is in the way stops it before anything is written.
void create_project(const std::filesystem::path& folder, Diagnostics& diagnostics);

}  // namespace magnetar::host
