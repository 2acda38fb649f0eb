#include "editor/play/projector.hpp"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_video.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <QScopeGuard>

#include "renderer/renderer.hpp"

namespace magnetar::editor {
namespace {

using Result = std::expected<void, std::string>;

SDL_Window* adopt(std::uintptr_t window) {
  const SDL_PropertiesID wishes = SDL_CreateProperties();
  SDL_SetNumberProperty(wishes, SDL_PROP_WINDOW_CREATE_X11_WINDOW_NUMBER,
                        static_cast<Sint64>(window));
  SDL_SetBooleanProperty(wishes, SDL_PROP_WINDOW_CREATE_VULKAN_BOOLEAN, true);
  SDL_Window* adopted = SDL_CreateWindowWithProperties(wishes);
  SDL_DestroyProperties(wishes);
  return adopted;
}

Result draw(renderer::Renderer& renderer, const FrameBox::Shot& shot,
            const Projector::Target& target) {
  if (target.window != 0) {
    // The swapchain follows the window's size through SDL's events.
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
    return renderer.present(*shot.frame, shot.moment).transform([&] { target.drawn({}); });
  }
  const QSize size = target.size().expandedTo({1, 1});
  return renderer.capture(*shot.frame, shot.moment, size.width(), size.height())
      .transform([&](const frame::Texture& picture) {
        target.drawn(
            QImage(picture.pixels.data(), size.width(), size.height(), QImage::Format_RGBX8888)
                .copy());
      });
}

Result project(FrameBox& frames, const Projector::Target& target, const std::stop_token& stop) {
  // A software driver's threads inherit this, and so leave the UI its share.
  ::setpriority(PRIO_PROCESS, static_cast<id_t>(::syscall(SYS_gettid)), 5);
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_EXTERNAL_WINDOW_INPUT, "0", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, target.window != 0 ? "x11" : "offscreen",
                          SDL_HINT_OVERRIDE);
  if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) return std::unexpected(SDL_GetError());
  const auto quits = qScopeGuard(SDL_Quit);
  const auto log = [&](std::string_view line) { target.say(std::string(line)); };
  if (Result chosen = renderer::choose_driver(log); !chosen) return chosen;
  SDL_Window* window = target.window != 0 ? adopt(target.window) : nullptr;
  if (target.window != 0 && window == nullptr) return std::unexpected(SDL_GetError());
  const auto renderer = renderer::Renderer::create({.window = window, .log = log});
  if (!renderer) return std::unexpected(renderer.error());
  while (const std::optional<FrameBox::Shot> shot = frames.take(stop)) {
    if (Result drawn = draw(**renderer, *shot, target); !drawn) return drawn;
  }
  return {};
}

}  // namespace

bool FrameBox::is_wanted() const {
  const std::scoped_lock lock(mutex_);
  return is_wanted_ && !is_fresh_;
}

void FrameBox::put(const frame::Frame& frame, float moment) {
  Shot shot{std::make_shared<const frame::Frame>(frame), moment};
  const std::scoped_lock lock(mutex_);
  std::swap(last_, shot);
  is_fresh_ = true;
  arrival_.notify_all();
}

void FrameBox::repeat() {
  const std::scoped_lock lock(mutex_);
  is_fresh_ = last_.frame != nullptr;
  arrival_.notify_all();
}

std::optional<FrameBox::Shot> FrameBox::take(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  is_wanted_ = true;
  arrival_.wait(lock, stop, [&] { return is_fresh_; });
  is_wanted_ = is_fresh_ = false;
  return stop.stop_requested() ? std::nullopt : std::optional(last_);
}

Projector::Projector(std::shared_ptr<FrameBox> frames, Target target)
    : thread_(
          [frames = std::move(frames), target = std::move(target)](const std::stop_token& stop) {
            if (const Result ended = project(*frames, target, stop); !ended)
              target.say("The game cannot be drawn: " + ended.error());
          }) {}

}  // namespace magnetar::editor
