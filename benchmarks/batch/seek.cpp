// Whole ticks of Seek.bp.json on one thread, beside its C++ twin.

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "cases.hpp"
#include "engine/game_world.hpp"
#include "game.hpp"

namespace magnetar::measure {
namespace {

// The usual scene, repeated, once it has run long enough for all its branches to be taken.
bench::SeekScene scene_in_full_swing(std::size_t entities) {
  bench::SeekScene scene;
  for (int tick = 0; tick < 600; ++tick) scene.tick();
  for (std::size_t i = 0; scene.seekers.size() < entities; ++i) {
    scene.seekers.push_back(scene.seekers[i]);
    scene.transforms.push_back(scene.transforms[i]);
  }
  return scene;
}

Race race_seek(std::size_t entities, Backend backend, bool vectorise) {
  const std::unique_ptr<Game> game =
      empty_game({.backend = backend, .vectorise = vectorise, .workers = 0});
  GameWorld& world = whole(&game->world());
  Pool& seekers = world.pool_of(*world.catalogue.types.component("Seek").value());
  if (seekers.stride != sizeof(bench::Seeker))
    throw std::runtime_error("Seek is not laid out as its twin is");
  const auto seeker = [&](std::size_t i) -> auto& {
    return *static_cast<bench::Seeker*>(seekers.at(i));
  };

  bench::SeekScene twin = scene_in_full_swing(entities);
  const auto twins_place = [&](std::size_t i) {
    return std::bit_cast<Vec3>(twin.transforms[i].position);
  };
  for (std::size_t i = 0; i < entities; ++i) {
    world.change<Transform>(world.spawn({asset_id("Seek")}).value())->position = twins_place(i);
    seeker(i) = twin.seekers[i];
  }

  const Race times = race(entities, [&] { game->tick(); }, [&] { twin.tick(); });
  for (std::size_t i = 0; i < entities; ++i) {
    if (seeker(i) != twin.seekers[i] ||
        world.get<Transform>(seekers.entities[i])->position != twins_place(i)) {
      throw std::runtime_error("Seek and its twin do not agree");
    }
  }
  return times;
}

}  // namespace

std::vector<Case> seek_cases() {
  const auto on = [](const char* variant, Backend backend, bool vectorise) {
    return Case{"seek", variant,
                [=](std::size_t entities) { return race_seek(entities, backend, vectorise); }};
  };
  return {on("vm_batch", Backend::vm, true), on("vm_scalar", Backend::vm, false),
          on("native_batch", Backend::native, true), on("native_scalar", Backend::native, false)};
}

}  // namespace magnetar::measure
