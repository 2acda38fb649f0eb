#pragma once

// `magnetar build`: a project as one program, in a folder that needs nothing else.
// See docs/shipping.md.

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "core/diagnostics.hpp"
#include "magnetar/detail/declarations.hpp"

namespace magnetar::ship {

// Is given a line for each step that does any work.
using Say = std::function<void(std::string_view line)>;

// Is told what is being done, and how much of the whole is over, from 0 to 1.
using Progress = std::function<void(std::string_view doing, double share)>;

struct Order {
  std::filesystem::path project;
  std::filesystem::path out;
  bool is_server = false;
  std::span<const Library> libraries;
  Say say;
  Progress progress = [](std::string_view, double) {};
  // Otherwise a project that needs trust is refused, and its `.magnetar/` is not used.
  bool is_trusted = true;
};

// Gives the game's program. After an error that is empty, and `out` is as it was.
std::filesystem::path build(const Order& order, Diagnostics& diagnostics);

}  // namespace magnetar::ship
