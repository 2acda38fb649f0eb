#pragma once

#include <cstddef>
#include <vector>

#include "engine/game_world.hpp"

namespace magnetar {

// Takes a world through its life: start-up, fixed ticks, and exit.
class TickLoop {
 public:
  // `classes` are all the blueprints that the world may come to hold.
  TickLoop(GameWorld& world, std::span<const TypeInfo* const> classes, double delta_time);

  void start();
  void tick();
  void finish();

  // Whether another tick would run anything.
  [[nodiscard]] bool is_busy() const;

 private:
  struct Ticker {
    Pool* pool;
    std::size_t function;
    std::size_t begun = 0;  // the instances that have had begin_play, which come first in a pool
  };

  void announce(const NodeInfo& event);
  void end_play(GameWorld::Member member);
  void remove_departed();

  GameWorld& world_;
  double delta_time_;
  const NodeInfo& begin_play_;
  const NodeInfo& end_play_;
  std::vector<Ticker> tickers_;
  std::vector<GameWorld::Member> batch_;
};

}  // namespace magnetar
