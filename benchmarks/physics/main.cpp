// Prints, as JSON, what a whole tick of 1,000 colliding bodies with handlers costs beside Jolt
// alone.
//
// All three run the very same simulation, a few steps each in turn. Each stretch counts with its
// best time of all rounds, so a busy machine harms the ratios little.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "jolt_alone.hpp"
#include "magnetar/game.hpp"
#include "magnetar/libraries/physics.hpp"
#include "magnetar/libraries/standard.hpp"
#include "mixer.hpp"

namespace magnetar::measure {
namespace {

constexpr int rounds = 4;
constexpr int settling_steps = 90;
constexpr int stretches = 24;
constexpr int stretch_steps = 5;
constexpr double timed_steps = stretches * stretch_steps;

class MixerGame {
 public:
  MixerGame(const std::string& project, std::size_t workers)
      : game_(Game::load(
            BENCH_FOLDER "/" + project,
            {.libraries = {libraries::standard(), libraries::physics()}, .workers = workers})) {
    if (game_ == nullptr) throw std::runtime_error("the project does not load");
    World& world = game_->world();
    for (const Piece& piece : mixer()) {
      const bool is_pebble = piece.rigid && piece.rigid->motion == physics::BodyMotion::dynamic;
      const Entity entity = is_pebble ? world.spawn({asset_id("Pebble")}).value() : world.create();
      if (is_pebble) pebbles_.push_back(entity);
      world.set_world_transform(entity, {piece.position});
      *world.add<physics::Collider>(entity) = piece.collider;
      if (piece.rigid) *world.add<physics::RigidBody>(entity) = *piece.rigid;
    }
    game_->start();
  }

  void tick() { game_->tick(); }

  [[nodiscard]] Vec3 last_position() const {
    if (game_->had_errors()) throw std::runtime_error("the game failed");
    return game_->world().world_transform(pebbles_.back()).position;
  }

  [[nodiscard]] double events() const {
    std::int64_t sum = 0;
    for (const Entity pebble : pebbles_)
      sum += game_->world().read<std::int64_t>(pebble, "Pebble.events").value();
    return static_cast<double>(sum);
  }

 private:
  std::unique_ptr<Game> game_;
  std::vector<Entity> pebbles_;
};

class BestTimes {
 public:
  explicit BestTimes(clockid_t clock) : clock_(clock) { best_.fill(1e18); }

  void time(int stretch, auto& runner) {
    const double start = now();
    for (int step = 0; step < stretch_steps; ++step) runner.tick();
    best_[stretch] = std::min(best_[stretch], now() - start);
  }
  [[nodiscard]] double milliseconds_a_step() const {
    return std::reduce(best_.begin(), best_.end()) / timed_steps;
  }

 private:
  [[nodiscard]] double now() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
  }

  clockid_t clock_;
  std::array<double, stretches> best_{};
};

struct Costs {
  double jolt, game, stay_game;  // in milliseconds a step
  double events, stay_events;    // handled in a tick
};

Costs costs_with(std::size_t workers) {
  const clockid_t clock = workers == 0 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
  BestTimes jolt_times(clock);
  BestTimes game_times(clock);
  BestTimes stay_times(clock);
  double events = 0;
  double stay_events = 0;
  for (int round = 0; round < rounds; ++round) {
    JoltAlone jolt(workers);
    MixerGame game("enter_exit", workers);
    MixerGame stay_game("stay", workers);
    for (int step = 0; step < settling_steps; ++step) {
      jolt.tick();
      game.tick();
      stay_game.tick();
    }
    events = -game.events();
    stay_events = -stay_game.events();
    for (int stretch = 0; stretch < stretches; ++stretch) {
      jolt_times.time(stretch, jolt);
      game_times.time(stretch, game);
      stay_times.time(stretch, stay_game);
    }
    events += game.events();
    stay_events += stay_game.events();
    if (game.last_position() != jolt.last_position() ||
        stay_game.last_position() != jolt.last_position()) {
      throw std::runtime_error("the games and Jolt alone did not run the same simulation");
    }
  }
  return {jolt_times.milliseconds_a_step(), game_times.milliseconds_a_step(),
          stay_times.milliseconds_a_step(), events / timed_steps, stay_events / timed_steps};
}

void print(std::string_view prefix, const Costs& costs) {
  fmt::println(R"( "{0}_ratio": {1:.3f}, "{0}_stay_ratio": {2:.3f},)", prefix,
               costs.game / costs.jolt, costs.stay_game / costs.jolt);
  fmt::println(R"( "{0}_jolt_ms": {1:.3f}, "{0}_ms": {2:.3f}, "{0}_stay_ms": {3:.3f},)", prefix,
               costs.jolt, costs.game, costs.stay_game);
}

}  // namespace
}  // namespace magnetar::measure

int main() {
  using namespace magnetar::measure;
  const std::size_t workers = std::clamp(std::thread::hardware_concurrency(), 2U, 4U) - 1;
  const Costs alone = costs_with(0);
  const Costs helped = costs_with(workers);
  fmt::println(R"({{"physics_workers": {},)", workers);
  print("physics", helped);
  print("physics_one_thread", alone);
  fmt::println(R"( "physics_events_per_tick": {:.0f}, "physics_stay_events_per_tick": {:.0f}}})",
               helped.events, helped.stay_events);
}
