#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ui/layout/layout.hpp"

namespace magnetar::ui {

enum class Direction : std::uint8_t { up, down, left, right };

// A button, or an image that blocks the pointer.
struct Target {
  const Element* element;
  Box box;  // on the screen
  bool in_background;
};

// What the player can point at or move the focus to.
class Targets {
 public:
  // These two are good until the next sync pass. The second finds nothing if no button is visible.
  void find(const World& world, const Elements& elements);
  void find_if_any_button(const World& world, const Elements& elements);

  // The topmost, or null.
  [[nodiscard]] const Target* at(Vec2 point) const;
  // The buttons that are enabled and not wholly covered, from back to front.
  [[nodiscard]] std::span<const Target> usable() const { return usable_; }
  [[nodiscard]] const Target* usable(Entity button) const;
  // Where the focus goes from a button, which may be to that again. From none it goes to the first
  // in reading order.
  [[nodiscard]] Entity neighbour(Entity button, Direction direction) const;

 private:
  Layout layout_;
  std::vector<Target> targets_;  // from back to front
  std::vector<Target> usable_;
  std::vector<Box> covers_;
};

}  // namespace magnetar::ui
