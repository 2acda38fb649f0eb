#include "renderer/compositor.hpp"

namespace magnetar::renderer {
namespace {

using Layer = frame::Widget::Layer;

constexpr SDL_GPUTextureFormat display_format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;

Vec2 sane_screen(Vec2 screen) {
  const auto is_sane = [](float side) { return side > 1e-6F && side < vast; };
  return is_sane(screen.x) && is_sane(screen.y) ? screen : frame::Frame{}.screen;
}

std::uint32_t whole_pixels(float length, std::uint32_t limit) {
  return static_cast<std::uint32_t>(within(std::round(length), 1, static_cast<float>(limit)));
}

Size scene_size(Size size, const Quality& quality) {
  const auto width = static_cast<float>(size.width);
  const auto height = static_cast<float>(size.height);
  const float scale = std::sqrt(static_cast<float>(quality.most_scene_pixels) / (width * height));
  return {whole_pixels(width * scale, size.width), whole_pixels(height * scale, size.height)};
}

}  // namespace

Viewport fit(Vec2 screen, Vec2 pixels) {
  screen = sane_screen(screen);
  if (!(pixels.x > 0 && pixels.y > 0)) return {};
  const float scale = std::min(pixels.x / screen.x, pixels.y / screen.y);
  const auto margin = [&](float room, float side) {
    return std::max(std::floor((room - std::round(side * scale)) / 2), 0.F);
  };
  return {{margin(pixels.x, screen.x), margin(pixels.y, screen.y)}, scale};
}

Compositor::Compositor(SDL_GPUDevice* device, std::function<void(std::string_view)> log)
    : residents_(device, std::move(log)), shadows_(device), scene_(device) {}

Statistics Compositor::draw(Commands& commands, const frame::Frame& frame, float moment,
                            Overlay overlay, const Target& target, const Quality& quality) {
  moment = std::isnan(moment) ? 1 : within(moment, 0, 1);
  const Vec2 screen = sane_screen(frame.screen);
  const auto [corner, scale] =
      fit(screen, {static_cast<float>(target.size.width), static_cast<float>(target.size.height)});
  const Size size{whole_pixels(screen.x * scale, target.size.width),
                  whole_pixels(screen.y * scale, target.size.height)};
  const Eye eye(frame.camera, screen.x / screen.y, moment);
  const float exposure = within(finite_or(frame.camera.exposure, 1), 0, 1e6F);
  Surroundings surroundings(frame.environment, eye, exposure);

  residents_.sweep();
  lights_.fill(commands, frame, eye, exposure, moment);
  Cascades cascades(eye, lights_.sun().toward, lights_.sun().shadow_distance, quality);
  list_.build(commands, residents_, {frame, moment, eye, cascades, quality.is_fine});
  widgets_.prepare(commands, residents_, frame, scale, moment);
  overlay_.prepare(commands, overlay, screen);

  const SDL_Rect area{static_cast<int>(corner.x), static_cast<int>(corner.y),
                      static_cast<int>(size.width), static_cast<int>(size.height)};
  const Picture picture{target, area, size, scene_size(size, quality), quality, eye, surroundings};
  std::optional<ToneMapping> tone;
  if (!list_.is_empty()) {
    if (std::ranges::all_of(list_.casters, &std::vector<Draw>::empty)) cascades = {};
    surroundings.add_lights(lights_, cascades, picture.scene_size);
    tone = draw_scene(commands, picture, cascades, within(frame.environment.bloom, 0, 100));
  }
  finish(commands, picture, tone);
  return {.draw_calls = commands.draw_calls(),
          .instances = list_.seen_instances,
          .uploads = residents_.uploads(),
          .resident = residents_.count()};
}

ToneMapping Compositor::draw_scene(Commands& commands, const Picture& picture,
                                   const Cascades& cascades, float bloom) {
  const Binding white = residents_.white(commands);
  const bool has_backdrop = widgets_.has(Layer::background);
  SDL_GPUTexture* const scene =
      scene_.draw(commands, {.list = list_,
                             .lights = lights_,
                             .surroundings = picture.surroundings,
                             .camera = picture.eye.uniform(),
                             .shadows = shadows_.draw(commands, list_, cascades),
                             .white = white,
                             .size = picture.scene_size,
                             .has_sky = !has_backdrop,
                             .is_multisampled = picture.quality.is_fine});

  ToneMapping tone{residents_.sharp(scene), white, white, bloom, has_backdrop};
  if (bloom > 0) {
    tone.glow = residents_.smooth(
        bloom_.draw(commands, residents_, scene, picture.scene_size, picture.quality.bloom_shrink));
  }
  if (has_backdrop) {
    Pass pass(commands, backdrop_.shaped(commands.device(), {picture.size, display_format}),
              display_format, SDL_GPU_LOADOP_DONT_CARE);
    draw_backdrop(pass, picture);
    tone.backdrop = residents_.sharp(backdrop_.get());
    if (picture.scene_size != picture.size) tone.scene = residents_.smooth(scene);
  }
  return tone;
}

void Compositor::draw_backdrop(Pass& pass, const Picture& picture) const {
  pass.use({Program::sky, feature::displayed});
  pass.set_fragment_uniform(0, picture.surroundings);
  pass.fill();
  widgets_.draw(pass, Layer::background, picture.size);
}

// It is much cheaper to stretch a small scene after tone mapping than during it.
void Compositor::stretch(Commands& commands, const Picture& picture, const ToneMapping& tone) {
  const Target& target = picture.target;
  {
    Pass pass(commands, small_.shaped(commands.device(), {picture.scene_size, target.format}),
              target.format, SDL_GPU_LOADOP_DONT_CARE);
    tone.draw(pass);
  }
  const SDL_GPUBlitInfo blit{
      .source = {.texture = small_.get(),
                 .w = picture.scene_size.width,
                 .h = picture.scene_size.height},
      .destination = {.texture = target.image,
                      .x = static_cast<Uint32>(picture.area.x),
                      .y = static_cast<Uint32>(picture.area.y),
                      .w = picture.size.width,
                      .h = picture.size.height},
      .load_op = picture.size == target.size ? SDL_GPU_LOADOP_DONT_CARE : SDL_GPU_LOADOP_CLEAR,
      .clear_color = {0, 0, 0, 1},
      .filter = SDL_GPU_FILTER_LINEAR};
  SDL_BlitGPUTexture(commands.buffer(), &blit);
}

void Compositor::finish(Commands& commands, const Picture& picture,
                        const std::optional<ToneMapping>& tone) {
  const Target& target = picture.target;
  const bool is_stretched = tone && !tone->has_backdrop && picture.scene_size != picture.size;
  SDL_GPULoadOp load =
      picture.size == target.size ? SDL_GPU_LOADOP_DONT_CARE : SDL_GPU_LOADOP_CLEAR;
  if (is_stretched) {
    stretch(commands, picture, *tone);
    load = SDL_GPU_LOADOP_LOAD;
  }
  Pass pass(commands, target.image, target.format, load);
  pass.confine(picture.area);
  if (!tone) {
    draw_backdrop(pass, picture);
  } else if (!is_stretched) {
    tone->draw(pass);
  }
  widgets_.draw(pass, Layer::foreground, picture.size);
  overlay_.draw(pass);
}

}  // namespace magnetar::renderer
