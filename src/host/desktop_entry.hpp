#pragma once

#include <filesystem>

#include "core/diagnostics.hpp"

namespace magnetar::host {

// Gives the user's desktop a menu entry and an icon for the editor, and has it hand `magnetar://`
// links to that. `program` is the full path of the `magnetar` command.
void install_desktop_entry(const std::filesystem::path& program, Diagnostics& diagnostics);
void remove_desktop_entry(Diagnostics& diagnostics);

}  // namespace magnetar::host
