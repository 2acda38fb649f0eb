#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "input/recording/event_json.hpp"
#include "magnetar/world.hpp"

namespace magnetar::input {

// Writes a recording as the game runs. Each tick, one write puts the new lines and a new ending
// over the old ending, so the file is a whole document whenever the game may die.
class Recorder {
 public:
  // Throws if the file cannot be written. A later failure is reported, and ends the recording.
  Recorder(std::filesystem::path file, World& world);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  void add_tick(std::span<const InputEvent> events);
  // The world has just been replaced.
  void add_load();
  // How often that has happened.
  [[nodiscard]] std::int64_t load_count() const { return load_count_; }

 private:
  void add(const Line& line);
  void add_ending(std::int64_t last_tick);
  void write();
  [[nodiscard]] bool write_pending() const;

  std::filesystem::path file_;
  World& world_;
  int descriptor_ = -1;
  std::string pending_;
  std::size_t ending_offset_ = 0;
  std::int64_t last_tick_ = 0;
  std::int64_t load_count_ = 0;
  bool has_lines_ = false;
};

}  // namespace magnetar::input
