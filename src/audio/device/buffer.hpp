#pragma once

#include <AL/al.h>
#include <AL/alext.h>

#include <span>

namespace magnetar::audio {

// Samples in OpenAL's hands. Its context must be current, and no source may hold it at its end.
class Buffer {
 public:
  Buffer() { alGenBuffers(1, &name_); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { alDeleteBuffers(1, &name_); }

  [[nodiscard]] ALuint name() const { return name_; }
  void fill(std::span<const float> samples, int channels, int rate) const {
    alBufferData(name_, channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                 samples.data(), static_cast<ALsizei>(samples.size_bytes()), rate);
  }

 private:
  ALuint name_ = 0;
};

}  // namespace magnetar::audio
