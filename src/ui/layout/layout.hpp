#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ui/layout/elements.hpp"

namespace magnetar::ui {

struct Box {
  Vec2 corner;
  Vec2 size;

  [[nodiscard]] Vec2 end() const { return {corner.x + size.x, corner.y + size.y}; }
  [[nodiscard]] Vec2 middle() const { return {corner.x + size.x / 2, corner.y + size.y / 2}; }
  // Smaller by the margin at each side, but never inside out.
  [[nodiscard]] Box inset(Vec2 margin) const;
  // Of two boxes that touch, only one has a point of their edge.
  [[nodiscard]] bool contains(Vec2 point) const;
  [[nodiscard]] bool contains(const Box& other) const;
};

// From (0, 0) at the top left to (1, 1) at the bottom right.
Vec2 share_of(WidgetAnchor anchor);

// An element that is visible, with all that it inherits.
struct Placed {
  const Element* element = nullptr;
  Box box;  // if it follows an entity, from where that is seen
  Entity follows = Entity::none;
  Vec3 world_offset;
  float opacity = 1;
  bool in_background = false;
  bool is_within_button = false;  // or is one

  // Its point in the world, given the place of what it follows.
  [[nodiscard]] Vec3 anchor_beside(const Transform& followed) const;
};

// Works out where widgets are. It keeps nothing but room between calls, so a game cannot tell how
// often it has been used.
class Layout {
 public:
  using Filter = bool (*)(const Element&);

  // The wanted elements and those above them, from back to front within each layer. It is good
  // until the next call or sync pass.
  std::span<const Placed> arrange(const World& world, const Elements& elements, Filter is_wanted);

 private:
  // Elements refer to each other by their indices, and the screen comes after them all.
  struct Links {
    std::uint32_t parent = Elements::none;
    std::uint32_t first_child = Elements::none;
    std::uint32_t next_sibling = Elements::none;
    std::uint32_t placed = 0;
  };
  struct Rank {
    std::int64_t order;
    std::uint64_t serial;
    std::uint32_t index;

    auto operator<=>(const Rank&) const = default;
  };

  void link(const World& world, const Elements& elements, Filter is_wanted);

  std::vector<Links> links_;
  std::vector<Rank> ranks_;
  std::vector<Placed> placed_;
};

}  // namespace magnetar::ui
