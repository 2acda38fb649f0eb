#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/files.hpp"
#include "core/profiler.hpp"
#include "magnetar/libraries/measured.hpp"
#include "magnetar/libraries/standard.hpp"
#include "measure.hpp"
#include "mirror.hpp"

namespace magnetar::measure {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t movers = 100;

// Each entity overrides a prefab's Transform, a variable, and a reference to another entity.
fs::path write_scene(std::size_t entities) {
  const fs::path folder = fs::path(SCRATCH_FOLDER) / fmt::format("scene-{}", entities);
  fs::create_directories(folder);
  std::string scene = R"({"format": "scene/1", "entities": {)";
  for (std::size_t i = 0; i < entities; ++i) {
    scene += fmt::format(
        R"("crate {0}": {{"prefab": "Crate", "components": {{"Transform": {{"position": [{0}, 0.5, 1]}}, )"
        R"("Loot": {{"gold": {0}, "key": "crate {1}"}}}}}},{2})",
        i, i / 2, '\n');
  }
  write_atomically(folder / "Main.scene.json", scene + "}}").value();
  write_atomically(folder / "Crate.prefab.json",
                   R"({"format": "prefab/1", "components": {"Loot": {}, "Mirrored": {}}})")
      .value();
  write_atomically(
      folder / "Loot.bp.json",
      R"({"format": "blueprint/1", "variables": {"gold": {"type": "int"}, "key": {"type": "entity"}}})")
      .value();
  return folder;
}

std::unique_ptr<Game> start(const fs::path& folder) {
  auto game = Game::load(folder, {.libraries = {libraries::standard(), libraries::measured()}});
  if (game == nullptr) throw std::runtime_error("the scene does not load");
  game->start();
  return game;
}

double nanoseconds_per_tick(Game& game) {
  constexpr std::int64_t ticks = 2000;
  World& world = game.world();
  const std::span moving = world.entities_with<Mirrored>().first(movers);
  world.require<Mirror>().pushes = 0;
  const std::int64_t began = profile_clock();
  for (std::int64_t tick = 0; tick < ticks; ++tick) {
    for (const Entity entity : moving) world.change<Transform>(entity)->position.y += 1;
    game.tick();
  }
  const std::int64_t taken = profile_clock() - began;
  if (world.require<Mirror>().pushes != ticks * std::ssize(moving)) {
    throw std::runtime_error("what was synced is not what moved");
  }
  return static_cast<double>(taken) / ticks;
}

}  // namespace

double scene_milliseconds(std::size_t entities) {
  const fs::path folder = write_scene(entities);
  std::int64_t best = INT64_MAX;
  for (int round = 0; round < 5; ++round) {
    const std::int64_t began = profile_clock();
    const std::unique_ptr<Game> game = start(folder);
    best = std::min(best, profile_clock() - began);
  }
  return static_cast<double>(best) / 1e6;
}

SyncCosts sync_costs() {
  const std::unique_ptr<Game> few = start(write_scene(movers));
  const std::unique_ptr<Game> many = start(write_scene(movers + 100'000));
  SyncCosts best{1e18, 1e18};
  for (int round = 0; round < 20; ++round) {
    best.alone = std::min(best.alone, nanoseconds_per_tick(*few));
    best.among_unchanged = std::min(best.among_unchanged, nanoseconds_per_tick(*many));
  }
  return best;
}

}  // namespace magnetar::measure
