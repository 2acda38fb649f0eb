#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/diagnostics.hpp"
#include "magnetar/game.hpp"

// A project's own tests: the custom events that are marked "test".
namespace magnetar::host {

struct TestOptions {
  std::string filter;  // a part of "Class.Event"
  std::vector<Backend> backends{Backend::vm, Backend::native};
  std::int64_t most_ticks = 36'000;
  GameOptions game;
};

// Runs each test that the path covers, in a world and a save folder of its own, until its
// activation ends. It fails on any error, and if the back ends differ in output or world. Hands
// `report` its results, a line or several at a time, and gives whether all passed.
bool run_tests(const std::filesystem::path& path, const TestOptions& options,
               const std::function<void(std::string_view)>& report, Diagnostics& diagnostics);

}  // namespace magnetar::host
