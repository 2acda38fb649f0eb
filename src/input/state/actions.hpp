#pragma once

#include <cstddef>
#include <vector>

#include "input/settings.hpp"
#include "input/state/devices.hpp"

namespace magnetar::input {

// The project's named actions and axes.
class Actions {
 public:
  struct Action {
    String name;
    bool is_down = false;
    bool was_pressed = false;
    bool was_released = false;
  };

  explicit Actions(const InputSettings& settings);

  // Both throw if the project has no such name.
  [[nodiscard]] bool is(Phase phase, const String& action) const;
  [[nodiscard]] double axis(const String& axis, const Devices& devices) const;

  void begin_tick();
  // Follows a change of the devices, and fills `changed` with those that went down or came up.
  void update(const Devices& devices, std::vector<const Action*>& changed);
  // Likewise, as if they had been so all along.
  void assume(const Devices& devices);

  void save(SubsystemState& state) const;
  void load(const SubsystemState& state, const Devices& devices);

 private:
  [[nodiscard]] bool is_held(std::size_t action, const Devices& devices) const;

  const InputSettings& settings_;
  std::vector<Action> actions_;  // in the order of the settings
};

}  // namespace magnetar::input
