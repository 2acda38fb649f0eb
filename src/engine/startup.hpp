#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"

namespace magnetar {

// One step of starting a game.
struct StartupTask {
  std::string name;
  std::vector<std::string> needs;
  // Gives false if it has failed, and said why itself. What it throws is reported for it.
  std::function<bool()> run;
  // If it fails, that is a warning, and those that need it run all the same.
  bool is_optional = false;
  // Otherwise it gets a thread of its own.
  bool is_on_this_thread = false;
};

// Runs each task as soon as those that it needs have run, each in a profiler scope. One that
// fails stops only those that need it. Gives whether all but the optional ones succeeded.
// `diagnostics` is used only before the first and after the last.
bool run_startup(std::span<const StartupTask> tasks, const std::string& file,
                 Diagnostics& diagnostics);

}  // namespace magnetar
