#include "ui/interaction/interaction.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "input/input.hpp"

namespace magnetar::ui {
namespace {

using input::Devices;
using input::GamepadButton;
using input::Key;
using input::MouseButton;
using input::Phase;

constexpr double first_repeat = 0.4;  // in seconds
constexpr double later_repeats = 0.12;

// In the order of `Direction`.
constexpr std::array<std::array<input::Button, 3>, 4> movers{{
    {Key::up, GamepadButton::dpad_up, GamepadButton::left_stick_up},
    {Key::down, GamepadButton::dpad_down, GamepadButton::left_stick_down},
    {Key::left, GamepadButton::dpad_left, GamepadButton::left_stick_left},
    {Key::right, GamepadButton::dpad_right, GamepadButton::left_stick_right},
}};
constexpr std::array<input::Button, 4> pressers{Key::enter, Key::numpad_enter, Key::space,
                                                GamepadButton::south};

bool is_any(const Devices& devices, Phase phase, std::span<const input::Button> buttons) {
  return std::ranges::any_of(buttons, [&](auto button) { return devices.is(phase, button); });
}

const Devices& devices_of(const World& world) {
  return world.require<input::Input>().state().devices;
}

// Calls `visit` with the name and the place of each button that a state refers to.
void for_each_button(auto& state, auto visit) {
  visit("focused", state.focused);
  visit("announced", state.announced);
  visit("hovered", state.hovered);
  visit("held_by_mouse", state.held_by_mouse);
  visit("held_by_key", state.held_by_key);
}

}  // namespace

void Interaction::start(const World& world) {
  targets_.find_if_any_button(world, elements_);
  let_go_of_unusable();
  focus_on_newcomer(world);
  note_usable();
}

void Interaction::tick(World& world) {
  targets_.find_if_any_button(world, elements_);
  if (targets_.usable().empty()) {
    state_ = {};
    usable_.clear();
    return;
  }
  world.require<input::Input>().ask_for_gamepads();
  const Devices& devices = devices_of(world);
  const Entity was_hovered = state_.hovered;
  let_go_of_unusable();
  focus_on_newcomer(world);
  const Entity by_key =
      focus_set_at_ == world.tick_count() ? Entity::none : follow_keys(world, devices);
  const Entity by_mouse = follow_mouse(devices);
  note_usable();

  // Only now, since handlers may change anything. One click at most, as it may close the menu.
  const Entity focused = state_.focused;
  if (state_.hovered != was_hovered) announce(world, on_hovered, state_.hovered);
  if (std::exchange(state_.announced, focused) != focused) announce(world, on_focused, focused);
  announce(world, on_clicked, by_mouse != Entity::none ? by_mouse : by_key);
}

bool Interaction::was_usable(Entity button) const {
  return std::ranges::binary_search(usable_, button);
}

void Interaction::let_go_of_unusable() {
  for_each_button(state_, [&](const char*, Entity& button) {
    if (button != Entity::none && targets_.usable(button) == nullptr) button = Entity::none;
  });
}

void Interaction::note_usable() {
  usable_.clear();
  for (const Target& target : targets_.usable()) usable_.push_back(target.element->entity);
  std::ranges::sort(usable_);
}

// A graph that has put the focus into the new menu has the last word.
void Interaction::focus_on_newcomer(const World& world) {
  if (state_.focused != Entity::none &&
      (!was_usable(state_.focused) || focus_set_at_ == world.tick_count())) {
    return;
  }
  for (const Target& target : targets_.usable()) {
    const Element& button = *target.element;
    if (button.is_focused_when_shown && !was_usable(button.entity)) {
      return set_focus(world, button.entity);
    }
  }
}

void Interaction::set_focus(const World& world, Entity button) {
  if (std::exchange(state_.focused, button) == button || button == Entity::none) return;
  focus_set_at_ = world.tick_count();
  state_.parked = devices_of(world).position;
  state_.repeat_tick = 0;
}

Entity Interaction::follow_mouse(const Devices& devices) {
  const bool is_down = devices.is(Phase::down, MouseButton::left);
  const bool was_pressed = devices.is(Phase::pressed, MouseButton::left);
  const bool was_released = devices.is(Phase::released, MouseButton::left);
  if (was_pressed || was_released || state_.parked != devices.position) state_.parked.reset();

  const Target* top = state_.parked ? nullptr : targets_.at(devices.position);
  const Entity under =
      top != nullptr && top->element->is_enabled ? top->element->entity : Entity::none;
  // So that a menu has one choice lit, while a game that has no use for the focus never gets one.
  if (std::exchange(state_.hovered, under) != under && under != Entity::none &&
      state_.focused != Entity::none && top->element->takes_focus) {
    state_.focused = under;
  }

  // If it came up and went down again within the tick, the release belongs to the press before.
  const Entity pressed_on = was_usable(under) ? under : Entity::none;
  const Entity released_from = was_pressed && !is_down ? pressed_on : state_.held_by_mouse;
  if (was_pressed) state_.held_by_mouse = pressed_on;
  if (!is_down) state_.held_by_mouse = Entity::none;
  return was_released && released_from == under ? under : Entity::none;
}

Entity Interaction::follow_keys(const World& world, const Devices& devices) {
  move_focus(world, devices);
  const bool is_pressed = is_any(devices, Phase::pressed, pressers) && was_usable(state_.focused);
  if (is_pressed) {
    state_.held_by_key = state_.focused;
  } else if (!is_any(devices, Phase::down, pressers)) {
    state_.held_by_key = Entity::none;
  }
  return is_pressed ? state_.focused : Entity::none;
}

void Interaction::move_focus(const World& world, const Devices& devices) {
  const auto move = [&](Direction direction, double wait) {
    const Entity next = targets_.neighbour(state_.focused, direction);
    if (!was_usable(next)) return;
    state_.focused = next;
    state_.parked = devices.position;
    state_.repeated = direction;
    state_.repeat_tick = world.tick_count() + world.ticks_in(wait);
  };
  if (!is_any(devices, Phase::down, movers[std::to_underlying(state_.repeated)])) {
    state_.repeat_tick = 0;
  }
  for (std::size_t i = 0; i < movers.size(); ++i) {
    if (is_any(devices, Phase::pressed, movers[i])) move(static_cast<Direction>(i), first_repeat);
  }
  if (state_.repeat_tick == world.tick_count()) move(state_.repeated, later_repeats);
}

void Interaction::announce(World& world, ButtonEvent event, Entity button) {
  if (!world.is_valid(button)) return;
  // Listed first, since a handler may attach these elsewhere.
  audience_.clear();
  for (Entity above = button; above != Entity::none; above = world.parent_of(above)) {
    audience_.push_back(above);
  }
  const String name = world.name_of(button);
  for (const Entity entity : audience_) world.send(entity, event, button, name);
}

bool Interaction::looks_pressed(Entity button) const {
  return (button == state_.held_by_mouse && button == state_.hovered) ||
         (button == state_.held_by_key && button == state_.focused);
}

bool Interaction::is_pointer_over_ui(const World& world) {
  targets_.find(world, elements_);
  const Target* top = targets_.at(devices_of(world).position);
  return top != nullptr && (!top->in_background || top->element->has(Part::button));
}

// Defaults are left out, so that a game with no buttons has the hash that it would without the UI.
void Interaction::save(SubsystemState& state) const {
  for_each_button(state_, [&](const char* name, Entity button) {
    if (button != Entity::none) state.write(name, button);
  });
  if (state_.parked) state.write("parked", *state_.parked);
  if (state_.repeat_tick != 0) {
    state.write("repeat_tick", state_.repeat_tick);
    state.write("repeated", std::int64_t{std::to_underlying(state_.repeated)});
  }
  if (!usable_.empty()) state.write("usable", usable_);
}

void Interaction::load(const SubsystemState& state) {
  for_each_button(state_, [&](const char* name, Entity& button) {
    button = state.read<Entity>(name).value_or(Entity::none);
  });
  state_.parked = state.read<Vec2>("parked");
  state_.repeat_tick = state.read<std::int64_t>("repeat_tick").value_or(0);
  state_.repeated =
      static_cast<Direction>(state.read<std::size_t>("repeated").value_or(0) % movers.size());
  usable_ = state.read<std::vector<Entity>>("usable").value_or(std::vector<Entity>());
  std::erase(usable_, Entity::none);
  std::ranges::sort(usable_);
  focus_set_at_ = -1;
}

}  // namespace magnetar::ui
