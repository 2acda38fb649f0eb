#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "player/desktop.hpp"

namespace magnetar::testing {

// A project, and a real `magnetar run --watch` of it, whose two streams are read as one.
class WatchedProject : public ::testing::Test {
 public:
  WatchedProject() { folder.write("magnetar.toml", ""); }

  // In the notation of support/sketch.hpp.
  static std::string graph(std::string_view nodes);
  void write_graph(const std::string& name, std::string_view nodes) const;
  void write_scene(std::string_view entities) const;

  void begin(Words arguments, const Environment& variables = {});
  // Gives the next line that holds this. Throws, with all that was said, if none comes.
  std::string await(std::string_view part);
  // The number that follows it in that line.
  int await_number(std::string_view part);
  // As Ctrl-C does. Gives the exit status.
  int interrupt();
  int finish();

  TemporaryFolder folder;
  std::string said;

 private:
  std::optional<Running> game_;
};

}  // namespace magnetar::testing
