#pragma once

#include <cstdint>
#include <string>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}  // namespace magnetar

namespace magnetar::ui {

// The nine points come in rows of three.
enum class WidgetAnchor : std::uint8_t {
  top_left,
  top,
  top_right,
  left,
  center,
  right,
  bottom_left,
  bottom,
  bottom_right,
  stretch,
};

MAGNETAR_DECLARE(enumeration<WidgetAnchor>("WidgetAnchor",
                                           "The point of a widget that lies on the same point of "
                                           "its parent. With Stretch it fills its parent.")
                     .value("TopLeft", WidgetAnchor::top_left)
                     .value("Top", WidgetAnchor::top)
                     .value("TopRight", WidgetAnchor::top_right)
                     .value("Left", WidgetAnchor::left)
                     .value("Center", WidgetAnchor::center)
                     .value("Right", WidgetAnchor::right)
                     .value("BottomLeft", WidgetAnchor::bottom_left)
                     .value("Bottom", WidgetAnchor::bottom)
                     .value("BottomRight", WidgetAnchor::bottom_right)
                     .value("Stretch", WidgetAnchor::stretch));

struct Widget {
  WidgetAnchor anchor = WidgetAnchor::center;
  Vec2 offset;
  Vec2 size{240, 56};
  Entity follows = Entity::none;
  Vec3 world_offset;
  bool visible = true;
  double opacity = 1;
  std::int64_t order = 0;
  bool in_background = false;

  [[nodiscard]] std::string fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};

MAGNETAR_DECLARE(
    component<Widget>("Widget",
                      "Places the entity's Text, Image, Bar and Button, and its children's, on the "
                      "screen or within a parent that has one of those or a Widget.")
        .field<&Widget::anchor>("anchor", "Where it lies in its parent, or on the screen.")
        .field<&Widget::offset>(
            "offset", "From there, right and down. With Stretch, the margin at each side.")
        .field<&Widget::size>("size", "Its width and height, unless it is stretched.")
        .field<&Widget::follows>("follows", "If set, its anchor lies where that entity is seen.")
        .field<&Widget::world_offset>("world_offset", "From the entity that it follows, in metres.")
        .field<&Widget::visible>("visible", "Whether it and its children are there at all.")
        .field<&Widget::opacity>("opacity", "From 0 to 1. It fades its children too.")
        .range(0, 1)
        .field<&Widget::order>("order", "It covers those of its siblings that have a lower one.")
        .field<&Widget::in_background>("in_background",
                                       "Whether it and its children are behind the 3D scene.")
        .checked<&Widget::fault>()
        .synced<&Widget::push, &Widget::withdraw>());

}  // namespace magnetar::ui
