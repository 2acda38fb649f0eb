#include "visuals/debug_lines.hpp"

#include "magnetar/detail/arithmetic.hpp"
#include "maths/rotation.hpp"
#include "visuals/show/show.hpp"
#include "visuals/state/ranges.hpp"
#include "visuals/visuals.hpp"

namespace magnetar::visuals {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;

constexpr int ring_segments = 32;
constexpr double longest_arrow_head = 0.4;

// It is false if nobody watches. Bad values are refused either way.
class Pen {
 public:
  Pen(World& world, Color color, double seconds) : color_(color) {
    require_tame(color, "color");
    require_within(seconds, "seconds");
    show_ = world.require<Visuals>().show();
    last_tick_ = world.tick_count() + world.ticks_in(seconds) - 1;
  }

  explicit operator bool() const { return show_ != nullptr; }

  void draw(Vec4d from, Vec4d to) const {
    show_->lines.add({from.vec3(), to.vec3(), clamped(color_)}, last_tick_);
  }

 private:
  Color color_;
  Show* show_ = nullptr;
  std::int64_t last_tick_ = 0;
};

}  // namespace

void draw_line(const Context& context, Vec3 from, Vec3 to, Color color, double seconds) {
  require_tame(from, "from");
  require_tame(to, "to");
  if (const Pen pen{context.world, color, seconds}) pen.draw(widen(from), widen(to));
}

void draw_arrow(const Context& context, Vec3 from, Vec3 to, Color color, double seconds) {
  require_tame(from, "from");
  require_tame(to, "to");
  const Pen pen(context.world, color, seconds);
  if (!pen) return;
  const Vec4d tip = widen(to);
  const Vec4d shaft = tip - widen(from);
  const Rotation turn = Rotation::between(maths::z_axis, shaft);
  const double head = std::min(length(shaft) / 4, longest_arrow_head);
  pen.draw(widen(from), tip);
  for (const Vec4d aside : {maths::x_axis, -maths::x_axis, maths::y_axis, -maths::y_axis}) {
    pen.draw(tip, tip + turn * (aside * 0.4 - maths::z_axis) * head);
  }
}

void draw_box(const Context& context, Vec3 center, Vec3 size, Quat rotation, Color color,
              double seconds) {
  require_tame(center, "center");
  require_tame(size, "size");
  require_tame(rotation, "rotation");
  const Pen pen(context.world, color, seconds);
  if (!pen) return;
  const Rotation turn(rotation);
  // Each bit of a corner's number is its side along one axis.
  const auto corner = [&](unsigned number) {
    const auto side = [&](unsigned bit) { return (number & bit) != 0 ? 0.5 : -0.5; };
    return widen(center) + turn * (Vec4d{side(1), side(2), side(4)} * widen(size));
  };
  for (unsigned number = 0; number < 8; ++number) {
    for (const unsigned bit : {1U, 2U, 4U}) {
      if ((number & bit) == 0) pen.draw(corner(number), corner(number | bit));
    }
  }
}

void draw_sphere(const Context& context, Vec3 center, double radius, Color color, double seconds) {
  require_tame(center, "center");
  require_within(radius, "radius");
  const Pen pen(context.world, color, seconds);
  if (!pen) return;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto point = [&](int step) {
      const double angle = maths::tau * step / ring_segments;
      Vec4d on_ring = widen(center);
      on_ring[axis] += radius * maths::cos(angle);
      on_ring[(axis + 1) % 3] += radius * maths::sin(angle);
      return on_ring;
    };
    for (int step = 0; step < ring_segments; ++step) pen.draw(point(step), point(step + 1));
  }
}

}  // namespace magnetar::visuals
