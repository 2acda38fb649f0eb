#include "audio/playing_sound.hpp"

#include "audio/playing/ranges.hpp"
#include "maths/transform.hpp"

namespace magnetar::audio {

std::string PlayingSound::fault() const {
  if (sound.id == AssetId::none) return "no sound is given";
  if (!maths::is_finite(Transform{.position = position})) {
    return "position holds a NaN or an infinity";
  }
  return fault_in(volume, pitch, near_distance, far_distance, time);
}

}  // namespace magnetar::audio
