#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "magnetar/subsystem.hpp"
#include "ui/button.hpp"
#include "ui/interaction/targets.hpp"

namespace magnetar::input {
struct Devices;
}  // namespace magnetar::input

namespace magnetar::ui {

// Turns the mouse, the keyboard and gamepads into the buttons' states and events.
class Interaction {
 public:
  explicit Interaction(const Elements& elements) : elements_(elements) {}

  // Notes which buttons the game begins with.
  void start(const World& world);
  void tick(World& world);
  void save(SubsystemState& state) const;
  void load(const SubsystemState& state);

  void set_focus(const World& world, Entity button);
  [[nodiscard]] Entity focused() const { return state_.focused; }
  [[nodiscard]] Entity hovered() const { return state_.hovered; }
  [[nodiscard]] bool looks_pressed(Entity button) const;
  [[nodiscard]] bool is_pointer_over_ui(const World& world);

 private:
  // All that lasts from tick to tick.
  struct State {
    Entity focused = Entity::none;
    Entity announced = Entity::none;  // the last to have been sent `on_focused`
    Entity hovered = Entity::none;
    Entity held_by_mouse = Entity::none;
    Entity held_by_key = Entity::none;
    // Where the pointer was when the focus last moved without it. It hovers once it has left.
    std::optional<Vec2> parked;
    // A direction that is held moves the focus again at this tick, unless that is 0.
    std::int64_t repeat_tick = 0;
    Direction repeated = Direction::up;
  };

  [[nodiscard]] bool was_usable(Entity button) const;
  void let_go_of_unusable();
  void note_usable();
  void focus_on_newcomer(const World& world);
  // Each of these two gives the button that it has clicked, if any.
  Entity follow_mouse(const input::Devices& devices);
  Entity follow_keys(const World& world, const input::Devices& devices);
  void move_focus(const World& world, const input::Devices& devices);
  void announce(World& world, ButtonEvent event, Entity button);

  const Elements& elements_;
  State state_;
  // In the last tick, sorted. Only those can be pressed, so what opens a menu presses nothing in
  // it.
  std::vector<Entity> usable_;
  std::int64_t focus_set_at_ = -1;  // which matters only within that tick
  Targets targets_;
  std::vector<Entity> audience_;
};

}  // namespace magnetar::ui
