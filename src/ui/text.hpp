#pragma once

#include <cstdint>
#include <string>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}  // namespace magnetar

namespace magnetar::ui {

// The nine points are numbered as those of `WidgetAnchor`.
enum class TextAlignment : std::uint8_t {
  top_left,
  top,
  top_right,
  left,
  center,
  right,
  bottom_left,
  bottom,
  bottom_right,
  like_anchor,
};

MAGNETAR_DECLARE(enumeration<TextAlignment>("TextAlignment",
                                            "Where text lies in its widget. LikeAnchor goes by the "
                                            "widget's anchor.")
                     .value("LikeAnchor", TextAlignment::like_anchor)
                     .value("TopLeft", TextAlignment::top_left)
                     .value("Top", TextAlignment::top)
                     .value("TopRight", TextAlignment::top_right)
                     .value("Left", TextAlignment::left)
                     .value("Center", TextAlignment::center)
                     .value("Right", TextAlignment::right)
                     .value("BottomLeft", TextAlignment::bottom_left)
                     .value("Bottom", TextAlignment::bottom)
                     .value("BottomRight", TextAlignment::bottom_right));

struct Text {
  String text = "Text";
  Asset<"font"> font;
  double size = 24;
  Color color{1, 1, 1, 1};
  TextAlignment alignment = TextAlignment::like_anchor;
  bool bold = false;
  bool wraps = false;
  double outline = 0;
  Color outline_color{0, 0, 0, 1};

  [[nodiscard]] std::string fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};

MAGNETAR_DECLARE(
    component<Text>("Text", "Shows text on the screen. A Widget says where.")
        .field<&Text::text>("text", "It may have several lines.")
        .field<&Text::font>("font", "A TrueType or OpenType file, or none for the built-in font.")
        .field<&Text::size>("size", "Of the font, in the screen's units.")
        .field<&Text::color>("color", "Of the letters.")
        .field<&Text::alignment>("alignment", "Where it lies in its widget.")
        .field<&Text::bold>("bold", "Whether the letters are thick.")
        .field<&Text::wraps>("wraps", "Whether lines are broken to fit the widget's width.")
        .field<&Text::outline>("outline", "The width of a rim round the letters.")
        .field<&Text::outline_color>("outline_color", "Of that rim.")
        .checked<&Text::fault>()
        .synced<&Text::push, &Text::withdraw>());

}  // namespace magnetar::ui
