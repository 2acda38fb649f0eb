#pragma once

#include <cstdint>
#include <map>

#include "input/sources/input_queue.hpp"
#include "magnetar/world.hpp"

struct SDL_Gamepad;

namespace magnetar::input {

// SDL's gamepad support, which needs no window. What goes wrong with it is a warning.
class SdlGamepads {
 public:
  SdlGamepads(InputQueue& queue, World& world);
  SdlGamepads(const SdlGamepads&) = delete;
  SdlGamepads& operator=(const SdlGamepads&) = delete;
  ~SdlGamepads();

  // Moves the gamepads' events from SDL's queue to ours, and leaves all others there.
  void poll();

 private:
  void open(std::uint32_t id);
  void close(std::uint32_t id);

  InputQueue& queue_;
  World& world_;
  bool has_started_ = false;
  std::map<std::uint32_t, SDL_Gamepad*> open_;
};

}  // namespace magnetar::input
