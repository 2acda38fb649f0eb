#pragma once

#include <vector>

#include "magnetar/detail/declarations.hpp"

namespace magnetar {

// The `magnetar` command, with these libraries of nodes and components. Gives its exit status.
int run_command_line(int argc, const char* const* argv, std::vector<Library> libraries);

}  // namespace magnetar
