#include "input/state/actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/suggest.hpp"

namespace magnetar::input {
namespace {

constexpr std::pair<bool Actions::Action::*, const char*> saved_flags[] = {
    {&Actions::Action::was_pressed, "actions pressed"},
    {&Actions::Action::was_released, "actions released"}};

template <class Bindings>
const Bindings& find(const Map<String, Bindings>& all, const String& name, std::string_view kind,
                     std::string_view table) {
  if (const Bindings* found = all.find(name)) return *found;
  std::vector<std::string> known;
  for (const String& key : all.keys()) known.emplace_back(key.view());
  throw std::runtime_error(fmt::format(
      "there is no input {} '{}'; {}", kind, name.view(),
      suggest(name.view(), known, fmt::format("add it to [input.{}] in magnetar.toml", table))));
}

// What is left is stretched, so that the value starts from 0 and still reaches 1.
double past_dead_zone(double value, double dead_zone) {
  if (std::abs(value) <= dead_zone) return 0;
  return std::copysign((std::abs(value) - dead_zone) / (1 - dead_zone), value);
}

// A trigger or half a stick pushes as far as it is pushed, and any other button all the way.
double push_of(Button button, const Devices& devices, double dead_zone) {
  const auto* half = std::ranges::find(axis_buttons, button,
                                       [](const AxisButton& one) { return Button(one.button); });
  if (half == std::end(axis_buttons)) return devices.is(Phase::down, button) ? 1 : 0;
  double push = 0;
  for (const Gamepad& pad : devices.gamepads) {
    const double travel = pad.axes[static_cast<std::size_t>(half->axis)] * half->sign;
    // A recording that was written by hand may press it without moving it.
    const bool is_only_pressed = travel == 0 && pad.buttons[Phase::down][button.index()];
    push = std::max(push, is_only_pressed ? 1 : past_dead_zone(travel, dead_zone));
  }
  return push;
}

}  // namespace

Actions::Actions(const InputSettings& settings) : settings_(settings) {
  for (const String& name : settings.actions.keys()) actions_.push_back({name});
}

bool Actions::is(Phase phase, const String& action) const {
  const Array<Button>& bindings = find(settings_.actions, action, "action", "actions");
  const Action& found = actions_[&bindings - settings_.actions.values().begin()];
  if (phase == Phase::down) return found.is_down;
  return phase == Phase::pressed ? found.was_pressed : found.was_released;
}

double Actions::axis(const String& axis, const Devices& devices) const {
  const AxisBindings& bindings = find(settings_.axes, axis, "axis", "axes");
  const auto strongest = [&](const Array<Button>& buttons) {
    double push = 0;
    for (const Button button : buttons)
      push = std::max(push, push_of(button, devices, bindings.dead_zone));
    return push;
  };
  double value = strongest(bindings.positive) - strongest(bindings.negative);
  for (const Analog analog : bindings.analog) {
    const double tilt = past_dead_zone(devices.axis(analog.axis()), bindings.dead_zone);
    if (std::abs(tilt) > std::abs(value)) value = bindings.invert ? -tilt : tilt;
  }
  return value;
}

bool Actions::is_held(std::size_t action, const Devices& devices) const {
  return std::ranges::any_of(settings_.actions.values()[static_cast<std::int64_t>(action)],
                             [&](Button button) { return devices.is(Phase::down, button); });
}

void Actions::begin_tick() {
  for (Action& action : actions_) action.was_pressed = action.was_released = false;
}

void Actions::update(const Devices& devices, std::vector<const Action*>& changed) {
  changed.clear();
  for (std::size_t i = 0; i < actions_.size(); ++i) {
    Action& action = actions_[i];
    if (action.is_down == is_held(i, devices)) continue;
    action.is_down = !action.is_down;
    (action.is_down ? action.was_pressed : action.was_released) = true;
    changed.push_back(&action);
  }
}

void Actions::assume(const Devices& devices) {
  for (std::size_t i = 0; i < actions_.size(); ++i) actions_[i].is_down = is_held(i, devices);
}

void Actions::save(SubsystemState& state) const {
  for (const auto& [flag, key] : saved_flags) {
    Array<String> names;
    for (const Action& action : actions_) {
      if (action.*flag) names.push(action.name);
    }
    if (!names.empty()) state.write(key, names);
  }
}

void Actions::load(const SubsystemState& state, const Devices& devices) {
  for (const auto& [flag, key] : saved_flags) {
    const Array<String> names = state.read<Array<String>>(key).value_or(Array<String>());
    for (Action& action : actions_) action.*flag = std::ranges::contains(names, action.name);
  }
  assume(devices);
}

}  // namespace magnetar::input
