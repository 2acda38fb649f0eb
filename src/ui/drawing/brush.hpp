#pragma once

#include <string_view>

#include "assets/assets.hpp"
#include "frame/frame.hpp"
#include "ui/bar.hpp"
#include "ui/button.hpp"
#include "ui/image.hpp"
#include "ui/layout/layout.hpp"
#include "ui/text.hpp"

namespace magnetar::ui {

struct ButtonLook {
  bool is_hovered = false;
  bool is_focused = false;
  bool is_pressed = false;
};

// What each component looks like, in one element's place.
class Brush {
 public:
  Brush(frame::Frame& frame, assets::Assets& assets, const Placed& placed,
        const frame::Moving<Vec3>& anchor)
      : frame_(frame), assets_(assets), placed_(placed), anchor_(anchor) {}

  void draw(const Image& image) const;
  void draw(const Bar& bar) const;
  void draw(const Button& button, ButtonLook look) const;
  void draw(const Text& text) const;

 private:
  frame::Widget& add_box(const Box& box, Color color, double corner_radius) const;
  void add_text(const Box& box, const Text& text) const;
  [[nodiscard]] Color faded(Color color) const;

  frame::Frame& frame_;
  assets::Assets& assets_;
  const Placed& placed_;
  frame::Moving<Vec3> anchor_;
};

}  // namespace magnetar::ui
