#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "input/recording/recording.hpp"
#include "magnetar/world.hpp"

namespace magnetar::input {

// Gives a recording's events back by tick. How many ticks `load_game` takes varies from run to run,
// so a replay moves on to its next stretch when the game loads, not when the recorded game did.
class Replay {
 public:
  Replay(Recording recording, std::string file, World& world);

  // Replaces `events` by those of the world's tick.
  void take(std::vector<InputEvent>& events);
  // The world has just been replaced, by one that was saved after so many loads.
  void follow_load(std::int64_t load_count);

  [[nodiscard]] std::int64_t load_count() const { return static_cast<std::int64_t>(stretch_); }
  [[nodiscard]] bool is_busy() const;
  [[nodiscard]] bool is_at_ending() const;

 private:
  [[nodiscard]] bool begins_with_load() const;
  void join(std::int64_t load_count);
  void warn(const std::string& message, std::string_view hint);

  Recording recording_;
  std::string file_;
  World& world_;
  std::size_t stretch_ = 0;
  int unrecorded_loads_ = 0;
  bool has_ticked_ = false;
};

}  // namespace magnetar::input
