#pragma once

// What the build that made this program has left for games, and the tools that it used.

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace magnetar::ship {

enum class Tool { compiler, loader, ninja, nm, patchelf, strip };

// Gives all that it prints, and fails with that if it does not succeed.
std::string run(Tool tool, std::vector<std::string> arguments, const std::filesystem::path& folder);

// The objects, libraries and flags from which a game is linked, beside its own.
std::vector<std::string> link_inputs(bool is_server);
// Each header of the standard library, in order, with the function that declares what it holds.
std::vector<std::pair<std::string, std::string>> standard_parts();

std::vector<std::string> lines_of(std::string_view text);

}  // namespace magnetar::ship
