#include "ui/drawing/brush.hpp"

#include <algorithm>

namespace magnetar::ui {
namespace {

// Of one text, which is copied into each frame.
constexpr std::size_t most_bytes = 1 << 16;

template <class T>
std::uint32_t number_among(std::vector<std::shared_ptr<const T>>& list,
                           const std::shared_ptr<const T>& resource) {
  if (resource == nullptr) return frame::none;
  const auto number = static_cast<std::size_t>(std::ranges::find(list, resource) - list.begin());
  if (number == list.size()) list.push_back(resource);
  return static_cast<std::uint32_t>(number);
}

Color scaled(Color color, float factor, float added = 0) {
  return {color.r * factor + added, color.g * factor + added, color.b * factor + added, color.a};
}

Color greyed(Color color) {
  const float grey = 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
  return {grey, grey, grey, color.a * 0.6F};
}

// The largest box of that shape in the middle of this one.
Box fitted(const Box& box, Vec2 shape) {
  const float scale = std::min(box.size.x / shape.x, box.size.y / shape.y);
  return box.inset({(box.size.x - shape.x * scale) / 2, (box.size.y - shape.y * scale) / 2});
}

Box filled_part(Box box, BarDirection direction, float share) {
  const Vec2 end = box.end();
  const bool is_level = direction == BarDirection::right || direction == BarDirection::left;
  (is_level ? box.size.x : box.size.y) *= share;
  if (direction == BarDirection::left) box.corner.x = end.x - box.size.x;
  if (direction == BarDirection::up) box.corner.y = end.y - box.size.y;
  return box;
}

}  // namespace

Color Brush::faded(Color color) const {
  color.a = std::clamp(color.a, 0.0F, 1.0F) * placed_.opacity;
  return color;
}

frame::Widget& Brush::add_box(const Box& box, Color color, double corner_radius) const {
  using Layer = frame::Widget::Layer;
  frame::Widget& widget = frame_.widgets.emplace_back();
  widget.layer = placed_.in_background ? Layer::background : Layer::foreground;
  widget.is_anchored = placed_.follows != Entity::none;
  widget.anchor = anchor_;
  widget.corner = box.corner;
  widget.size = box.size;
  widget.color = faded(color);
  widget.corner_radius = static_cast<float>(corner_radius);
  return widget;
}

void Brush::add_text(const Box& box, const Text& text) const {
  const std::string_view letters = text.text.view().substr(0, most_bytes);
  if (letters.empty()) return;
  frame::Widget& widget = add_box(box, text.color, 0);
  widget.is_text = true;
  widget.border_color = faded(text.outline_color);
  widget.text = {.start = static_cast<std::uint32_t>(frame_.letters.size()),
                 .length = static_cast<std::uint32_t>(letters.size()),
                 .font = number_among(frame_.resources.fonts, assets_.font(text.font)),
                 .size = static_cast<float>(text.size),
                 .alignment = share_of(text.alignment == TextAlignment::like_anchor
                                           ? placed_.element->widget.anchor
                                           : static_cast<WidgetAnchor>(text.alignment)),
                 .outline = static_cast<float>(text.outline),
                 .is_bold = text.bold,
                 .wraps = text.wraps};
  frame_.letters += letters;
}

void Brush::draw(const Text& text) const { add_text(placed_.box, text); }

void Brush::draw(const Image& image) const {
  const auto& texture = assets_.texture(image.texture);
  // While its picture is loading, a white panel would flash.
  if (texture == nullptr && image.texture.id != AssetId::none) return;
  const Box box = texture != nullptr && image.keeps_shape
                      ? fitted(placed_.box, {static_cast<float>(texture->width),
                                             static_cast<float>(texture->height)})
                      : placed_.box;
  frame::Widget& widget = add_box(box, image.color, image.corner_radius);
  widget.texture = number_among(frame_.resources.textures, texture);
  widget.border = static_cast<float>(image.border);
  widget.border_color = faded(image.border_color);
}

void Brush::draw(const Bar& bar) const {
  add_box(placed_.box, bar.background_color, bar.corner_radius);
  if (!(bar.value > 0)) return;
  const auto padding = static_cast<float>(bar.padding);
  const auto share = static_cast<float>(bar.value < bar.maximum ? bar.value / bar.maximum : 1);
  add_box(filled_part(placed_.box.inset({padding, padding}), bar.direction, share), bar.color,
          std::max(0.0, bar.corner_radius - bar.padding));
}

void Brush::draw(const Button& button, ButtonLook look) const {
  Box box = placed_.box;
  Color fill = button.color;
  Color ink = button.text_color;
  if (!button.enabled) {
    look = {};
    fill = greyed(scaled(fill, 0.6F));
    ink.a *= 0.35F;
  } else if (look.is_pressed) {
    fill = scaled(fill, 0.55F);
    box.corner.y += 2;
  } else if (look.is_hovered || look.is_focused) {
    fill = scaled(fill, look.is_hovered ? 1.8F : 1.5F, 0.015F);
  }
  frame::Widget& face = add_box(box, fill, button.corner_radius);
  face.border = look.is_focused ? 3 : 1;
  face.border_color = faded(look.is_focused ? ink : scaled(fill, 1.8F, 0.03F));
  add_text(box.inset({8, 0}), {.text = button.label,
                               .font = button.font,
                               .size = button.text_size,
                               .color = ink,
                               .alignment = TextAlignment::center,
                               .bold = true,
                               .wraps = true});
}

}  // namespace magnetar::ui
