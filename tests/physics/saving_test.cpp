#include <fstream>
#include <sstream>

#include "playground.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_PHYSICS_ON_EVERY_BACKEND(PhysicsSaves);

TEST_P(PhysicsSaves, GoOnExactlyFromAnyTick) {
  constexpr int length = 160;
  put_playground(*this, 40);
  start_game();
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick <= length; ++tick, run(1)) hashes.push_back(game->world_hash());

  start_game();
  const int stride = GetParam().backend == Backend::vm ? 7 : 49;
  for (int tick = 0; tick < length; tick += stride, run(stride))
    ASSERT_TRUE(game->save(saves.path() / fmt::format("{}.json", tick)));

  for (int saved = 0; saved < length; saved += stride) {
    // Into a fresh game, and into one that has been running.
    if (saved % 2 == 0) ASSERT_TRUE(load_scene());
    ASSERT_TRUE(game->load_save(saves.path() / fmt::format("{}.json", saved)));
    for (int tick = saved; tick <= length; ++tick, run(1))
      ASSERT_EQ(game->world_hash(), hashes[tick]) << "saved at " << saved << ", now " << tick;
  }
}

class ChangedSaves : public PhysicsTest {
 protected:
  // A crate asleep in a zone, one that has just been destroyed, and a flap hanging at its limit.
  ChangedSaves() {
    write_witness();
    put_floor(R"("Witness": {"name": "floor"})");
    put("crate", {0, 0.5, 0}, R"("Collider": {}, "RigidBody": {})");
    put("zone", {}, R"("Collider": {"is_trigger": true}, "Witness": {"name": "zone"})");
    put("doomed", {5, 0.5, 0}, "");
    put("flap", {11, 5, 0}, R"("Collider": {"size": [2, 0.1, 1]}, "RigidBody": {},
        "HingeConstraint": {"anchor": [-1, 0, 0], "axis": [0, 0, 1], "has_limits": true,
                            "min_angle": -0.5})");
    put("stone", {0, 4096, 9}, R"("RigidBody": {"gravity_scale": 0})");
    start_game();
    world().add<Collider>(entity("doomed"));
    world().add<RigidBody>(entity("doomed"));
    run(120);
    world().destroy(entity("doomed"));
    run(1);
    EXPECT_TRUE(game->save(saves.path() / "game.json"));
    hash_ = game->world_hash();
    text_ = (std::stringstream() << std::ifstream(saves.path() / "game.json").rdbuf()).str();
    printed.clear();
  }

  void load_changed(std::string_view from, std::string_view to) {
    std::string changed = text_;
    const std::size_t at = changed.find(from);
    ASSERT_NE(at, std::string::npos) << from;
    ASSERT_TRUE(load_scene());
    const auto loaded =
        game->load_save(saves.write("changed.json", changed.replace(at, from.size(), to)));
    ASSERT_TRUE(loaded) << loaded.error();
  }

  void expect_to_go_on() {
    const Vec3 flap = position("flap");
    ASSERT_TRUE(run_until_idle());
    EXPECT_EQ(news(), "floor collision_exit entity 4\n");
    EXPECT_THAT(position("flap"), is_near(flap, 0.01));
    EXPECT_THAT(position("crate"), is_near({0, 0.5, 0}, slop));
  }

  std::string text_;
  std::uint64_t hash_ = 0;
};

TEST_F(ChangedSaves, LoadWithACacheThatIsMissingDamagedOrFromAnotherVersion) {
  for (const auto& [from, to] : {std::pair("\"cache\"", "\"lost\""),
                                 {"\"cache_version\"", "\"lost\""},
                                 {"\"06000000", "\"ff000000"},
                                 {"Jolt 5", "Jolt 4"}}) {
    load_changed(from, to);
    EXPECT_EQ(game->world_hash(), hash_);
    // Only the cache knows that all was asleep.
    run(2);
    EXPECT_TRUE(game->is_busy());
    expect_to_go_on();
  }
  load_changed("save/1", "save/1");
  run(2);
  EXPECT_FALSE(game->is_busy());
}

TEST_F(ChangedSaves, AnEditedComponentWinsOverTheCache) {
  load_changed("4096.0", "77.0");
  change<RigidBody>("stone").velocity.x = 1;
  run(1);
  EXPECT_EQ(position("stone").y, 77);
}

TEST_F(ChangedSaves, LoadIntoAProjectWithOtherSettings) {
  settings("gravity = [0, -1, 0]\nmax_bodies = 5");
  load_changed("save/1", "save/1");
  expect_to_go_on();
  settings("gravity = [0, -1, 0]");
  load_changed("save/1", "save/1");
  change<RigidBody>("stone").gravity_scale = 1;
  run(1);
  EXPECT_NEAR(get<RigidBody>("stone").velocity.y, -tick_length, 1e-4);
}

}  // namespace
}  // namespace magnetar::testing
