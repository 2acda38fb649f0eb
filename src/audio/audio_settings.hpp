#pragma once

#include <cstdint>
#include <string>

#include "magnetar/node.hpp"

namespace magnetar::audio {

struct AudioSettings {
  std::int64_t voices = 64;
  Map<String, double> volumes;
  Array<String> plays_when_paused{"music", "menu"};

  [[nodiscard]] std::string fault() const;
};

MAGNETAR_DECLARE(
    structure<AudioSettings>("AudioSettings", "The table [audio] of the project file.")
        .field<&AudioSettings::voices>("voices", "How many sounds can be heard at once.")
        .field<&AudioSettings::volumes>("volumes", "By group. A new name makes a new group.")
        .field<&AudioSettings::plays_when_paused>("plays_when_paused",
                                                  "The groups that a pause does not hold.")
        .checked<&AudioSettings::fault>()
        .hidden());

}  // namespace magnetar::audio
