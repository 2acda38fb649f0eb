#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace magnetar::audio {

// What is known of a sound without decoding it. It never changes, so any thread may read it.
struct SoundFile {
  // About 11 s of stereo at 48 kHz. A sound with more is never in memory as a whole.
  static constexpr std::int64_t most_samples_kept = std::int64_t{1} << 20;

  std::filesystem::path path;
  std::string name;         // as messages give it
  std::string fault;        // a phrase such as "is empty", if it cannot be played
  std::int64_t frames = 0;  // 0 if there is a fault
  int rate = 1;
  int channels = 1;  // 1 or 2, since more are mixed down
  // The exception, and for the game's thread alone: the file has been reloaded as another of these.
  bool is_replaced = false;

  [[nodiscard]] double length() const { return static_cast<double>(frames) / rate; }
  [[nodiscard]] bool is_streamed() const { return frames > most_samples_kept / channels; }
  [[nodiscard]] std::string sentence(std::string_view phrase) const {
    return ("the sound '" + name + "' ").append(phrase);
  }
};

}  // namespace magnetar::audio
