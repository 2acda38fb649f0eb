#include "renderer/renderer.hpp"

#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <utility>

#include "renderer/compositor.hpp"
#include "renderer/driver.hpp"

namespace magnetar::renderer {
namespace {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

template <class Work>
auto attempt(const Work& work) -> Renderer::Result<decltype(work())> {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const Failure& failure) {
    return std::unexpected(failure.what());
  }
}

}  // namespace

struct Renderer::Parts {
  explicit Parts(Options options)
      : name(SDL_GetStringProperty(SDL_GetGPUDeviceProperties(device.get()),
                                   SDL_PROP_GPU_DEVICE_NAME_STRING, "unknown")),
        compositor(device.get(), std::move(options.log)) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() {
    SDL_WaitForGPUIdle(device.get());
    if (window) SDL_ReleaseWindowFromGPUDevice(device.get(), window);
  }

  void claim(SDL_Window* wanted, bool vsync) {
    checked(SDL_ClaimWindowForGPUDevice(device.get(), wanted), "draw in the window");
    window = wanted;
    // With a second picture queued behind a slow one, input would be seen that much later.
    if (is_software()) SDL_SetGPUAllowedFramesInFlight(device.get(), 1);
    if (vsync) return;
    for (const auto mode : {SDL_GPU_PRESENTMODE_IMMEDIATE, SDL_GPU_PRESENTMODE_MAILBOX}) {
      if (!SDL_WindowSupportsGPUPresentMode(device.get(), window, mode)) continue;
      checked(SDL_SetGPUSwapchainParameters(device.get(), window, SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                            mode),
              "turn vsync off");
      present_mode = mode;
      return;
    }
  }

  [[nodiscard]] bool is_software() const {
    return name.contains("llvmpipe") || name.contains("SwiftShader");
  }

  // Call it once for each picture.
  Quality window_quality() {
    if (!is_software()) return full_quality;
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> since = now - std::exchange(last_picture, now);
    // An editor's view is drawn only when it changes, and the time between is none of a picture's.
    if (now - last_busy < std::chrono::milliseconds(100)) software.note(since.count());
    return software.get();
  }

  Device device = open_device();
  SDL_Window* window = nullptr;
  SDL_GPUPresentMode present_mode = SDL_GPU_PRESENTMODE_VSYNC;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> presented_size;
  std::string name;
  Pipelines pipelines{device.get()};
  Compositor compositor;
  SoftwareQuality software;
  std::chrono::steady_clock::time_point last_picture;
  std::chrono::steady_clock::time_point last_busy;
  Canvas captured;
  Statistics statistics;
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

Renderer::Result<std::unique_ptr<Renderer>> Renderer::create(Options options) {
  return attempt([&] {
    SDL_Window* const window = options.window;
    const bool vsync = options.vsync;
    auto parts = std::make_unique<Parts>(std::move(options));
    if (window) parts->claim(window, vsync);
    return std::unique_ptr<Renderer>(new Renderer(std::move(parts)));
  });
}

bool Renderer::await_window() {
  constexpr SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
  if (!parts_->window || (SDL_GetWindowFlags(parts_->window) & unseen) != 0) return false;
  // If this fails then so does `present`, which can say why.
  SDL_WaitForGPUSwapchain(parts_->device.get(), parts_->window);
  parts_->last_busy = std::chrono::steady_clock::now();
  return true;
}

// Setting the parameters makes the swapchain anew. If this fails then so does `present`.
void Renderer::follow_window(std::uint32_t width, std::uint32_t height) {
  if (!parts_->presented_size || parts_->presented_size == std::pair(width, height)) return;
  SDL_SetGPUSwapchainParameters(parts_->device.get(), parts_->window,
                                SDL_GPU_SWAPCHAINCOMPOSITION_SDR, parts_->present_mode);
}

Renderer::Result<void> Renderer::present(const frame::Frame& frame, float moment, Overlay overlay) {
  return attempt([&] {
    Parts& parts = *parts_;
    if (!parts.window) throw Failure("This renderer has no window to draw in.");
    const Quality quality = parts.window_quality();
    Commands commands(parts.device.get(), parts.pipelines);
    Compositor::Target target{};
    checked(SDL_WaitAndAcquireGPUSwapchainTexture(commands.buffer(), parts.window, &target.image,
                                                  &target.size.width, &target.size.height),
            "take a picture from the window");
    if (!target.image) return;  // it is minimised, or between sizes
    parts.presented_size = {target.size.width, target.size.height};
    target.format = SDL_GetGPUSwapchainTextureFormat(parts.device.get(), parts.window);
    const double start = thread_seconds();
    parts.statistics = parts.compositor.draw(commands, frame, moment, overlay, target, quality);
    commands.submit();
    parts.last_busy = std::chrono::steady_clock::now();
    parts.statistics.submit_seconds = thread_seconds() - start;
  });
}

Renderer::Result<frame::Texture> Renderer::capture(const frame::Frame& frame, float moment,
                                                   std::uint32_t width, std::uint32_t height,
                                                   Overlay overlay) {
  return attempt([&] {
    if (std::min(width, height) == 0 || std::max(width, height) > frame::largest_texture) {
      throw Failure(fmt::format("A picture cannot be {} by {}: each side has from 1 to {} pixels.",
                                width, height, frame::largest_texture));
    }
    Parts& parts = *parts_;
    SDL_GPUDevice* const device = parts.device.get();
    const ImageShape shape{{width, height}, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM};
    const Compositor::Target target{parts.captured.shaped(device, shape), shape.format, shape.size};
    const std::size_t bytes = std::size_t{4} * width * height;
    const Transfer transfer = make_transfer(device, bytes, SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD);

    const double start = thread_seconds();
    Commands commands(device, parts.pipelines);
    parts.statistics =
        parts.compositor.draw(commands, frame, moment, overlay, target, full_quality);
    const SDL_GPUTextureRegion from{.texture = target.image, .w = width, .h = height, .d = 1};
    const SDL_GPUTextureTransferInfo to{.transfer_buffer = transfer.get()};
    SDL_DownloadFromGPUTexture(commands.copies(), &from, &to);
    commands.submit_and_wait();
    parts.statistics.submit_seconds = thread_seconds() - start;

    const auto* pixels = static_cast<const std::uint8_t*>(
        checked(SDL_MapGPUTransferBuffer(device, transfer.get(), false), "read a picture back"));
    frame::Texture picture{width, height, {pixels, pixels + bytes}};
    SDL_UnmapGPUTransferBuffer(device, transfer.get());
    return picture;
  });
}

const std::string& Renderer::device_name() const { return parts_->name; }
const Statistics& Renderer::statistics() const { return parts_->statistics; }

}  // namespace magnetar::renderer
