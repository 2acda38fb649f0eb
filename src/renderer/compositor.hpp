#pragma once

#include "renderer/passes/bloom_pass.hpp"
#include "renderer/passes/overlay_pass.hpp"
#include "renderer/passes/scene_pass.hpp"
#include "renderer/passes/shadow_pass.hpp"
#include "renderer/passes/tone_pass.hpp"
#include "renderer/passes/widget_pass.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::renderer {

// Runs the passes that a frame needs, and lays their pictures on each other:
//
//   shadows -> scene -> bloom -+-> tone mapping -> foreground widgets -> overlay
//   sky, background widgets ---+
//
// With no background widgets the sky is part of the scene, and with no scene all is one pass.
class Compositor {
 public:
  // It holds sRGB values in a format that does not convert them.
  struct Target {
    SDL_GPUTexture* image;
    SDL_GPUTextureFormat format;
    Size size;
  };

  Compositor(SDL_GPUDevice* device, std::function<void(std::string_view)> log);

  // Gives all but the time.
  Statistics draw(Commands& commands, const frame::Frame& frame, float moment, Overlay overlay,
                  const Target& target, const Quality& quality);

 private:
  struct Picture {
    const Target& target;
    SDL_Rect area;  // between the black bars
    Size size;      // the area's
    Size scene_size;
    const Quality& quality;
    const Eye& eye;
    const Surroundings& surroundings;
  };

  ToneMapping draw_scene(Commands& commands, const Picture& picture, const Cascades& cascades,
                         float bloom);
  void draw_backdrop(Pass& pass, const Picture& picture) const;
  void stretch(Commands& commands, const Picture& picture, const ToneMapping& tone);
  void finish(Commands& commands, const Picture& picture, const std::optional<ToneMapping>& tone);

  Residents residents_;
  LightBins lights_;
  DrawList list_;
  ShadowPass shadows_;
  ScenePass scene_;
  BloomPass bloom_;
  WidgetPass widgets_;
  OverlayPass overlay_;
  Canvas backdrop_;
  Canvas small_;
};

}  // namespace magnetar::renderer
