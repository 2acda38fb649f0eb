#include "frame/view.hpp"

#include "maths/rotation.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::frame {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

Vec3 at(const Moving<Vec3>& position, float moment) {
  if (moment == 1) return position.now;
  const Vec4d before = widen(position.before);
  return (before + (widen(position.now) - before) * moment).vec3();
}

Transform at(const Moving<Transform>& place, float moment) {
  const auto& [before, now] = place;
  if (moment == 1) return now;
  return {at(Moving{before.position, now.position}, moment),
          Rotation(before.rotation).towards(Rotation(now.rotation), moment).quat(),
          at(Moving{before.scale, now.scale}, moment)};
}

View::View(const Camera& camera, Vec2 screen, float moment)
    : place_(at(camera.place, moment)), screen_(screen), is_orthographic_(camera.height > 0) {
  const double height =
      is_orthographic_ ? camera.height : 2 * maths::tan(camera.field_of_view / 2.0);
  unit_ = static_cast<float>(height / screen.y);
}

std::optional<Vec2> View::to_screen(Vec3 point) const {
  const Vec4d seen = Rotation(place_.rotation).inverse() * (widen(point) - widen(place_.position));
  if (!(seen.z < 0)) return std::nullopt;
  const double unit = is_orthographic_ ? unit_ : unit_ * -seen.z;
  return Vec2{static_cast<float>(screen_.x / 2.0 + seen.x / unit),
              static_cast<float>(screen_.y / 2.0 - seen.y / unit)};
}

View::Ray View::ray_through(Vec2 point) const {
  const Rotation turn(place_.rotation);
  const Vec4d aside{(point.x - screen_.x / 2.0) * unit_, (screen_.y / 2.0 - point.y) * unit_};
  const Vec4d forward{.z = -1};
  if (is_orthographic_)
    return {(widen(place_.position) + turn * aside).vec3(), (turn * forward).vec3()};
  return {place_.position, (turn * normalized(aside + forward)).vec3()};
}

}  // namespace magnetar::frame
