#include "renderer/scene/eye.hpp"

#include "frame/view.hpp"

namespace magnetar::renderer {

Eye::Eye(const frame::Camera& camera, float aspect, float moment)
    : is_orthographic(camera.height > 0) {
  // As `frame::View` has it, so that anchored widgets stay on their marks.
  const Transform place = frame::at(camera.place, moment);
  position = is_finite(lanes(place.position)) ? lanes(place.position) : all(0);
  const Lanes rotation = unit_rotation(lanes(place.rotation));
  right = turned(rotation, Lanes{1, 0, 0, 0});
  up = turned(rotation, Lanes{0, 1, 0, 0});
  forward = turned(rotation, Lanes{0, 0, -1, 0});

  const frame::Camera usual;
  near = within(finite_or(camera.near, usual.near), is_orthographic ? 0 : 1e-4F, 1e8F);
  far = camera.far > near ? within(camera.far, near * 1.001F + 1e-4F, 1e9F) : near + usual.far;
  const float angle = within(finite_or(camera.field_of_view, usual.field_of_view), 1e-3F, 3.13F);
  const float half = is_orthographic ? within(camera.height, 1e-4F, 1e9F) / 2 : std::tan(angle / 2);
  extent = Lanes{half * aspect, half, 0, 0};

  const auto side = [&](Lanes inward, float reach) {
    if (is_orthographic) return with_w(inward, reach);
    return (inward + forward * reach) / std::hypot(1.F, reach);
  };
  sides = transposed(
      {side(right, extent.x), side(-right, extent.x), side(up, extent.y), side(-up, extent.y)});
  const Lanes front = with_w(forward, -near);
  const Lanes back = with_w(-forward, far);
  ends = transposed({front, back, front, back});
}

// Depth falls from 1 to 0 with distance, which spreads a float's precision evenly.
CameraUniform Eye::uniform() const {
  const Lanes depth = with_w(-forward, far) * ((is_orthographic ? 1 : near) / (far - near));
  const Lanes divisor = is_orthographic ? Lanes{0, 0, 0, 1} : forward;
  return {transposed({right / extent.x, up / extent.y, depth, divisor}), right, up};
}

}  // namespace magnetar::renderer
