#include <fmt/format.h>

#include "magnetar/libraries/assets.hpp"
#include "magnetar/meshes.hpp"
#include "physics/queries.hpp"
#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

// From a height of 0 at x = -4 up to 2 at x = 4, over two triangles.
constexpr const char* ramp = "v -4 0 4\nv 4 2 4\nv 4 2 -4\nv -4 0 -4\nf 1 2 3 4\n";
// A box of one metre, whose origin is at a corner.
constexpr const char* crate = R"(v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
v 0 0 1
v 1 0 1
v 1 1 1
v 0 1 1
f 4 3 2 1
f 5 6 7 8
f 1 2 6 5
f 2 3 7 6
f 3 4 8 7
f 4 1 5 8
)";

std::string collider(const char* shape, const char* model, const char* more = "") {
  return fmt::format(R"("Collider": {{"shape": "{}", "model": "{}"}}{})", shape, model, more);
}

std::array<Vec3, 3> ground_at(float height) {
  return {{{-50, height, -50}, {0, height, 50}, {50, height, -50}}};
}

// The assets come after physics, which must not matter.
class ModelShapes : public ::testing::Test, public PhysicsStage {
 protected:
  ModelShapes() {
    options.libraries.push_back(libraries::assets());
    folder.write("ramp.obj", ramp);
    folder.write("crate.obj", crate);
  }

  [[nodiscard]] Array<physics::RayHit> hits_below(Vec3 origin) const {
    return physics::ray_cast_all({world()}, origin, {0, -1, 0}, 100, {}, Entity::none, false);
  }
};

TEST_F(ModelShapes, AreFoundOnceByQueriesAtTheirEntitysScale) {
  put("ramp", {}, collider("Mesh", "ramp"));
  put("mirrored", {20, 0, 0}, collider("Mesh", "ramp"), R"("scale": [-1, 2, 1])");
  put("hull", {40, 0, 0},
      R"("Collider": {"shape": "ConvexHull", "model": "crate", "offset": [0, 1, 0]})",
      R"("scale": [2, 3, 2])");
  start_game();
  const auto on_diagonal = hits_below({0, 10, 0});
  ASSERT_EQ(on_diagonal.size(), 1);
  EXPECT_THAT(on_diagonal[0].point, is_near({0, 1, 0}));
  EXPECT_THAT(on_diagonal[0].normal, is_near({-1 / std::sqrt(17.F), 4 / std::sqrt(17.F), 0}));
  const auto mirrored = hits_below({22, 10, 1});
  ASSERT_EQ(mirrored.size(), 1);
  EXPECT_THAT(mirrored[0].point, is_near({22, 1, 1}));
  EXPECT_THAT(mirrored[0].normal, is_near({1 / std::sqrt(5.F), 2 / std::sqrt(5.F), 0}));
  ASSERT_EQ(hits_below({41.5, 10, 1.5}).size(), 1);
  EXPECT_THAT(hits_below({41.5, 10, 1.5})[0].point, is_near({41.5, 6, 1.5}));
  EXPECT_TRUE(hits_below({39.5, 10, 1}).empty());
  EXPECT_EQ(physics::overlap_sphere({world()}, {0, 1, 0}, 3, {}, Entity::none, false).size(), 1);
  EXPECT_FALSE(game->had_errors());
}

TEST_F(ModelShapes, HoldUpHullsAndCharacters) {
  put("floor", {-10, -1, -10}, collider("Mesh", "crate"), R"("scale": [20, 1, 20])");
  put("ramp", {0, 0, 0}, collider("Mesh", "ramp"));
  put("crate", {6, 2, 6}, collider("ConvexHull", "crate", R"(, "RigidBody": {})"));
  put("walker", {-6, 0, 1}, R"("CharacterController": {"walk_velocity": [2, 0, 0]})");
  start_game();
  run(240);
  EXPECT_THAT(position("crate"), is_near({6, 0, 6}, slop));
  const Vec3 feet = position("walker");
  EXPECT_GT(feet.x, 1);
  EXPECT_NEAR(feet.y, 1 + feet.x / 4, 0.05);
  EXPECT_EQ(get<CharacterController>("walker").ground, entity("ramp"));
  EXPECT_FALSE(game->had_errors());
}

TEST_F(ModelShapes, FollowAMadeMeshAndGoOnExactlyFromASave) {
  put("ground", {}, R"("Collider": {"shape": "Mesh"})");
  put("crate", {0, 0.2, 0},
      collider("ConvexHull", "crate", R"(, "RigidBody": {"angular_velocity": [1, 0, 2]})"));
  start_game();
  const Asset<"model"> mesh = make_mesh(world(), {ground_at(0)}).value();
  change<Collider>("ground").model = mesh;
  run(25);
  ASSERT_TRUE(game->save(saves.path() / "landing.json"));
  const auto play_on = [&] {
    EXPECT_TRUE(run_until_idle());
    EXPECT_NEAR(position("crate").y, 0, slop);
    EXPECT_TRUE(replace_mesh(world(), mesh, {ground_at(-1)}));
    run(40);
    return game->world_hash();
  };
  const std::uint64_t hash = play_on();
  EXPECT_NEAR(position("crate").y, -1, 0.1);

  ASSERT_TRUE(load_scene());
  ASSERT_TRUE(game->load_save(saves.path() / "landing.json"));
  EXPECT_EQ(play_on(), hash);
  EXPECT_TRUE(free_mesh(world(), mesh));
  run(60);
  EXPECT_LT(position("crate").y, -4);
  EXPECT_FALSE(game->had_errors()) << logged;
}

TEST_F(ModelShapes, ThatCannotBeMadeAreErrors) {
  folder.write("needle.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
  put("moving", {}, collider("Mesh", "ramp", R"(, "RigidBody": {})"));
  put("thin", {}, collider("Mesh", "needle"));
  put("line", {}, collider("ConvexHull", "needle"));
  put("squashed", {}, collider("Mesh", "crate"), R"("scale": [1, 0, 1])");
  start_game();
  EXPECT_THAT(logged, HasSubstr("a Dynamic body cannot have a Mesh collider"));
  EXPECT_THAT(logged,
              ::testing::ContainsRegex("thin[^\n]*model 'needle' is too small or too thin"));
  EXPECT_THAT(logged,
              ::testing::ContainsRegex("line[^\n]*model 'needle' is too small or too thin"));
  EXPECT_THAT(logged, HasSubstr("at a scale of [1, 0, 1]"));
  EXPECT_TRUE(hits_below({0.5, 10, 0.5}).empty());

  options.libraries.pop_back();
  start_game();
  EXPECT_THAT(logged, HasSubstr("needs the subsystem 'assets', which is not running"));
}

}  // namespace
}  // namespace magnetar::testing
