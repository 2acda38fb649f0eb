#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "magnetar/detail/declarations.hpp"

// What can be done with a project without running it.
namespace magnetar::host {

enum class Listing : std::uint8_t { none, ir, bytecode, cpp, explanation, kernel };

// Compiles what the path covers and all that it uses. Gives the listing, if there are no errors.
std::string check(const std::filesystem::path& path, std::span<const Library> libraries,
                  Listing listing, bool optimise, Diagnostics& diagnostics);

// Gives the files that the path covers and that are not in canonical form, and with `rewrite`,
// puts them in it. A file with errors is left as it is.
std::vector<std::string> format(const std::filesystem::path& path, bool rewrite,
                                Diagnostics& diagnostics);

enum class Style : std::uint8_t { text, json, markdown };

// The catalogue, with the classes of the project at `path` unless that is
// empty.
std::string list_nodes(const std::filesystem::path& path, std::span<const Library> libraries,
                       Style style, Diagnostics& diagnostics);

}  // namespace magnetar::host
