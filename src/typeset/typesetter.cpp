#include "typeset/typesetter.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "frame/view.hpp"
#include "typeset/lettering.hpp"

namespace magnetar::typeset {
namespace {

// The pixel from which the widget's corner counts. It is a whole one, so that the parts of
// something that moves keep together.
std::optional<Vec2> origin_of(const frame::Widget& widget, const frame::View& view, float scale,
                              float moment) {
  if (!widget.is_anchored) return Vec2();
  return view.to_screen(frame::at(widget.anchor, moment)).transform([&](Vec2 seen) {
    return Vec2{std::round(seen.x * scale), std::round(seen.y * scale)};
  });
}

// Its edges go to whole pixels, where they are sharp, and what is thin keeps one.
void add_box(const frame::Frame& frame, const frame::Widget& widget, Vec2 origin, float scale,
             std::vector<Quad>& quads) {
  if (!(widget.size.x > 0 && widget.size.y > 0)) return;
  const auto pixels = [&](float start, float length) {
    return std::max(1.0F, std::round((start + length) * scale) - std::round(start * scale));
  };
  const Vec2 corner{origin.x + std::round(widget.corner.x * scale),
                    origin.y + std::round(widget.corner.y * scale)};
  const Vec2 size{pixels(widget.corner.x, widget.size.x), pixels(widget.corner.y, widget.size.y)};
  if (corner.x >= frame.screen.x * scale || corner.y >= frame.screen.y * scale ||
      corner.x + size.x <= 0 || corner.y + size.y <= 0) {
    return;
  }
  const float half = std::min(size.x, size.y) / 2;
  quads.push_back(
      {.corner = corner,
       .size = size,
       .color = widget.color,
       .border_color = widget.border_color,
       .border = widget.border > 0 ? std::min(pixels(0, widget.border), half) : 0,
       .corner_radius = widget.corner_radius > 0 ? std::min(widget.corner_radius * scale, half) : 0,
       .texture = widget.texture < frame.resources.textures.size() ? widget.texture : frame::none});
}

}  // namespace

struct Typesetter::Parts {
  Page page;
  std::optional<Lettering> lettering;  // from the first text on

  void fill_page(const frame::Frame& frame, float scale, float moment) {
    page.background.clear();
    page.foreground.clear();
    if (lettering) lettering->atlas().begin_pass();
    const frame::View view(frame.camera, frame.screen, moment);
    for (const frame::Widget& widget : frame.widgets) {
      const std::optional<Vec2> origin = origin_of(widget, view, scale, moment);
      if (!origin || !std::isfinite(origin->x + origin->y +
                                    scale * (widget.corner.x + widget.corner.y + widget.size.x +
                                             widget.size.y))) {
        continue;
      }
      auto& quads =
          widget.layer == frame::Widget::Layer::background ? page.background : page.foreground;
      if (widget.is_text) {
        if (!lettering) lettering.emplace();
        lettering->add(frame, widget, *origin, scale, quads);
      } else {
        add_box(frame, widget, *origin, scale, quads);
      }
    }
  }
};

Typesetter::Typesetter() : parts_(std::make_unique<Parts>()) {}
Typesetter::~Typesetter() = default;

const Typesetter::Page& Typesetter::set(const frame::Frame& frame, float scale, float moment) {
  std::optional<Lettering>& lettering = parts_->lettering;
  do {
    parts_->fill_page(frame, scale, moment);
  } while (lettering && lettering->atlas().make_room());
  if (lettering) {
    lettering->end_frame();
    parts_->page.atlas = lettering->atlas().view();
  }
  return parts_->page;
}

}  // namespace magnetar::typeset
