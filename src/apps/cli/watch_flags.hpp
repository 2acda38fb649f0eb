#pragma once

#include <CLI/App.hpp>
#include <string>
#include <vector>

#include "apps/cli/commands.hpp"

namespace magnetar::cli {

// --watch and what goes with it. Add them after the other flags of `run`.
void add_watch_flags(CLI::App& command, Request& request);
// This very program, whose nodes the child needs too, with `serve` in the place of `run`.
std::vector<std::string> command_to_serve(int argc, const char* const* argv);

}  // namespace magnetar::cli
