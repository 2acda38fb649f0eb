#include "audio/audio_settings.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "audio/playing/groups.hpp"

namespace magnetar::audio {

std::string AudioSettings::fault() const {
  constexpr std::int64_t most_voices = 256;
  if (voices < 1 || voices > most_voices) {
    return fmt::format("voices must be from 1 to {}, but is {}", most_voices, voices);
  }
  try {
    const Groups groups(*this);
    return {};
  } catch (const std::invalid_argument& refusal) {
    return refusal.what();
  }
}

}  // namespace magnetar::audio
