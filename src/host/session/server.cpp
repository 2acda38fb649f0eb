#include "host/session/server.hpp"

#include <algorithm>

#include "core/large_thread.hpp"
#include "engine/pacer.hpp"
#include "host/session/session.hpp"

namespace magnetar::host {
namespace {

using Clock = live::GameEnd::Clock;
using namespace std::chrono_literals;

// How often a game that stands still looks for finished builds, and for what a frame waits for.
constexpr Clock::duration busy_wait = 5ms;
constexpr Clock::duration picture_wait = 30ms;
// Steps run faster than anyone can watch.
constexpr Clock::duration shortest_frame = 4ms;

// Keeps time for a session, and is its link.
class Server {
 public:
  Server(const std::filesystem::path& path, GameOptions options, live::GameEnd& link,
         const ServerHooks& hooks)
      : link_(link),
        hooks_(hooks),
        session_(path, std::move(options),
                 {[&link](const live::Report& report) { link.send(report); },
                  [this] { return await_order(); }, [this](Game&) { is_picture_stale_ = true; }},
                 hooks) {}

  bool run() {
    link_.guard_this_thread(
        [](const void* session) { return static_cast<const Session*>(session)->whereabouts(); },
        &session_);
    while (!session_.has_ended()) {
      show();
      const bool has_work = session_.tend();
      const bool was_playing = session_.is_playing();
      if (std::optional<live::Order> order = link_.receive(has_work ? Clock::now() : next_turn()))
        session_.obey(std::move(*order));
      if (!was_playing) pacer_.restart(Clock::now());
      if (session_.steps_left() > 0) {
        session_.tick();
      } else if (const auto now = Clock::now();
                 session_.is_playing() && now >= pacer_.due(tick_length())) {
        pacer_.begin_tick(now, tick_length());
        session_.tick();
      }
    }
    return !session_.had_errors();
  }

 private:
  [[nodiscard]] double tick_length() const {
    const Game& game = *session_.game();
    return game.delta_time() / (hooks_.time_scale * game.time_scale());
  }

  [[nodiscard]] Clock::time_point next_turn() const {
    const Clock::time_point now = Clock::now();
    if (session_.steps_left() > 0) return now;
    const Clock::time_point latest = now + (session_.is_building() ? busy_wait
                                            : is_picture_changing_ ? picture_wait
                                                                   : 1s);
    return session_.is_playing() ? std::min(latest, pacer_.due(tick_length())) : latest;
  }

  void show() {
    if (!hooks_.describe || session_.game() == nullptr) return;
    const Clock::duration age = Clock::now() - shown_at_;
    if (is_picture_stale_ ? session_.steps_left() > 0 && age < shortest_frame
                          : !is_picture_changing_ || session_.is_playing() || age < picture_wait) {
      return;
    }
    frame_.clear();
    is_picture_changing_ = hooks_.describe(*session_.game(), frame_);
    link_.publish(frame_, session_.is_playing() ? tick_length() : 0);
    is_picture_stale_ = false;
    shown_at_ = Clock::now();
  }

  // The time at a breakpoint is not made up for.
  live::Order await_order() {
    while (true) {
      std::optional<live::Order> order = link_.receive(Clock::now() + 1s);
      pacer_.restart(Clock::now());
      if (order) return std::move(*order);
    }
  }

  live::GameEnd& link_;
  const ServerHooks& hooks_;
  Pacer pacer_;
  frame::Frame frame_;
  Clock::time_point shown_at_;
  bool is_picture_stale_ = false;
  bool is_picture_changing_ = false;
  Session session_;
};

}  // namespace

// An exception that gets this far ends the process, and is reported as any crash is.
bool serve(const std::filesystem::path& path, GameOptions options, live::GameEnd& link,
           const ServerHooks& hooks) {
  bool succeeded = false;
  LargeThread([&] {
    Server server(path, std::move(options), link, hooks);
    succeeded = server.run();
    link.guard_this_thread([](const void*) { return live::Whereabouts(); }, nullptr);
  }).join();
  return succeeded;
}

}  // namespace magnetar::host
