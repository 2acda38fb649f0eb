#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/game_world.hpp"

namespace magnetar {

// Takes a world through its life: start-up, fixed ticks, and exit.
class TickLoop {
 public:
  // The world's catalogue must hold all the classes that it ever will.
  explicit TickLoop(GameWorld& world);

  void start();
  void tick();
  void finish();
  // Brings the subsystems up to date with the world, and runs no event.
  void sync();

  // As at the end of a tick; but without `end_play`, unless the game has begun.
  void remove_departed(bool has_begun = true);

  // Whether another tick would run anything.
  [[nodiscard]] bool is_busy() const;

 private:
  struct Ticker {
    Pool* pool;
    std::optional<std::size_t> function;  // or else it has a handler in C++
    std::size_t begun = 0;  // the instances that have had begin_play, which come first in a pool
  };

  void announce(const NodeInfo& event);
  void tick_class(const Ticker& ticker);
  void look_for_nans(std::size_t first, std::size_t count);
  void end_play(GameWorld::Member member);
  void erase_batch();
  void change_scene(const Plan& scene);
  void conclude();

  GameWorld& world_;
  const NodeInfo& begin_play_;
  const NodeInfo& on_tick_;
  const NodeInfo& end_play_;
  std::vector<Ticker> tickers_;
  std::vector<GameWorld::Member> batch_;
};

}  // namespace magnetar
