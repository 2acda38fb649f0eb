#include "renderer/passes/widget_pass.hpp"

namespace magnetar::renderer {

void WidgetPass::prepare(Commands& commands, Residents& residents, const frame::Frame& frame,
                         float scale, float moment) {
  records_.clear();
  background_.clear();
  foreground_.clear();
  if (frame.widgets.empty()) return;
  if (!typesetter_) typesetter_.emplace();
  const typeset::Typesetter::Page& page = typesetter_->set(frame, scale, moment);
  refresh_atlas(commands, residents, page.atlas);
  const auto picture_of = [&](const typeset::Quad& quad) {
    return residents.texture(commands, frame.resources, quad.texture, Residents::Use::picture,
                             true);
  };
  for (const typeset::Quad& quad : page.background) add(background_, quad, picture_of(quad));
  for (const typeset::Quad& quad : page.foreground) add(foreground_, quad, picture_of(quad));
  stream_.fill(commands, records_);
}

void WidgetPass::refresh_atlas(Commands& commands, Residents& residents,
                               const typeset::Atlas& atlas) {
  if (atlas.pixels.empty()) {
    atlas_ = residents.white(commands);
    atlas_version_.reset();
  } else if (atlas_version_ != atlas.version) {
    const Size size{atlas.width, atlas.height};
    atlas_ = residents.smooth(atlas_image_.shaped(
        commands.device(), {size, SDL_GPU_TEXTUREFORMAT_R8_UNORM, SDL_GPU_TEXTUREUSAGE_SAMPLER}));
    upload_pixels(commands, atlas_.texture, size, atlas.pixels);
    atlas_version_ = atlas.version;
  }
}

void WidgetPass::add(std::vector<Run>& runs, const typeset::Quad& quad, Binding picture) {
  const Lanes box{quad.corner.x, quad.corner.y, quad.size.x, quad.size.y};
  if (!is_finite(box) || box.z <= 0 || box.w <= 0) return;
  const float half = std::min(box.z, box.w) / 2;
  const bool is_plain = !picture.texture && quad.texture != typeset::glyphs;
  if (runs.empty() || runs.back().picture.texture != picture.texture)
    runs.push_back({picture, static_cast<std::uint32_t>(records_.size()), 0});
  ++runs.back().count;
  records_.push_back(
      {box, is_plain ? all(0) : lanes(quad.uv), within(lanes(quad.color), 0, 1),
       within(lanes(quad.border_color), 0, 1),
       Lanes{within(quad.border, 0, vast), within(quad.corner_radius, 0, half), 0, 0}});
}

void WidgetPass::draw(Pass& pass, Layer layer, Size size) const {
  if (!has(layer)) return;
  pass.set_vertex_uniform(Vec2{static_cast<float>(size.width), static_cast<float>(size.height)});
  pass.bind_vertices(0, stream_.buffer());
  for (const Run& run : runs_of(layer)) {
    const bool has_picture = run.picture.texture != nullptr;
    pass.use({Program::widget, has_picture ? feature::color_map : 0, true});
    pass.bind({has_picture ? run.picture : atlas_});
    pass.draw(4, run.count, run.first);
  }
}

}  // namespace magnetar::renderer
