#include "audio/device/voice.hpp"

#include <algorithm>
#include <cmath>

namespace magnetar::audio {

Voice::Voice() {
  alGenSources(1, &source_);
  if (!is_usable()) return;
  // A cue's gain allows for the distance, and its direction for the listener.
  alSourcef(source_, AL_ROLLOFF_FACTOR, 0);
  alSourcef(source_, AL_MAX_GAIN, Cue::highest_gain);
  // Stereo goes to the left and right speakers as it is.
  alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, AL_REMIX_UNMATCHED_SOFT);
}

void Voice::take(const Cue& cue) {
  id_ = cue.id;
  first_frame_ =
      std::min<std::int64_t>(std::llround(cue.time * cue.file->rate), cue.file->frames - 1);
  if (cue.file->is_streamed()) stream_.emplace(cue, first_frame_);
}

void Voice::follow(const Cue& cue, Supply& supply) {
  if (id_ == 0) take(cue);
  const Vec3 direction = cue.direction.value_or(Vec3());
  alSource3f(source_, AL_POSITION, direction.x, direction.y, direction.z);
  alSourcef(source_, AL_GAIN, cue.gain);
  alSourcef(source_, AL_PITCH, cue.pitch);
  alSourcei(source_, AL_LOOPING, cue.loops && !stream_ ? AL_TRUE : AL_FALSE);
  if (stream_) return stream_->feed(source_, cue, supply);
  const Buffer* clip = has_clip_ ? nullptr : supply.clip_for(cue);
  if (clip == nullptr) return;
  has_clip_ = true;
  alSourcei(source_, AL_BUFFER, static_cast<ALint>(clip->name()));
  alSourcei(source_, AL_SAMPLE_OFFSET, static_cast<ALint>(first_frame_));
  alSourcePlay(source_);
}

void Voice::release() {
  alSourceStop(source_);
  alSourcei(source_, AL_BUFFER, 0);
  stream_.reset();
  has_clip_ = false;
  id_ = 0;
}

}  // namespace magnetar::audio
