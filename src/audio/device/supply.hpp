#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "audio/device/buffer.hpp"
#include "audio/device/decoder.hpp"
#include "audio/device/output.hpp"

namespace magnetar::audio {

// Where voices get their samples: short sounds, which are decoded once and kept, and the workers.
class Supply {
 public:
  // One that `waits` is never late, so what is heard does not depend on the workers' timing.
  Supply(EngineContext& context, bool waits) : context_(context), waits_(waits) {}

  // The whole of a sound that is not streamed. Null until it is decoded, or if it cannot be.
  const Buffer* clip_for(const Cue& cue);
  void decode(Decoder& decoder, std::int64_t frames) { decoder.start(context_, frames, waits_); }
  // Frees the samples of replaced files that no cue has. No other voice may still hold them.
  void drop_replaced(std::span<const Cue> cues);

  std::vector<Failure> failures;

 private:
  struct Clip {
    std::shared_ptr<Decoder> decoder;  // until it is done
    bool is_ready = false;
    Buffer mono;
    Buffer stereo;
  };

  void collect(Clip& clip, const Cue& cue);

  EngineContext& context_;
  bool waits_;
  std::unordered_map<const SoundFile*, Clip> clips_;
};

// A sound that has a place is mixed down, so that all of it comes from there.
inline int channels_for(const Cue& cue) { return cue.direction ? 1 : cue.file->channels; }

}  // namespace magnetar::audio
