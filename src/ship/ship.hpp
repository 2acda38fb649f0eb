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

struct Order {
  std::filesystem::path project;
  std::filesystem::path out;
  bool is_server = false;
  std::span<const Library> libraries;
  Say say;
};

// After an error, `out` is as it was.
void build(const Order& order, Diagnostics& diagnostics);

}  // namespace magnetar::ship
