#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "frame/primitives.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::testing {

Quat turn(Vec3 axis, float angle);
frame::Moving<Transform> still(const Transform& place);
int to_srgb(float linear);

// Matches a colour whose channels are each within `slack` of these.
::testing::Matcher<Vec3> looks(float red, float green, float blue, float slack = 0.015F);

// A frame, and a renderer that draws it under the validation layers. A test fails if they, or
// anything else, write a word. The frame starts black and unlit, seen from +Z through an
// orthographic camera that shows x from -8 to 8 and y from -6 to 6, ten pixels to the metre.
class Studio : public ::testing::Test {
 protected:
  static constexpr std::uint32_t width = 160;
  static constexpr std::uint32_t height = 120;

  void SetUp() override;
  void TearDown() override;
  // What has been written since the start, or the last call.
  static std::string take_output();
  void make_renderer(SDL_Window* window = nullptr, bool vsync = true);

  std::uint32_t add_batch(std::shared_ptr<const frame::Mesh> mesh, frame::Batch batch = {});
  std::uint32_t add_batch(frame::Primitive shape, frame::Batch batch = {});
  std::uint32_t add_texture(frame::Texture texture);
  frame::Instance& add(std::uint32_t batch, const Transform& place, Color color = {1, 1, 1, 1});
  // It shines along -Z, unless it is turned.
  frame::Light& add_sun(float intensity, Quat rotation = {});
  // From a height, along -Z and down by `pitch`.
  void look_down(Vec3 from, float pitch);

  void shoot(float moment = 1);
  // Of the last picture: a pixel's sRGB bytes, its linear colour, and that where a point is seen.
  [[nodiscard]] std::array<int, 3> bytes(int x, int y) const;
  [[nodiscard]] Vec3 pixel(int x, int y) const;
  [[nodiscard]] Vec3 seen(Vec3 point) const;
  [[nodiscard]] const renderer::Statistics& statistics() const { return renderer_->statistics(); }

  frame::Frame frame_;
  frame::Texture picture_;
  std::vector<std::string> warnings_;
  std::unique_ptr<renderer::Renderer> renderer_;
};

}  // namespace magnetar::testing

namespace magnetar {
inline void PrintTo(Vec3 v, std::ostream* out) { *out << v.x << ", " << v.y << ", " << v.z; }
}  // namespace magnetar
