#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "audio/files/sound_file.hpp"
#include "audio/playing/groups.hpp"
#include "audio/playing_sound.hpp"

namespace magnetar::audio {

// One unbroken playing of a sound, by a source or as a one-shot. It goes by ticks alone.
struct Performance : PlayingSound {
  std::uint64_t id = 0;
  Entity entity = Entity::none;
  const SoundFile* file = nullptr;
  Groups::Id group_id = 0;
  std::int64_t priority = 0;
  bool loops = false;
  bool plays_when_paused = false;

  // The pitch, within what a voice can play.
  [[nodiscard]] double speed() const { return std::clamp(pitch, 0.01, 10.0); }
  [[nodiscard]] bool is_endless() const { return loops && file->frames != 0; }
  [[nodiscard]] bool is_held(const Groups& groups, bool is_game_paused) const {
    return is_game_paused && !plays_when_paused && !groups.plays_when_paused(group_id);
  }

  // Gives false once it has reached its end.
  bool advance(double seconds) {
    // More than the rounding in an hour's sum of ticks, and less than a sample.
    constexpr double slack = 1e-7;
    time += seconds * speed();
    if (time + slack < file->length()) return true;
    if (!is_endless()) return false;
    time = std::max(0.0, std::fmod(time + slack, file->length()) - slack);
    return true;
  }
};

}  // namespace magnetar::audio
