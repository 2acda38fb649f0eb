#pragma once

#include <gmock/gmock.h>

#include <cmath>

#include "assets/assets.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/visuals.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"
#include "visuals/publish.hpp"

namespace magnetar::testing {

// A stage whose game is watched, as a player with a window would.
class Theatre : public Stage {
 public:
  explicit Theatre(Mode mode = every_mode[1]) : Stage(mode) {
    options.libraries.insert(options.libraries.end(), {libraries::assets(), libraries::visuals()});
    options.subsystem_options.emplace_back(visuals::Watched{});
  }

  void begin(std::string_view entities) {
    scene(entities);
    game = start();
    look();
  }
  void look() {
    seen.clear();
    visuals::publish(world(), seen);
  }
  void look_when_loaded() {
    world().require<assets::Assets>().await_all();
    look();
  }
  void watch(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      game->tick();
      look();
    }
  }
  // Of the same game, after as many ticks, with nobody watching.
  std::uint64_t hash_unwatched() {
    Stage other(every_mode[1]);
    other.options.libraries = options.libraries;
    const auto unwatched = Game::load(folder.path() / "Main.scene.json", other.options);
    unwatched->start();
    while (unwatched->world().tick_count() < world().tick_count()) unwatched->tick();
    return unwatched->world_hash();
  }

  [[nodiscard]] World& world() const { return game->world(); }
  template <class T>
  void set(std::string_view entity, std::string_view field, const T& value) const {
    world().write(world().find(entity), field, value).value();
  }

  std::unique_ptr<Game> game;
  frame::Frame seen;
};

inline auto is_at(float x, float y, float z, float tolerance = 1e-4F) {
  using ::testing::FloatNear;
  return ::testing::FieldsAre(FloatNear(x, tolerance), FloatNear(y, tolerance),
                              FloatNear(z, tolerance));
}

}  // namespace magnetar::testing

#define MAGNETAR_THEATRE_ON_EVERY_BACKEND(suite)                        \
  class suite : public ::testing::TestWithParam<Mode>, public Theatre { \
   protected:                                                           \
    suite() : Theatre(GetParam()) {}                                    \
  };                                                                    \
  INSTANTIATE_TEST_SUITE_P(, suite, ::testing::ValuesIn(every_mode),    \
                           [](const auto& test) { return test.param.name; })
