#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "frame/frame.hpp"
#include "frame/overlay.hpp"

struct SDL_Window;

namespace magnetar::renderer {

struct Options {
  // Made with the Vulkan flag, after `choose_driver`. With none, it draws only to memory.
  SDL_Window* window = nullptr;
  bool vsync = true;
  // Given each warning as a line.
  std::function<void(std::string_view)> log;
};

// Of the last picture, but for `uploads`.
struct Statistics {
  std::size_t draw_calls = 0;  // of all passes
  std::size_t instances = 0;   // that the camera may see
  std::size_t uploads = 0;     // of meshes and textures, since the renderer was made
  double submit_seconds = 0;   // of this thread's CPU time, to cull, fill buffers and submit
  std::size_t resident = 0;    // meshes and textures that are on the GPU
};

using Overlay = std::span<const frame::OverlayPoint>;

// Where a frame's screen lies in a window or picture, in pixels: as large as fits, and centred.
struct Viewport {
  Vec2 corner;
  float scale = 1;
};
Viewport fit(Vec2 screen, Vec2 pixels);

// Draws frames with SDL's GPU API. Only one thread at a time may use it. Errors are sentences.
class Renderer {
 public:
  template <class T>
  using Result = std::expected<T, std::string>;

  // SDL's video must have been started.
  static Result<std::unique_ptr<Renderer>> create(Options options);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  // Waits until the window can take another picture. Gives false at once if it is hidden.
  bool await_window();
  // For a window whose events SDL does not get. Some drivers never say that it has been resized.
  void follow_window(std::uint32_t width, std::uint32_t height);
  // `moment` goes from 0, a tick before the frame, to 1.
  Result<void> present(const frame::Frame& frame, float moment, Overlay overlay = {});
  // The same picture, as sRGB pixels.
  Result<frame::Texture> capture(const frame::Frame& frame, float moment, std::uint32_t width,
                                 std::uint32_t height, Overlay overlay = {});

  [[nodiscard]] const std::string& device_name() const;
  [[nodiscard]] const Statistics& statistics() const;

 private:
  struct Parts;
  explicit Renderer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

// Adding a variable may free the environment under another thread that reads it or starts a child.
// This adds all that drawing will set, so a program calls it before it has such threads.
void reserve_variables();

// Call it once before any window is made. If there is no usable GPU it says so, and has Vulkan use
// lavapipe if that is installed.
std::expected<void, std::string> choose_driver(const std::function<void(std::string_view)>& log);

}  // namespace magnetar::renderer
