#include "watch/input_events.hpp"

#include <utility>

namespace magnetar::watch {

using Kind = input::InputEvent::Kind;
using Sent = live::InputEvent;

static_assert(Kind{Sent::press} == Kind::press && Kind{Sent::release} == Kind::release &&
              Kind{Sent::move} == Kind::move && Kind{Sent::wheel} == Kind::wheel &&
              Kind{Sent::lose_focus} == Kind::lose_focus);
static_assert(input::Device{Sent::keyboard} == input::Device::keyboard &&
              input::Device{Sent::mouse} == input::Device::mouse);

live::Input take_input(input::InputQueue& queue) {
  std::vector<input::InputEvent> events;
  queue.take(events);
  live::Input taken;
  for (const input::InputEvent& event : events) {
    taken.events.push_back({.kind = std::to_underlying(event.kind),
                            .device = std::to_underlying(event.button.device()),
                            .button = event.button.index(),
                            .axis = std::to_underlying(event.axis),
                            .gamepad = static_cast<std::uint8_t>(event.gamepad),
                            .position = event.position,
                            .motion = event.motion,
                            .value = event.value});
  }
  return taken;
}

// The queue drops whatever else no device could have made.
void push_input(const live::Input& input, input::InputQueue& queue) {
  for (const live::InputEvent& event : input.events) {
    if (event.kind > std::to_underlying(Kind::lose_focus) ||
        event.device > std::to_underlying(input::Device::gamepad)) {
      continue;
    }
    queue.push({.kind = static_cast<Kind>(event.kind),
                .axis = static_cast<input::GamepadAxis>(event.axis),
                .gamepad = event.gamepad,
                .button = {static_cast<input::Device>(event.device), event.button},
                .position = event.position,
                .motion = event.motion,
                .value = event.value});
  }
}

}  // namespace magnetar::watch
