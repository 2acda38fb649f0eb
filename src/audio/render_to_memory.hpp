#pragma once

#include <functional>
#include <span>

namespace magnetar::audio {

// A launch option, for `GameOptions::subsystem_options`, that takes the place of the sound device.
struct RenderToMemory {
  int sample_rate = 48000;
  // Is given each tick's samples, left and right in turn, before that tick ends.
  std::function<void(std::span<const float>)> receive;
};

}  // namespace magnetar::audio
