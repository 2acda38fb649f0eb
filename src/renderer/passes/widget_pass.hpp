#pragma once

#include <optional>

#include "renderer/gpu/records.hpp"
#include "renderer/gpu/residents.hpp"
#include "renderer/gpu/stream.hpp"
#include "typeset/typesetter.hpp"

namespace magnetar::renderer {

// Draws the widgets' quads in sRGB. Boxes and text share a call, and only a texture starts another.
class WidgetPass {
 public:
  using Layer = frame::Widget::Layer;

  // `scale` is the pixels in a unit of the frame's screen.
  void prepare(Commands& commands, Residents& residents, const frame::Frame& frame, float scale,
               float moment);
  [[nodiscard]] bool has(Layer layer) const { return !runs_of(layer).empty(); }
  // Into a pass that is confined to an area of this size.
  void draw(Pass& pass, Layer layer, Size size) const;

 private:
  struct Run {
    Binding picture;  // or null, for the atlas
    std::uint32_t first;
    std::uint32_t count;
  };

  [[nodiscard]] const std::vector<Run>& runs_of(Layer layer) const {
    return layer == Layer::background ? background_ : foreground_;
  }
  void refresh_atlas(Commands& commands, Residents& residents, const typeset::Atlas& atlas);
  void add(std::vector<Run>& runs, const typeset::Quad& quad, Binding picture);

  std::optional<typeset::Typesetter> typesetter_;  // made for the first widget
  Canvas atlas_image_;
  Binding atlas_{};
  std::optional<std::uint64_t> atlas_version_;
  std::vector<QuadRecord> records_;
  std::vector<Run> background_;
  std::vector<Run> foreground_;
  Stream stream_;
};

}  // namespace magnetar::renderer
