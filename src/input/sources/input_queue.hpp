#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "input/sources/input_event.hpp"

namespace magnetar::input {

// Live input on its way to the next tick. Any thread may use it.
class InputQueue {
 public:
  // Gives false, and drops the event, if no device could have made it: it has a button without a
  // name, a gamepad past the last, or a number out of range.
  bool push(const InputEvent& event);
  // Replaces `events` by all that were pushed since the last call.
  void take(std::vector<InputEvent>& events);

  // The number of the gamepad with a driver's id. A new one gets the lowest that is free, if any.
  std::optional<int> number_gamepad(std::uint32_t id);
  // Frees that number, and gives it.
  std::optional<int> forget_gamepad(std::uint32_t id);

 private:
  std::mutex mutex_;
  std::vector<InputEvent> events_;
  std::array<std::optional<std::uint32_t>, most_gamepads> gamepads_;
};

}  // namespace magnetar::input
