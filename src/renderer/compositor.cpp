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
                            const Target& target, const Quality& quality) {
  moment = std::isnan(moment) ? 1 : within(moment, 0, 1);
  const Vec2 screen = sane_screen(frame.screen);
  const auto [corner, scale] =
      fit(screen, {static_cast<float>(target.size.width), static_cast<float>(target.size.height)});
  const Size size{whole_pixels(screen.x * scale, target.size.width),
                  whole_pixels(screen.y * scale, target.size.height)};
  const Eye eye(frame.camera, screen.x / screen.y, moment);
  const float exposure = within(finite_or(frame.camera.exposure, 1), 0, 1e6F);
  const Surroundings surroundings(frame.environment, eye, exposure);

  residents_.sweep();
  lights_.fill(commands, frame, eye, exposure, moment);
  const Cascades cascades(eye, lights_.sun().toward, lights_.sun().shadow_distance, quality);
  list_.build(commands, residents_, {frame, moment, eye, cascades, quality.is_fine});
  widgets_.prepare(commands, residents_, frame, scale, moment);

  std::optional<Layers> layers;
  if (!list_.is_empty())
    layers = draw_layers(commands, frame, eye, cascades, surroundings, size, quality);

  Pass pass(commands, target.image, target.format,
            size == target.size ? SDL_GPU_LOADOP_DONT_CARE : SDL_GPU_LOADOP_CLEAR);
  pass.confine({static_cast<int>(corner.x), static_cast<int>(corner.y),
                static_cast<int>(size.width), static_cast<int>(size.height)});
  if (layers) {
    pass.use({Program::tone, layers->features});
    pass.bind({layers->scene, layers->glow, layers->backdrop});
    pass.set_fragment_uniform(0, layers->bloom);
    pass.fill();
  } else {
    draw_backdrop(pass, surroundings, size);
  }
  widgets_.draw(pass, Layer::foreground, size);
  return {.draw_calls = commands.draw_calls(),
          .instances = list_.seen_instances,
          .uploads = residents_.uploads(),
          .resident = residents_.count()};
}

Compositor::Layers Compositor::draw_layers(Commands& commands, const frame::Frame& frame,
                                           const Eye& eye, Cascades cascades,
                                           Surroundings surroundings, Size size,
                                           const Quality& quality) {
  const Size drawn = scene_size(size, quality);
  const Binding white = residents_.white(commands);
  const bool has_backdrop = widgets_.has(Layer::background);
  if (std::ranges::all_of(list_.casters, &std::vector<Draw>::empty)) cascades = {};
  surroundings.add_lights(lights_, cascades, drawn);
  SDL_GPUTexture* const scene =
      scene_.draw(commands, {.list = list_,
                             .lights = lights_,
                             .surroundings = surroundings,
                             .camera = eye.uniform(),
                             .shadows = shadows_.draw(commands, list_, cascades),
                             .white = white,
                             .size = drawn,
                             .has_sky = !has_backdrop,
                             .is_multisampled = quality.is_fine});

  Layers layers{.scene = drawn == size ? residents_.sharp(scene) : residents_.smooth(scene),
                .glow = white,
                .backdrop = white,
                .bloom = within(frame.environment.bloom, 0, 100)};
  if (layers.bloom > 0) {
    layers.glow =
        residents_.smooth(bloom_.draw(commands, residents_, scene, drawn, quality.bloom_shrink));
    layers.features |= feature::bloom;
  }
  if (has_backdrop) {
    Pass pass(commands, backdrop_.shaped(commands.device(), {size, display_format}), display_format,
              SDL_GPU_LOADOP_DONT_CARE);
    draw_backdrop(pass, surroundings, size);
    layers.backdrop = residents_.sharp(backdrop_.get());
    layers.features |= feature::backdrop;
  }
  return layers;
}

void Compositor::draw_backdrop(Pass& pass, const Surroundings& surroundings, Size size) const {
  pass.use({Program::sky, feature::displayed});
  pass.set_fragment_uniform(0, surroundings);
  pass.fill();
  widgets_.draw(pass, Layer::background, size);
}

}  // namespace magnetar::renderer
