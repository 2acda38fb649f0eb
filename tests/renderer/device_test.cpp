#include <SDL3/SDL_events.h>
#include <SDL3/SDL_hints.h>
#include <malloc.h>

#include "renderer/driver.hpp"
#include "renderer/quality.hpp"
#include "renderer/studio.hpp"
#include "support/allocation_count.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using RendererDevice = Studio;

// Sets a variable of the environment, or unsets it, for a while.
class Variable {
 public:
  Variable(const char* name, const char* value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    set(value);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { set(old_ ? old_->c_str() : nullptr); }

 private:
  void set(const char* value) const { value ? setenv(name_, value, 1) : unsetenv(name_); }

  const char* name_;
  std::optional<std::string> old_;
};

TEST(RendererFit, IsAsLargeAsFitsAndCentred) {
  const renderer::Viewport wide = renderer::fit({1280, 720}, {1000, 360});
  EXPECT_EQ(wide.corner, (Vec2{180, 0}));
  EXPECT_EQ(wide.scale, 0.5F);
  const renderer::Viewport tall = renderer::fit({100, 50}, {300, 251});
  EXPECT_EQ(tall.corner, (Vec2{0, 50}));
  EXPECT_EQ(tall.scale, 3);
  EXPECT_EQ(renderer::fit({100, 50}, {}).scale, 1) << "so that a mouse position can be divided";
}

TEST(RendererQuality, InSoftwareTheScenesPixelsFollowTheFrameRate) {
  renderer::SoftwareQuality quality;
  const auto settled = [&](double seconds_per_megapixel) {
    for (int count = 0; count < 300; ++count) {
      const double pause = count % 10 == 0 ? 2 : 0;
      quality.note(quality.get().most_scene_pixels * 1e-6 * seconds_per_megapixel + pause);
    }
    return quality.get().most_scene_pixels;
  };
  EXPECT_EQ(settled(0.03), 1280U * 720);
  EXPECT_EQ(settled(1), 640U * 360);
  EXPECT_EQ(settled(0.001), 1920U * 1080);
  EXPECT_EQ(settled(0.06), 1008U * 567);
}

TEST_F(RendererDevice, AMistakeWouldBeHeardFromTheValidationLayers) {
  const renderer::Device device = renderer::open_device();
  const renderer::Buffer buffer =
      renderer::make_buffer(device.get(), SDL_GPU_BUFFERUSAGE_VERTEX, 64);
  const renderer::Transfer transfer = renderer::make_transfer(device.get(), 4096);
  SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device.get());
  SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands);
  const SDL_GPUTransferBufferLocation from{transfer.get(), 0};
  const SDL_GPUBufferRegion too_much{buffer.get(), 0, 4096};
  EXPECT_EQ(take_output(), "");
  SDL_UploadToGPUBuffer(pass, &from, &too_much, false);
  SDL_EndGPUCopyPass(pass);
  SDL_CancelGPUCommandBuffer(commands);
  EXPECT_THAT(take_output(), HasSubstr("VUID-vkCmdCopyBuffer"));
}

TEST_F(RendererDevice, TheDriverIsChosenOrItsLackExplained) {
  const bool is_software = renderer_->device_name().contains("llvmpipe");
  renderer_.reset();
  {
    const Variable unset("VK_DRIVER_FILES", nullptr);
    std::vector<std::string> lines;
    EXPECT_TRUE(renderer::choose_driver([&](std::string_view line) { lines.emplace_back(line); }));
    EXPECT_THAT(lines, ::testing::SizeIs(is_software ? 1 : 0));
    EXPECT_THAT(lines, ::testing::Each(HasSubstr("no usable GPU, so lavapipe")));
    EXPECT_STREQ(SDL_GetHint(SDL_HINT_VIDEO_DRIVER), "offscreen");
  }
  {
    const Variable elsewhere("VK_LAYER_PATH", "/no/such/folder");
    EXPECT_THAT(renderer::Renderer::create({}).error_or(""), HasSubstr("layers are missing"));
    take_output();
  }
  {
    const Variable wrong("VK_DRIVER_FILES", "/no/such/driver.json");
    EXPECT_THAT(renderer::choose_driver({}).error_or(""),
                HasSubstr("VK_DRIVER_FILES names no usable Vulkan driver: '/no/such/driver.json'"));
    EXPECT_EQ(take_output(), "");
    EXPECT_THAT(renderer::Renderer::create({}).error_or(""), HasSubstr("could not be started"));
    take_output();  // SDL gives its reasons too, as it validates
  }
}

// A driver that compiles a shader again for each draw keeps megabytes of it each time.
TEST_F(RendererDevice, TheDriverKeepsNothingOfEachPicture) {
  look_down({0, 5, 8}, 0.5F);
  frame_.environment = {.bloom = 0.2F};
  add_sun(1, turn({1, 0, 0}, -1)).shadow_distance = 30;
  frame_.lights.push_back({.kind = frame::Light::Kind::point});
  add(add_batch(frame::Primitive::cube), {});
  frame_.particles = {{}};
  frame_.lines = {{.to = {1, 2, 3}}};
  frame_.widgets = {{.size = {9, 9}}};
  const auto heap_after_pictures = [&] {
    for (int count = 0; count < 5; ++count) shoot();
    return ::mallinfo().uordblks;
  };
  const int before = heap_after_pictures();
  EXPECT_LT(heap_after_pictures() - before, 500'000);
}

TEST_F(RendererDevice, AWindowIsDrawnInThroughResizesWithoutAllocating) {
  look_down({0, 5, 8}, 0.5F);
  frame_.environment = {.bloom = 0.2F};
  add_sun(1, turn({1, 0, 0}, -1)).shadow_distance = 30;
  frame_.lights.push_back({.kind = frame::Light::Kind::point});
  add(add_batch(frame::Primitive::cube), {});
  frame_.particles = {{.is_additive = false}, {}};
  frame_.letters = "Score";
  frame_.widgets = {{.is_text = true, .size = {99, 30}, .text = {.length = 5}}};

  // Not every driver can draw in a window that is on no display.
  const Variable able("VK_DRIVER_FILES", MAGNETAR_LAVAPIPE);
  SDL_Window* window =
      SDL_CreateWindow("", width, height, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
  ASSERT_NE(window, nullptr) << SDL_GetError();
  const auto draw = [&](int times) {
    for (int count = 0; count < times; ++count) {
      SDL_PumpEvents();
      ASSERT_TRUE(renderer_->await_window());
      ASSERT_TRUE(renderer_->present(frame_, 0.5F));
    }
  };
  ASSERT_NO_FATAL_FAILURE(make_renderer(window, false));
  // In software, the scene in the largest of these is drawn smaller and stretched.
  for (const auto& [across, down] : {std::pair{1, 1}, {900, 600}, {90, 100}}) {
    SDL_SetWindowSize(window, across, down);
    draw(3);
  }
  EXPECT_EQ(statistics().instances, 1U);
  SDL_HideWindow(window);
  EXPECT_FALSE(renderer_->await_window());
  SDL_ShowWindow(window);

  // The layers allocate, with the same operator.
  const Variable plain("MAGNETAR_VALIDATE_GPU", nullptr);
  ASSERT_NO_FATAL_FAILURE(make_renderer(window));
  draw(3);
  const std::size_t before = allocation_count();
  draw(5);
  EXPECT_EQ(allocation_count(), before);
  renderer_.reset();
  SDL_DestroyWindow(window);
}

}  // namespace
}  // namespace magnetar::testing
