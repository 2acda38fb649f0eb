#pragma once

#include <AL/alc.h>

#include <expected>
#include <memory>
#include <span>
#include <string>

namespace magnetar::audio {

// An OpenAL device, with its context.
class Device {
 public:
  // Makes the context this thread's for a while, since a process may hold several games, and a
  // game may move between threads.
  class Current {
   public:
    explicit Current(const Device& device);
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current();

   private:
    ALCcontext* before_;
  };

  static std::expected<Device, std::string> open_default();
  static std::expected<Device, std::string> open_in_memory(int sample_rate);

  // For one in memory: mixes the next stereo samples.
  void render(std::span<float> samples);

 private:
  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
};

}  // namespace magnetar::audio
