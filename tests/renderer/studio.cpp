#include "renderer/studio.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include <cmath>
#include <cstdio>

#include "frame/view.hpp"

namespace magnetar::testing {
namespace {

void capture_output() {
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
}

std::string captured_output() {
  return ::testing::internal::GetCapturedStdout() + ::testing::internal::GetCapturedStderr();
}

float to_linear(int byte) {
  const float value = static_cast<float>(byte) / 255;
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

}  // namespace

Quat turn(Vec3 axis, float angle) {
  const float sine = std::sin(angle / 2);
  return {axis.x * sine, axis.y * sine, axis.z * sine, std::cos(angle / 2)};
}

frame::Moving<Transform> still(const Transform& place) { return {place, place}; }

int to_srgb(float linear) {
  const double value =
      linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
  return static_cast<int>(std::lround(value * 255));
}

::testing::Matcher<Vec3> looks(float red, float green, float blue, float slack) {
  using ::testing::Field;
  using ::testing::FloatNear;
  return ::testing::AllOf(Field("red", &Vec3::x, FloatNear(red, slack)),
                          Field("green", &Vec3::y, FloatNear(green, slack)),
                          Field("blue", &Vec3::z, FloatNear(blue, slack)));
}

void Studio::SetUp() {
  frame_.screen = {width, height};
  frame_.camera = {.place = still({.position = {0, 0, 10}}), .height = 12, .far = 100};
  frame_.environment = {.zenith = {}, .horizon = {}, .ground = {}};
  capture_output();
  setenv("MAGNETAR_VALIDATE_GPU", "1", 1);
  ASSERT_EQ(renderer::choose_driver({}).error_or(""), "");
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
  ASSERT_TRUE(SDL_Init(SDL_INIT_VIDEO)) << SDL_GetError();
  make_renderer();
}

void Studio::TearDown() {
  renderer_.reset();
  SDL_Quit();
  const std::string output = captured_output();
  EXPECT_TRUE(output.empty()) << output;
}

std::string Studio::take_output() {
  std::string output = captured_output();
  capture_output();
  return output;
}

void Studio::make_renderer(SDL_Window* window, bool vsync) {
  renderer_.reset();
  auto made = renderer::Renderer::create(
      {window, vsync, [this](std::string_view line) { warnings_.emplace_back(line); }});
  ASSERT_TRUE(made) << made.error();
  renderer_ = std::move(*made);
}

std::uint32_t Studio::add_batch(std::shared_ptr<const frame::Mesh> mesh, frame::Batch batch) {
  batch.mesh = static_cast<std::uint32_t>(frame_.resources.meshes.size());
  frame_.resources.meshes.push_back(std::move(mesh));
  frame_.batches.push_back(batch);
  return static_cast<std::uint32_t>(frame_.batches.size() - 1);
}

std::uint32_t Studio::add_batch(frame::Primitive shape, frame::Batch batch) {
  return add_batch(frame::primitive(shape), batch);
}

std::uint32_t Studio::add_texture(frame::Texture texture) {
  frame_.resources.textures.push_back(std::make_shared<frame::Texture>(std::move(texture)));
  return static_cast<std::uint32_t>(frame_.resources.textures.size() - 1);
}

frame::Instance& Studio::add(std::uint32_t batch, const Transform& place, Color color) {
  return frame_.instances.emplace_back(
      frame::Instance{.place = still(place), .color = color, .roughness = 1, .batch = batch});
}

frame::Light& Studio::add_sun(float intensity, Quat rotation) {
  return frame_.lights.emplace_back(frame::Light{.place = still({.rotation = rotation}),
                                                 .color = {intensity, intensity, intensity}});
}

void Studio::look_down(Vec3 from, float pitch) {
  frame_.camera = {.place = still({from, turn({1, 0, 0}, -pitch)})};
}

void Studio::shoot(float moment) {
  auto picture = renderer_->capture(frame_, moment, width, height);
  ASSERT_TRUE(picture) << picture.error();
  picture_ = std::move(*picture);
}

std::array<int, 3> Studio::bytes(int x, int y) const {
  const std::size_t at = (static_cast<std::size_t>(y) * picture_.width + x) * 4;
  return {picture_.pixels.at(at), picture_.pixels.at(at + 1), picture_.pixels.at(at + 2)};
}

Vec3 Studio::pixel(int x, int y) const {
  const auto [red, green, blue] = bytes(x, y);
  return {to_linear(red), to_linear(green), to_linear(blue)};
}

Vec3 Studio::seen(Vec3 point) const {
  const Vec2 at = frame::View(frame_.camera, frame_.screen).to_screen(point).value();
  EXPECT_TRUE(at.x >= 0 && at.x < width && at.y >= 0 && at.y < height) << "it is out of sight";
  return pixel(static_cast<int>(at.x), static_cast<int>(at.y));
}

}  // namespace magnetar::testing
