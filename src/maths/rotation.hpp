#pragma once

#include "maths/vec4d.hpp"

namespace magnetar::maths {

// A quaternion of length 1, while it is worked on. Angles are radians, and go anticlockwise as
// seen from the tip of the axis. Directions may have any length.
class Rotation {
 public:
  // Roll about Z, then pitch about X, then yaw about Y.
  struct Euler {
    double pitch = 0;
    double yaw = 0;
    double roll = 0;
  };

  Rotation() = default;
  // Normalises, so that drift never scales anything. All zeros is no rotation.
  explicit Rotation(Vec4d lanes) : lanes_(is_zero(lanes) ? Vec4d{.w = 1} : normalized(lanes)) {}
  explicit Rotation(Quat quat) : Rotation(widen(quat)) {}

  // Each of these is no rotation if its axis or direction is zero.
  static Rotation around(Vec4d axis, double angle);
  static Rotation between(Vec4d from, Vec4d to);
  // Points -Z along `forward`, with Y as near to `up` as it can be.
  static Rotation looking(Vec4d forward, Vec4d up);
  static Rotation of(Euler angles);

  [[nodiscard]] Euler euler() const;
  [[nodiscard]] Quat quat() const { return lanes_.quat(); }
  [[nodiscard]] Rotation inverse() const;
  // The angle is from 0 to pi, and the axis is Y if that is 0.
  [[nodiscard]] double angle() const;
  [[nodiscard]] Vec4d axis() const;
  [[nodiscard]] double angle_to(Rotation other) const;
  // At a steady speed, the short way round.
  [[nodiscard]] Rotation towards(Rotation other, double alpha) const;

  // Applies `first`, and then this.
  Rotation operator*(Rotation first) const;
  Vec4d operator*(Vec4d vector) const;

 private:
  [[nodiscard]] Vec4d vector_part() const { return {lanes_.x, lanes_.y, lanes_.z}; }

  Vec4d lanes_{.w = 1};
};

inline constexpr Vec4d x_axis{.x = 1};
inline constexpr Vec4d y_axis{.y = 1};
inline constexpr Vec4d z_axis{.z = 1};

}  // namespace magnetar::maths
