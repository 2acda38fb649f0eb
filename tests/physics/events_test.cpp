#include <cmath>

#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_PHYSICS_ON_EVERY_BACKEND(Collisions);

std::string witness(std::string_view name, std::string_view components = {}) {
  return fmt::format(R"("Witness": {{"name": "{}"}}{}{})", name, components.empty() ? "" : ", ",
                     components);
}

constexpr const char* crate = R"("Collider": {}, "RigidBody": {})";
constexpr const char* zone = R"("Collider": {"size": [2, 2, 2], "is_trigger": true})";

TEST_P(Collisions, TellBothSidesWhereAndHowHard) {
  blueprint("Notes", sketch(R"(
    var other entity
    var point vec3
    var normal vec3
    var speed float
    var stays int
    var stay_point vec3
    var stay_normal vec3
    var trigger_stays int
    hit: on_collision_enter
    > set:other $hit.other
    > set:point $hit.point
    > set:normal $hit.normal
    > set:speed $hit.speed
    stay: on_collision_stay
    > set:stays stays + 1
    > set:stay_point $stay.point
    > set:stay_normal $stay.normal
    on_trigger_stay
    > set:trigger_stays trigger_stays + 1)"));
  put_floor(R"("Notes": {})");
  put("ball", {3, 5.5, 4},
      R"("Collider": {"shape": "Sphere"}, "RigidBody": {"damping": 0}, "Notes": {})");
  put("zone", {3, 0, 4}, std::string(zone) + R"(, "Notes": {})");
  put("walker", {9, 5, 9}, R"("CharacterController": {}, "Notes": {})");
  start_game();
  ASSERT_TRUE(run_until_idle());
  const auto note = [&]<class T>(const char* name, const char* variable, T) {
    return world().read<T>(entity(name), fmt::format("Notes.{}", variable)).value();
  };
  EXPECT_EQ(note("ball", "other", Entity()), entity("floor"));
  EXPECT_THAT(note("ball", "point", Vec3()), is_near({3, 0, 4}, 0.1));
  EXPECT_THAT(note("ball", "stay_point", Vec3()), is_near({3, 0, 4}, slop));
  for (const char* name : {"ball", "walker"}) {
    EXPECT_THAT(note(name, "normal", Vec3()), is_near({0, 1, 0}, 1e-3));
    EXPECT_NEAR(note(name, "speed", 0.0), std::sqrt(2 * gravity * 5), 0.3);
  }
  EXPECT_THAT(note("floor", "normal", Vec3()), is_near({0, -1, 0}, 1e-3));
  EXPECT_THAT(note("ball", "stay_normal", Vec3()), is_near({0, 1, 0}));
  EXPECT_THAT(note("floor", "stay_normal", Vec3()), is_near({0, -1, 0}));

  const std::int64_t stays = note("ball", "stays", std::int64_t());
  const std::int64_t trigger_stays = note("zone", "trigger_stays", std::int64_t());
  // It falls asleep after half a second.
  EXPECT_NEAR(static_cast<double>(stays), 30, 3);
  run(7);
  EXPECT_EQ(note("ball", "stays", std::int64_t()), stays);
  EXPECT_EQ(note("zone", "trigger_stays", std::int64_t()), trigger_stays + 7);
  EXPECT_EQ(note("ball", "trigger_stays", std::int64_t()), trigger_stays + 7);
}

TEST_P(Collisions, ComeOldestFirstAndEndOnlyWhenBodiesPartOrGo) {
  write_witness();
  put("a", {9, 0.5, 0}, witness("a", crate));
  put_floor(witness("floor"));
  put("b", {-9, 0.5, 0}, witness("b", crate));
  put("c", {0, 0.5, 0}, crate);
  start_game();
  run(1);
  EXPECT_EQ(news(),
            "a collision_enter entity 2\nfloor collision_enter entity 1\n"
            "floor collision_enter entity 3\nb collision_enter entity 2\n"
            "floor collision_enter entity 4\n");
  ASSERT_TRUE(run_until_idle());
  change<RigidBody>("a").mass = 3;
  change<Collider>("floor").size.x = 90;
  change<RigidBody>("b").velocity.x = 1;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "");

  change<RigidBody>("a").velocity.y = 3;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(),
            "a collision_exit entity 2\nfloor collision_exit entity 1\n"
            "a collision_enter entity 2\nfloor collision_enter entity 1\n");
  world().destroy(entity("a"));
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "floor collision_exit entity 1\n");
  change<RigidBody>("c").motion = physics::BodyMotion::static_;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "floor collision_exit entity 4\n");
  world().remove<Collider>(entity("floor"));
  run(2);
  EXPECT_EQ(news(), "floor collision_exit entity 3\nb collision_exit entity 2\n");
}

TEST_P(Collisions, TriggersNoticeAllThatMovesAndStopNothing) {
  write_witness();
  put("zone", {0, 0.5, 0}, witness("zone", zone));
  put_floor();
  put("lift", {5, 0.6F, 0}, R"("Collider": {}, "RigidBody": {"motion": "Kinematic"})");
  put("walker", {0, 0, 5}, witness("walker", R"("CharacterController": {"layer": "default"})"));
  put("crate", {20, 0.5, 0}, crate);
  put("other zone", {0, 0.5, 0}, zone);
  start_game();
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "walker collision_enter entity 2\n");
  world().destroy(entity("other zone"));

  change<Transform>("lift").position.x = 0;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "zone trigger_enter entity 3\n");
  change<Transform>("lift").position.x = 5;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "zone trigger_exit entity 3\n");

  change<CharacterController>("walker").walk({0, 0, -5});
  run(120);
  change<CharacterController>("walker").walk({});
  EXPECT_NEAR(position("walker").z, -5, 0.01);
  EXPECT_EQ(news(),
            "zone trigger_enter entity 4\nwalker trigger_enter entity 1\n"
            "zone trigger_exit entity 4\nwalker trigger_exit entity 1\n");

  // Over a sleeping body, and away again.
  change<Transform>("zone").position.x = 20;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "zone trigger_enter entity 5\n");
  change<Transform>("zone").position.x = 30;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "zone trigger_exit entity 5\n");
  change<Transform>("crate").position.x = 30;
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "zone trigger_enter entity 5\n");
  world().destroy(entity("crate"));
  ASSERT_TRUE(run_until_idle());
  EXPECT_EQ(news(), "zone trigger_exit entity 5\n");
}

using Triggers = PhysicsTest;

TEST_F(Triggers, ADynamicOneNoticesWallsAndNoneNoticesItsCarrier) {
  write_witness();
  put("wall", {5, 0, 0}, R"("Collider": {})");
  put("shot", {}, witness("shot", R"("Collider": {"is_trigger": true},
      "RigidBody": {"gravity_scale": 0, "velocity": [10, 0, 0]})"));
  put("player", {0, 0, 9}, R"("CharacterController": {})", "",
      fmt::format(R"("reach": {{"components": {{{}}}}})", witness("reach", zone)));
  start_game();
  run(60);
  EXPECT_EQ(news(), "shot trigger_enter entity 1\nshot trigger_exit entity 1\n");
  EXPECT_GT(position("shot").x, 9);
}

TEST_P(Collisions, HandlersMaySpawnDestroyAddAndRemove) {
  asset("Shard", "prefab", R"("components": {"Transform": {"position": [0, 0.6, 0]},
      "Collider": {}, "RigidBody": {}, "Shard": {}})");
  blueprint("Shard", sketch(R"(
    on_collision_enter
    > add:HingeConstraint
    > remove:HingeConstraint
    on_collision_stay
    > remove:Collider
    on_collision_exit
    > destroy)"));
  blueprint("Ground", sketch(R"(
    var enters int
    var exits int
    hit: on_collision_enter
    > set:enters enters + 1
    > branch; condition ~ enters % 2 == 0; true > smash
    smash: destroy; target < hit.other
    on_collision_exit
    > set:exits exits + 1
    > branch; condition ~ exits < 20; true > again
    again: spawn; prefab = "Shard")"));
  put_floor(R"("Ground": {})");
  start_game();
  ASSERT_TRUE(world().spawn({asset_id("Shard")}));
  ASSERT_TRUE(run_until_idle(2000));
  EXPECT_EQ(world().read<std::int64_t>(entity("floor"), "Ground.enters"), 20);
  EXPECT_EQ(world().read<std::int64_t>(entity("floor"), "Ground.exits"), 20);
  EXPECT_EQ(world().entities_with<RigidBody>().size(), 0U);
}

}  // namespace
}  // namespace magnetar::testing
