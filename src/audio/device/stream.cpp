#include "audio/device/stream.hpp"

#include <algorithm>

namespace magnetar::audio {

Stream::Stream(const Cue& cue, std::int64_t first_frame)
    : decoder_(std::make_shared<Decoder>(*cue.file, first_frame, cue.loops)),
      frames_per_buffer_((cue.file->rate + 1) / 2) {}

void Stream::feed(ALuint source, const Cue& cue, Supply& supply) {
  // The state is read first: all that a stopped source holds counts as played, and is taken off
  // here, so that starting it again repeats nothing.
  ALint state = 0;
  ALint played = 0;
  alGetSourcei(source, AL_SOURCE_STATE, &state);
  alGetSourcei(source, AL_BUFFERS_PROCESSED, &played);
  for (; played > 0; --played, --queued_) {
    ALuint name = 0;
    alSourceUnqueueBuffers(source, 1, &name);
  }
  if (!is_awaiting_ && queued_ < buffers_.size() && decoder_->has_more()) {
    is_awaiting_ = true;
    supply.decode(*decoder_,
                  static_cast<std::int64_t>(buffers_.size() - queued_) * frames_per_buffer_);
  }
  if (!is_awaiting_ || decoder_->is_working()) return;
  is_awaiting_ = false;
  if (!decoder_->fault().empty()) {
    return supply.failures.push_back({cue.entity, cue.file, decoder_->fault()});
  }
  queue_decoded(source, cue);
  if (state != AL_PLAYING) alSourcePlay(source);
}

void Stream::queue_decoded(ALuint source, const Cue& cue) {
  const int channels = channels_for(cue);
  const auto most = static_cast<std::size_t>(frames_per_buffer_ * channels);
  for (std::span rest = decoder_->samples(channels == 1); !rest.empty(); ++queued_) {
    const std::span part = rest.first(std::min(most, rest.size()));
    rest = rest.subspan(part.size());
    const ALuint name = buffers_[next_].name();
    buffers_[next_].fill(part, channels, cue.file->rate);
    alSourceQueueBuffers(source, 1, &name);
    next_ = (next_ + 1) % buffers_.size();
  }
}

}  // namespace magnetar::audio
