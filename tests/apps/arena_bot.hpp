#pragma once

#include <array>
#include <vector>

#include "input/input.hpp"
#include "magnetar/world.hpp"

namespace magnetar::testing {

// Plays Arena through its input alone, with a person's reaction time. It keeps away from what
// hurts, goes for pickups, shoots at the nearest enemy, and takes the upgrade in the middle.
class ArenaBot {
 public:
  enum class Hands : std::uint8_t { on_keys_and_mouse, on_gamepad };

  explicit ArenaBot(World& world) : world_(world) {}

  // Before each tick.
  void play(Hands hands);
  void tap(input::Button button);

 private:
  struct Thing {
    Vec3 place;
    Vec3 velocity;
    float radius = 0;
    float worth = 0;  // of being there, so negative for a danger
  };

  void fight(Hands hands);
  [[nodiscard]] std::vector<Thing> look() const;
  void hold(input::Button button, bool is_down);
  void tilt(input::GamepadAxis axis, float value);
  void push(const input::InputEvent& event);

  World& world_;
  std::vector<input::Button> held_;
  std::array<float, 6> tilts_{};
};

}  // namespace magnetar::testing
