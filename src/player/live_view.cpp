#include "player/live_view.hpp"

#include <thread>

#include "input/input.hpp"
#include "magnetar/profile.hpp"
#include "player/describe.hpp"
#include "player/frame_exchange.hpp"

namespace magnetar::player {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds rest_when_hidden{10};

// What the two threads share.
struct Link {
  FrameExchange frames;
  Guarded<std::shared_ptr<input::InputQueue>> queue;  // a restarted subsystem has a new one
  Guarded<std::shared_ptr<const Guarded<assets::Progress>>> progress;  // likewise
};

void publish(Game& game, double time_scale, Link& link) {
  const ProfileScope scope("publish");
  describe_now(game, link.frames.begin());
  link.frames.publish(Clock::now(),
                      FrameExchange::Seconds(game.delta_time() / (time_scale * game.time_scale())));
  if (const auto* input = game.world().subsystem<input::Input>())
    link.queue.change([&](auto& queue) { queue = input->queue(); });
  if (auto* assets = game.world().subsystem<assets::Assets>()) {
    std::ignore = assets->progress();  // which brings it up to date
    link.progress.change([&](auto& progress) { progress = assets->shared_progress(); });
  }
}

// The bar is added on this thread, since the game's may be waiting for the very file.
Screen::Result draw(const FrameExchange::Showing& showing, const Link& link, Screen& screen) {
  const auto shared = link.progress.get();
  const assets::Progress progress = shared != nullptr ? shared->get() : assets::Progress();
  // What is only read from the cache is there too soon to be worth a flicker.
  if (progress.file.empty()) return screen.present(*showing.frame, showing.moment);
  frame::Frame with_bar = *showing.frame;
  add_progress_bar(progress, with_bar);
  return screen.present(with_bar, showing.moment);
}

void note_size(const Window& window, EngineContext& context) {
  const WindowInfo info = window.info();
  context.windows.change([&](std::vector<WindowInfo>& all) {
    for (WindowInfo& known : all) {
      if (known.id == info.id) known = info;
    }
  });
}

}  // namespace

Screen::Result show_live(Game& game, GameThreadOptions options, Screen& screen) {
  Window& window = *screen.window();
  Link link;
  EngineContext& context = game.context();
  options.goes_on = [&link, goes_on = std::move(options.goes_on),
                     scale = options.time_scale](Game& ticked) {
    publish(ticked, scale, link);
    return !goes_on || goes_on(ticked);
  };
  GameThread thread(game, std::move(options));

  Screen::Result drawn;
  while (drawn && !thread.has_ended() && window.pump(link.queue.get().get())) {
    if (window.take_resize()) note_size(window, context);
    // The frame is chosen after the wait, so that it is the newest.
    const bool can_draw = screen.renderer()->await_window();
    const FrameExchange::Showing showing = link.frames.take(Clock::now());
    if (can_draw && showing.frame != nullptr) {
      drawn = draw(showing, link, screen);
    } else {
      std::this_thread::sleep_for(rest_when_hidden);
    }
  }
  thread.stop();
  thread.join();
  return drawn;
}

}  // namespace magnetar::player
