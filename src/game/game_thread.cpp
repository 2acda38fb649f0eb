#include "game/game_thread.hpp"

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stdexcept>

#include <utility>

#include "core/large_thread.hpp"
#include "engine/pacer.hpp"

namespace magnetar {

class GameThread::Loop {
 public:
  // Ticks to step, or else an action.
  struct Errand {
    std::int64_t steps = 0;
    std::function<void(Game&)> action;
  };
  // What other threads ask for.
  struct Orders {
    bool is_paused = false;
    bool must_stop = false;

    double time_scale = 1;
    std::deque<Errand> errands;
  };

  Loop(Game& game, GameThreadOptions options)
      : game_(game),
        options_(std::move(options)),
        orders_{.is_paused = options_.starts_paused, .time_scale = checked(options_.time_scale)},
        thread_([this] {
          ::pthread_setname_np(::pthread_self(), "game");
          run();
          has_ended_ = true;
        }) {}

  static double checked(double scale) {
    if (!(scale > 0)) throw std::invalid_argument("a time scale must be above 0");
    return scale;
  }

  template <class Change>
  void order(Change change) {
    {
      const std::scoped_lock lock(mutex_);
      change(orders_);
    }
    has_orders_.notify_one();
  }

  [[nodiscard]] bool has_ended() const { return has_ended_; }

  void join() {
    thread_.join();
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  }

 private:
  static Pacer::Time now() { return std::chrono::steady_clock::now(); }

  void run() try {
    pacer_.restart(now());
    while (!game_.wants_to_quit() && (!options_.goes_on || options_.goes_on(game_)) &&
           await_turn()) {
      game_.tick();
    }
  } catch (...) {
    error_ = std::current_exception();
  }

  // Gives whether to tick.
  bool await_turn() {
    std::unique_lock lock(mutex_);
    while (!orders_.must_stop) {
      if (!orders_.errands.empty() && orders_.errands.front().steps > 0) {
        if (--orders_.errands.front().steps == 0) orders_.errands.pop_front();
        pacer_.restart(now());
        return true;
      }
      if (!orders_.errands.empty()) {
        const std::function<void(Game&)> action = std::move(orders_.errands.front().action);
        orders_.errands.pop_front();
        lock.unlock();
        action(game_);
        if (game_.wants_to_quit()) return false;
        lock.lock();
      } else if (orders_.is_paused) {
        has_orders_.wait(lock);
        pacer_.restart(now());
      } else if (!options_.keeps_time || await_clock(lock)) {
        return true;
      }
    }
    return false;
  }

  // Gives false if it had to wait, since orders may have come meanwhile.
  bool await_clock(std::unique_lock<std::mutex>& lock) {
    const double seconds = game_.delta_time() / (orders_.time_scale * game_.time_scale());
    if (const Pacer::Time time = now(); time >= pacer_.due(seconds)) {
      pacer_.begin_tick(time, seconds);
      return true;
    }
    has_orders_.wait_until(lock, pacer_.due(seconds));
    return false;
  }

  Game& game_;
  GameThreadOptions options_;
  Pacer pacer_;
  std::exception_ptr error_;
  std::atomic<bool> has_ended_ = false;
  std::mutex mutex_;
  std::condition_variable has_orders_;
  Orders orders_;
  LargeThread thread_;  // last, so that it starts last and ends first
};

GameThread::GameThread(Game& game, GameThreadOptions options)
    : loop_(std::make_unique<Loop>(game, std::move(options))) {}

GameThread::~GameThread() { stop(); }

void GameThread::set_paused(bool paused) {
  loop_->order([&](Loop::Orders& orders) { orders.is_paused = paused; });
}

void GameThread::step(std::int64_t ticks) {
  loop_->order([&](Loop::Orders& orders) {
    orders.is_paused = true;
    if (ticks > 0) orders.errands.push_back({ticks});
  });
}

void GameThread::set_time_scale(double scale) {
  loop_->order([&](Loop::Orders& orders) { orders.time_scale = Loop::checked(scale); });
}

void GameThread::post(std::function<void(Game&)> action) {
  loop_->order([&](Loop::Orders& orders) { orders.errands.push_back({0, std::move(action)}); });
}

void GameThread::stop() {
  loop_->order([](Loop::Orders& orders) { orders.must_stop = true; });
}

bool GameThread::has_ended() const { return loop_->has_ended(); }
void GameThread::join() { loop_->join(); }

}  // namespace magnetar
