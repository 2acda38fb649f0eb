#include "input/sources/input_queue.hpp"

#include <algorithm>
#include <cmath>

namespace magnetar::input {
namespace {

bool is_in_range(Vec2 vector) {
  return std::abs(vector.x) <= InputEvent::farthest && std::abs(vector.y) <= InputEvent::farthest;
}

bool is_possible(const InputEvent& event) {
  return !name_of(event.button).empty() && event.gamepad >= 0 && event.gamepad < most_gamepads &&
         static_cast<std::size_t>(event.axis) < gamepad_axis_count &&
         event.value >= lowest_of(event.axis) && event.value <= 1 && is_in_range(event.position) &&
         is_in_range(event.motion);
}

}  // namespace

bool InputQueue::push(const InputEvent& event) {
  if (!is_possible(event)) return false;
  const std::scoped_lock lock(mutex_);
  // A mouse may report a thousand times a second, and a game sees only the sum.
  if (event.kind == InputEvent::Kind::move && !events_.empty() &&
      events_.back().kind == event.kind) {
    InputEvent& last = events_.back();
    const Vec2 sum{last.motion.x + event.motion.x, last.motion.y + event.motion.y};
    if (is_in_range(sum)) {
      last = InputEvent::move(event.position, sum);
      return true;
    }
  }
  events_.push_back(event);
  return true;
}

void InputQueue::take(std::vector<InputEvent>& events) {
  events.clear();
  const std::scoped_lock lock(mutex_);
  events.swap(events_);
}

std::optional<int> InputQueue::number_gamepad(std::uint32_t id) {
  const std::scoped_lock lock(mutex_);
  auto found = std::ranges::find(gamepads_, std::optional(id));
  if (found == gamepads_.end())
    found = std::ranges::find(gamepads_, std::optional<std::uint32_t>());
  if (found == gamepads_.end()) return std::nullopt;
  *found = id;
  return static_cast<int>(found - gamepads_.begin());
}

std::optional<int> InputQueue::forget_gamepad(std::uint32_t id) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(gamepads_, std::optional(id));
  if (found == gamepads_.end()) return std::nullopt;
  found->reset();
  return static_cast<int>(found - gamepads_.begin());
}

}  // namespace magnetar::input
