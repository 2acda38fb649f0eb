#pragma once

#include <optional>
#include <vector>

#include "frame/view.hpp"
#include "maths/rotation.hpp"

namespace magnetar::authoring {

enum class Tool : std::uint8_t { move, rotate, scale };

// What a drag goes by. With 0 it is free.
struct Steps {
  double metres = 0;
  double radians = 0;
  double factor = 0;
};

// The handles by which things are moved, turned and scaled, as one view shows them. It keeps its
// size on the screen.
class Gizmo {
 public:
  struct Handle {
    enum class Kind : std::uint8_t { axis, plane, ring, centre };

    Kind kind = Kind::axis;
    std::size_t axis = 0;  // along which it goes, or across which it lies

    bool operator==(const Handle&) const = default;
  };
  // On the screen: a line from end to end, or the corners of an area.
  struct Shape {
    Handle handle;
    std::vector<Vec2> points;
    bool is_filled = false;
  };
  // What a drag does to each place in the world.
  struct Change {
    maths::Vec4d pivot;
    maths::Rotation axes;
    maths::Vec4d shift;
    maths::Rotation turn;
    maths::Vec4d stretch{1, 1, 1};
    double amount = 0;  // in metres, radians or as a factor

    [[nodiscard]] Transform applied_to(const Transform& place) const;
  };

  Gizmo(Tool tool, Vec3 pivot, Quat axes, const frame::View& view);

  [[nodiscard]] Tool tool() const { return tool_; }
  // Those that win a click come last. It has none if it is behind the camera.
  [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
  [[nodiscard]] std::optional<Handle> handle_at(Vec2 point) const;
  // Nothing if the pointer is where the handle cannot follow it.
  [[nodiscard]] std::optional<Change> drag(Handle handle, Vec2 from, Vec2 to,
                                           const Steps& steps) const;

 private:
  [[nodiscard]] maths::Vec4d axis(std::size_t number) const;
  [[nodiscard]] Vec2 seen(maths::Vec4d offset) const;
  // From the pivot, to where the ray through the point meets the plane across `normal`.
  [[nodiscard]] std::optional<maths::Vec4d> on_plane(Vec2 point, maths::Vec4d normal) const;
  [[nodiscard]] std::optional<double> along(Vec2 point, maths::Vec4d way) const;
  [[nodiscard]] std::optional<maths::Vec4d> shift_for(Handle handle, Vec2 from, Vec2 to) const;
  [[nodiscard]] double angle_for(maths::Vec4d normal, Vec2 from, Vec2 to) const;
  void add_axis(std::size_t number);
  void add_plane(std::size_t number);
  void add_ring(std::size_t number);
  void add_square(Handle handle, Vec2 centre, float half);

  Tool tool_;
  maths::Vec4d pivot_;
  maths::Rotation axes_;
  frame::View view_;
  maths::Vec4d gaze_;  // from the eye to the pivot
  double size_ = 0;    // of an axis, in metres
  std::vector<Shape> shapes_;
};

}  // namespace magnetar::authoring
