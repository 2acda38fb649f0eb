#pragma once

#include <vector>

#include "input/state/actions.hpp"
#include "input/state/devices.hpp"

namespace magnetar::input {

// Takes in events one at a time and tells the world of each change, so that a handler finds the
// devices as they were at that moment.
class InputState {
 public:
  InputState(const InputSettings& settings, World& world) : actions(settings), world_(world) {}

  void begin_tick();
  void apply(const InputEvent& event);

  void save(SubsystemState& state) const;
  void load(const SubsystemState& state);

  Devices devices;
  Actions actions;

 private:
  void set_button(Button button, int gamepad, bool is_down);
  void announce(Button button, int gamepad, bool is_down);
  void set_axis(GamepadAxis axis, int gamepad, float value);
  void set_connected(int gamepad, bool is_connected);
  void release_all(Device device, int gamepad);

  World& world_;
  std::vector<const Actions::Action*> changed_;
  bool is_settled_ = true;  // nothing is left that lasts for only one tick
};

}  // namespace magnetar::input
