#pragma once

#include <cstdint>
#include <string>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}  // namespace magnetar

namespace magnetar::ui {

enum class BarDirection : std::uint8_t { right, left, up, down };

MAGNETAR_DECLARE(enumeration<BarDirection>("BarDirection", "The way in which a Bar grows.")
                     .value("Right", BarDirection::right)
                     .value("Left", BarDirection::left)
                     .value("Up", BarDirection::up)
                     .value("Down", BarDirection::down));

struct Bar {
  double value = 1;
  double maximum = 1;
  BarDirection direction = BarDirection::right;
  Color color{0.1F, 0.65F, 0.14F, 1};
  Color background_color{0.01F, 0.012F, 0.018F, 0.85F};
  double corner_radius = 4;
  double padding = 1;

  [[nodiscard]] std::string fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};

MAGNETAR_DECLARE(
    component<Bar>("Bar",
                   "Shows how much there is of something, such as health. A Widget says where.")
        .field<&Bar::value>("value", "It is empty at 0 or less.")
        .field<&Bar::maximum>("maximum", "The value at which it is full.")
        .field<&Bar::direction>("direction", "The way in which it grows.")
        .field<&Bar::color>("color", "Of the part that is filled.")
        .field<&Bar::background_color>("background_color", "Of the rest.")
        .field<&Bar::corner_radius>("corner_radius", "How far its corners are rounded.")
        .field<&Bar::padding>("padding", "The gap between its edge and the part that is filled.")
        .checked<&Bar::fault>()
        .synced<&Bar::push, &Bar::withdraw>());

}  // namespace magnetar::ui
