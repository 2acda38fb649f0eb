#pragma once

#include <array>
#include <memory>

#include "audio/device/supply.hpp"

namespace magnetar::audio {

// Keeps one source's queue filled with the next two seconds of a long sound.
class Stream {
 public:
  Stream(const Cue& cue, std::int64_t first_frame);

  // Also starts the source, at first and whenever it has run dry.
  void feed(ALuint source, const Cue& cue, Supply& supply);

 private:
  void queue_decoded(ALuint source, const Cue& cue);

  std::shared_ptr<Decoder> decoder_;
  std::int64_t frames_per_buffer_;
  bool is_awaiting_ = false;
  // A ring, of which the source holds the `queued_` that come before `next_`.
  std::array<Buffer, 4> buffers_;
  std::size_t next_ = 0;
  std::size_t queued_ = 0;
};

}  // namespace magnetar::audio
