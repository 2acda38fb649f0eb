#pragma once

#include <string>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}  // namespace magnetar

namespace magnetar::ui {

struct Image {
  Asset<"texture"> texture;
  Color color{1, 1, 1, 1};
  bool keeps_shape = false;
  double corner_radius = 0;
  double border = 0;
  Color border_color{0, 0, 0, 1};
  bool blocks_pointer = true;

  [[nodiscard]] std::string fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};

MAGNETAR_DECLARE(
    component<Image>("Image",
                     "Shows a picture or a plain panel on the screen. A Widget says where.")
        .field<&Image::texture>("texture", "A PNG or JPEG file, or none for a plain panel.")
        .field<&Image::color>("color", "Of the panel. It tints a picture.")
        .field<&Image::keeps_shape>("keeps_shape",
                                    "Whether the picture is fitted into the widget unstretched.")
        .field<&Image::corner_radius>("corner_radius", "How far its corners are rounded.")
        .field<&Image::border>("border", "The width of a line inside its edge.")
        .field<&Image::border_color>("border_color", "Of that line.")
        .field<&Image::blocks_pointer>("blocks_pointer",
                                       "Whether buttons that it covers are out of reach.")
        .checked<&Image::fault>()
        .synced<&Image::push, &Image::withdraw>());

}  // namespace magnetar::ui
