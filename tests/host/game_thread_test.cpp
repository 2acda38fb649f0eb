#include "game/game_thread.hpp"

#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

// At this rate no tick comes by the clock, unless time is scaled.
class OnItsThread : public ::testing::Test, public Stage {
 public:
  OnItsThread() : Stage(every_mode[1]) {
    folder.write("magnetar.toml", "tick_rate = 0.001");
    blueprint("Main",
              sketch("on_tick\n> branch; condition ~ tick_count() == 20; true > end\nend: quit"));
    game = load();
    game->start();
  }

  static std::int64_t ticks_of(GameThread& thread) {
    std::promise<std::int64_t> ticks;
    thread.post([&](Game& own) { ticks.set_value(own.world().tick_count()); });
    return ticks.get_future().get();
  }

  std::unique_ptr<Game> game;
};

TEST_F(OnItsThread, IsPausedSteppedAndResumed) {
  GameThread thread(*game, {.keeps_time = false, .starts_paused = true});
  EXPECT_EQ(ticks_of(thread), 0);
  thread.step();
  EXPECT_EQ(ticks_of(thread), 1);
  std::vector<std::int64_t> seen;
  thread.post([&](Game&) {
    for (int i = 0; i < 2; ++i) {
      thread.post([&](Game& own) { seen.push_back(own.world().tick_count()); });
      thread.step(2);
    }
  });
  ticks_of(thread);

  EXPECT_EQ(ticks_of(thread), 5);
  EXPECT_THAT(seen, ::testing::ElementsAre(1, 3));
  thread.set_paused(false);
  thread.join();
  EXPECT_EQ(game->world().tick_count(), 20);
}

TEST_F(OnItsThread, WaitsForTheClockUntilTimeIsScaled) {
  GameThread thread(*game, {});
  EXPECT_EQ(ticks_of(thread), 0);
  EXPECT_THROW(thread.set_time_scale(0), std::invalid_argument);
  const auto before = std::chrono::steady_clock::now();
  thread.step(2);
  thread.set_time_scale(1e6);
  thread.set_paused(false);
  thread.join();
  EXPECT_EQ(game->world().tick_count(), 20);
  EXPECT_GE(std::chrono::steady_clock::now() - before, std::chrono::milliseconds(18))
      << "never early";
  EXPECT_EQ(game->delta_time(), 1000);
}

TEST_F(OnItsThread, StopsInTheMiddleOfAWaitAndHandsOnAnException) {
  {
    const GameThread dropped(*game, {});
  }
  EXPECT_EQ(game->world().tick_count(), 0);
  GameThread thread(*game, {});
  thread.post([](Game&) { throw std::runtime_error("no"); });
  EXPECT_THROW(thread.join(), std::runtime_error);
}

}  // namespace
}  // namespace magnetar::testing
