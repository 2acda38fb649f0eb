#include "editor/play/projector.hpp"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_video.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <future>

#include "magnetar/profile.hpp"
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

Result start_video(const Projector::Target& first) {
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_EXTERNAL_WINDOW_INPUT, "0", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, first.window != 0 ? "x11" : "offscreen",
                          SDL_HINT_OVERRIDE);
  if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) return std::unexpected(SDL_GetError());
  return renderer::choose_driver([&](std::string_view line) { first.say(std::string(line)); });
}

Result draw(renderer::Renderer& renderer, const FrameBox::Shot& shot,
            const Projector::Target& target) {
  const ProfileScope scope("draw", "editor");
  const QSize size = target.size().expandedTo({1, 1});
  if (target.window != 0) {
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
    renderer.follow_window(size.width(), size.height());
    return renderer.present(*shot.frame, shot.moment, shot.overlay).transform([&] {
      target.drawn({});
    });
  }
  return renderer.capture(*shot.frame, shot.moment, size.width(), size.height(), shot.overlay)
      .transform([&](const frame::Texture& picture) {
        target.drawn(
            QImage(picture.pixels.data(), size.width(), size.height(), QImage::Format_RGBX8888)
                .copy());
      });
}

// It rises whenever the drawing thread has something new to do.
std::atomic<std::uint32_t> calls;

void call() {
  ++calls;
  calls.notify_all();
}

}  // namespace

bool FrameBox::is_wanted() const {
  const std::scoped_lock lock(mutex_);
  return is_wanted_;
}

void FrameBox::put(Shot shot) {
  const std::scoped_lock lock(mutex_);
  std::swap(last_, shot);
  is_fresh_ = true;
  is_wanted_ = false;
  call();
}

void FrameBox::repeat() {
  const std::scoped_lock lock(mutex_);
  is_fresh_ = last_.frame != nullptr;
  call();
}

std::optional<FrameBox::Shot> FrameBox::take() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_fresh_, false)) return last_;
  is_wanted_ = true;
  return std::nullopt;
}

FrameBox::Shot FrameBox::peek() {
  const std::scoped_lock lock(mutex_);
  is_wanted_ = true;
  return last_;
}

struct Projector::Seat {
  Result open() {
    if (target.window != 0) window = adopt(target.window);
    if (target.window != 0 && window == nullptr) return std::unexpected(SDL_GetError());
    return renderer::Renderer::create(
               {.window = window,
                .log = [this](std::string_view line) { target.say(std::string(line)); }})
        .transform([&](std::unique_ptr<renderer::Renderer> made) { renderer = std::move(made); });
  }

  void close() {
    renderer.reset();
    if (window != nullptr) SDL_DestroyWindow(std::exchange(window, nullptr));
  }

  std::shared_ptr<FrameBox> frames;
  Target target;
  std::atomic<bool> is_leaving = false;
  std::promise<void> left;
  SDL_Window* window = nullptr;
  std::unique_ptr<renderer::Renderer> renderer;
  bool has_failed = false;
};

class Projector::Booth {
 public:
  Booth() = default;
  Booth(const Booth&) = delete;
  Booth& operator=(const Booth&) = delete;
  ~Booth() {
    thread_.request_stop();
    call();
  }

  void add(std::shared_ptr<Seat> seat) {
    const std::scoped_lock lock(mutex_);
    arrivals_.push_back(std::move(seat));
    call();
  }

 private:
  void run(const std::stop_token& stop) {
    // A software driver's threads inherit this, and so leave the UI its share.
    ::setpriority(PRIO_PROCESS, static_cast<id_t>(::syscall(SYS_gettid)), 5);
    std::vector<std::shared_ptr<Seat>> seats;
    for (std::uint32_t seen = calls; !stop.stop_requested(); seen = calls) {
      std::unique_lock lock(mutex_);
      seats.append_range(std::exchange(arrivals_, {}));
      lock.unlock();
      std::erase_if(seats, [](const std::shared_ptr<Seat>& seat) {
        if (!seat->is_leaving) return false;
        seat->close();
        seat->left.set_value();
        return true;
      });
      bool has_drawn = false;
      for (const std::shared_ptr<Seat>& seat : seats) has_drawn |= serve(*seat);
      if (!has_drawn) calls.wait(seen);
    }
    SDL_Quit();
  }

  // Gives whether there was anything to do.
  bool serve(Seat& seat) {
    if (seat.has_failed || seat.is_leaving) return false;
    if (!video_) video_ = start_video(seat.target);
    Result done = *video_;
    if (done && seat.renderer == nullptr) done = seat.open();
    if (done) {
      const std::optional<FrameBox::Shot> shot = seat.frames->take();
      if (!shot) return false;
      done = draw(*seat.renderer, *shot, seat.target);
    }
    seat.has_failed = !done;
    if (!done) seat.target.say("The view cannot be drawn: " + done.error());
    return true;
  }

  std::mutex mutex_;
  std::vector<std::shared_ptr<Seat>> arrivals_;
  std::optional<Result> video_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

Projector::Projector(std::shared_ptr<FrameBox> frames, Target target)
    : seat_(std::make_shared<Seat>(std::move(frames), std::move(target))) {
  static std::weak_ptr<Booth> shared;
  booth_ = shared.lock();
  if (booth_ == nullptr) shared = booth_ = std::make_shared<Booth>();
  booth_->add(seat_);
}

Projector::~Projector() {
  const std::future<void> left = seat_->left.get_future();
  seat_->is_leaving = true;
  call();
  left.wait();
}

}  // namespace magnetar::editor
