#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <reproc++/reproc.hpp>
#include <string>
#include <vector>

#include "apps/command.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;
using Rgb = std::array<int, 3>;

// A program that runs beside the test, and is ended with it. Whatever is waited for throws if it
// has not come in a minute.
class Running {
 public:
  Running(const std::filesystem::path& folder, const Words& command, const Environment& variables);

  std::string next_line();
  void terminate() { std::ignore = process_.terminate(); }
  void kill() { std::ignore = process_.kill(); }
  void interrupt();
  // With the output that has not been read.
  Finished finish();

 private:
  reproc::process process_;
  std::string unread_;
};

// An X server of the test's own, with no window manager, whose screen can be read.
class Desktop {
 public:
  static bool is_installed();

  explicit Desktop(const std::string& size = "800x600");

  [[nodiscard]] Environment variables() const { return {{"DISPLAY", display_}}; }
  // Real key presses and the like. Gives the first line that it prints.
  std::string xdotool(Words arguments) const;
  [[nodiscard]] Rgb pixel(int x, int y) const;
  // Gives what is there in the end.
  [[nodiscard]] Rgb await_pixel(int x, int y, Rgb wanted) const;
  [[nodiscard]] bool await_pixel_like(int x, int y, const std::function<bool(Rgb)>& fits) const;

 private:
  TemporaryFolder folder_;
  Running server_;
  std::string display_;
};

}  // namespace magnetar::testing
