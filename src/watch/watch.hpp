#pragma once

// `magnetar run --watch`: a game in a child process, which follows its project's files.

#include <filesystem>

#include "live/controller.hpp"
#include "playthrough/playthrough.hpp"

namespace magnetar::watch {

// Put after the command's name, it has `serve` send frames.
inline constexpr const char* frames_flag = "--frames";

// `child.command` is a program, a command that calls `serve` with this same request, and its
// arguments. Gives whether the game ended, and without an error.
bool run(const std::filesystem::path& path, const playthrough::Request& request,
         live::Controller::Options child);

}  // namespace magnetar::watch
