#include "authoring/staging/rover.hpp"

#include <algorithm>
#include <numbers>

namespace magnetar::authoring {
namespace {

using maths::Vec4d;
using maths::widen;

constexpr double field_of_view = 0.9;
constexpr double quarter_turn = std::numbers::pi / 2;
constexpr double nearest = 0.05;
constexpr double furthest = 50'000;

double height_at(double distance) { return 2 * distance * std::tan(field_of_view / 2); }

}  // namespace

frame::Camera Rover::camera() const {
  // A flat view stands well back, so that zooming in cuts nothing away.
  const double back = is_flat ? 200 + 4 * distance : 0;
  const Transform place{(eye() + turn() * maths::z_axis * back).vec3(), turn().quat()};
  return {.place = {place, place},
          .field_of_view = field_of_view,
          .height = is_flat ? static_cast<float>(height_at(distance)) : 0,
          .near = static_cast<float>(std::clamp(distance / 200, 0.005, 1.)),
          .far = static_cast<float>(2000 + 40 * distance)};
}

std::size_t Rover::grid_normal() const {
  const Vec4d back = turn() * maths::z_axis;
  if (!is_flat || std::abs(back.y) > 0.01) return 1;
  return std::abs(back.x) > std::abs(back.z) ? 0 : 2;
}

void Rover::orbit(Vec2 motion) {
  yaw = std::remainder(yaw - motion.x * 3, 4 * quarter_turn);
  pitch = std::clamp(pitch - motion.y * 3, -quarter_turn, quarter_turn);
}

void Rover::look_around(Vec2 motion) {
  const Vec4d before = eye();
  orbit({motion.x * 0.6F, motion.y * 0.6F});
  focus = focus + before - eye();
}

void Rover::pan(Vec2 motion) {
  focus = focus + turn() * Vec4d{-motion.x, motion.y} * height_at(distance);
}

void Rover::zoom(double notches) {
  distance = std::clamp(distance * std::pow(0.85, notches), nearest, furthest);
}

void Rover::fly(Vec4d way) {
  focus = focus + turn() * Vec4d{way.x, 0, way.z} + maths::y_axis * way.y;
}

void Rover::show(const Bounds& bounds) {
  if (bounds.is_empty()) return;
  focus = widen(bounds.centre());
  const double radius = length(widen(bounds.most) - focus);
  distance = std::clamp(radius == 0 ? 6 : radius / std::sin(field_of_view / 2), nearest, furthest);
}

void Rover::stand_at(const Transform& place) {
  const auto angles = maths::Rotation(place.rotation).euler();
  pitch = angles.pitch;
  yaw = angles.yaw;
  is_flat = false;
  focus = focus + widen(place.position) - eye();
}

}  // namespace magnetar::authoring
