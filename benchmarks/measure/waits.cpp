#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "magnetar/libraries/standard.hpp"
#include "measure.hpp"

namespace magnetar::measure {
namespace {

constexpr int sleepers = 100'000;

// The entities of measure/waits: one that ticks, and many that do nothing until they are called.
class Dormitory {
 public:
  Dormitory()
      : game_(Game::load(BENCH_FOLDER "/measure/waits", {.libraries = {libraries::standard()}})) {
    if (game_ == nullptr) throw std::runtime_error("the waits project does not load");
    game_->start();
    entities_.reserve(sleepers);
    for (int i = 0; i < sleepers; ++i)
      entities_.push_back(game_->world().spawn({asset_id("Sleeper")}).value());
    game_->tick();
  }

  void send_to_sleep(double seconds) {
    for (const Entity entity : entities_)
      game_->world().call(entity, "Sleeper.Nap", seconds, 7).value();
  }

  double nanoseconds_per_tick(int ticks) {
    const auto start = std::chrono::steady_clock::now();
    for (int tick = 0; tick < ticks; ++tick) game_->tick();
    if (game_->had_errors()) throw std::runtime_error("the waits project failed");
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
               .count() /
           ticks;
  }

 private:
  std::unique_ptr<Game> game_;
  std::vector<Entity> entities_;
};

}  // namespace

WaitCosts wait_costs() {
  Dormitory awake;
  Dormitory asleep;
  const double before = heap_in_use();
  asleep.send_to_sleep(1e9);
  const double bytes = (heap_in_use() - before) / sleepers;

  double without = 1e9;
  double with = 1e9;
  for (int round = 0; round < 20; ++round) {
    without = std::min(without, awake.nanoseconds_per_tick(100'000));
    with = std::min(with, asleep.nanoseconds_per_tick(100'000));
  }
  double resuming = 1e18;
  for (int round = 0; round < 5; ++round) {
    awake.send_to_sleep(0);
    resuming = std::min(resuming, awake.nanoseconds_per_tick(1) / sleepers);
  }
  return {bytes, with / without, resuming};
}

}  // namespace magnetar::measure
