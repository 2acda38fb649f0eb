#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "frame/frame.hpp"

namespace magnetar::typeset {

// For `Quad::texture`: the typesetter's atlas.
inline constexpr std::uint32_t glyphs = frame::none - 1;

// In pixels from the picture's top left. Colours are linear, with straight alpha.
struct Quad {
  Vec2 corner;
  Vec2 size;
  Vec4 uv{0, 0, 1, 1};  // left, top, right, bottom
  Color color;
  Color border_color;
  float border = 0;  // inside its edge
  float corner_radius = 0;
  std::uint32_t texture = frame::none;  // or one of the frame's, or `glyphs`
};

// How much of each pixel the glyphs cover, as one byte.
struct Atlas {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::span<const std::uint8_t> pixels;
  std::uint64_t version = 0;  // rises with each change
};

// Turns a frame's widgets into quads. Text is shaped and rasterised at the size at which it is
// seen.
class Typesetter {
 public:
  // In the order in which they are drawn. It is good until the next call.
  struct Page {
    std::vector<Quad> background;
    std::vector<Quad> foreground;
    Atlas atlas;
  };

  Typesetter();
  Typesetter(const Typesetter&) = delete;
  Typesetter& operator=(const Typesetter&) = delete;
  ~Typesetter();

  // `scale` is the pixels in a unit of the frame's screen.
  const Page& set(const frame::Frame& frame, float scale, float moment);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace magnetar::typeset
