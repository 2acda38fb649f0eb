#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "maths/rotation.hpp"
#include "support/on_every_backend.hpp"
#include "support/seeded.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class Movement : public OnEveryBackend {
 public:
  Movement() { folder.write("magnetar.toml", "tick_rate = 10"); }

  void tick(int ticks) const {
    for (int i = 0; i < ticks; ++i) game->tick();
  }
  [[nodiscard]] Transform place_of(const char* path) const {
    return game->world().world_transform(game->world().find(path));
  }
  [[nodiscard]] Vec3 forward_of(const char* path) const {
    return (maths::Rotation(place_of(path).rotation) * -maths::z_axis).vec3();
  }

  std::unique_ptr<Game> game;
};
INSTANTIATE_TEST_SUITE_P(, Movement, ::testing::ValuesIn(every_mode),
                         [](const auto& test) { return test.param.name; });

auto is_at(double x, double y, double z) {
  const auto near = [](double lane) {
    return ::testing::FloatNear(static_cast<float>(lane), 1e-5F);
  };
  return ::testing::FieldsAre(near(x), near(y), near(z));
}

TEST_P(Movement, ComponentsMoveTurnFollowAndExpire) {
  scene(R"(
    "goal": {"components": {"Transform": {"position": [3, 4, 0]}}},
    "arrow": {"components": {"Velocity": {"linear": [2, 0, 0], "angular": [0, 1.5707963, 0]}, "Lifetime": {"seconds": 1.1}}},
    "cart": {"components": {"Transform": {"scale": [2, 2, 2]}}, "children": {
      "dog": {"components": {"MoveTowards": {"goal": "goal", "speed": 5, "stop_distance": 1}}}}},
    "eye": {"components": {"LookAt": {"goal": "goal"}}},
    "tower": {"components": {"LookAt": {"goal": "goal", "upright": true, "turn_speed": 1}}},
    "camera": {"components": {"FollowCamera": {"goal": "goal", "offset": [0, 0, 10], "half_life": 0.5}}},
    "chaser": {"components": {"FollowCamera": {"goal": "arrow", "offset": [0, 0, 1], "half_life": 0, "turns_with_goal": true}}})");
  game = start();
  EXPECT_THAT(place_of("camera").position, is_at(3, 4, 10));
  tick(5);
  EXPECT_THAT(place_of("cart/dog").position, is_at(1.5, 2, 0));
  EXPECT_THAT(forward_of("eye"), is_at(0.6, 0.8, 0));
  EXPECT_THAT(forward_of("tower"), is_at(std::sin(0.5), 0, -std::cos(0.5)));
  tick(5);
  EXPECT_THAT(place_of("arrow").position, is_at(2, 0, 0));
  EXPECT_THAT(forward_of("arrow"), is_at(-1, 0, 0));
  EXPECT_THAT(place_of("chaser").position, is_at(3, 0, 0));
  EXPECT_THAT(place_of("cart/dog").position, is_at(2.4, 3.2, 0));

  World& world = game->world();
  EXPECT_TRUE(world.is_valid(world.find("arrow")));
  world.change<Transform>(world.find("goal"))->position = {23, 4, 0};
  tick(5);
  EXPECT_FALSE(world.is_valid(world.find("arrow")));
  EXPECT_THAT(place_of("camera").position, is_at(13, 4, 10));
  EXPECT_THAT(forward_of("camera"), is_at(std::numbers::sqrt2 / 2, 0, -std::numbers::sqrt2 / 2));
  EXPECT_EQ(logged, "");
}

TEST_P(Movement, NodesStepWaitTurnAndCoolDown) {
  blueprint("Main", sketch(R"(
    begin_play
    > step: step_towards; destination = [0, 0, 3]; speed = 10
    > print $step.arrived
    > move_to; destination = [0, 0, 3]; speed = 2
    > print concat('there@', to_string(tick_count()))
    > print world_position() == make_vec3(0, 0, 3)
    > turn: turn_towards; point = [9, 0, 3]
    > print $turn.facing
    > move_to; destination = [99, 0, 0]; target ~ find_by_name('moth'); lost > sigh
    sigh: print concat('lost@', to_string(tick_count()))
    > stuck: move_to; speed = 0
    on_tick
    > cooldown; name = "fire"; seconds = 0.7; ready > fire; cooling > cheat
    fire: print concat('fire@', to_string(tick_count()))
    cheat: branch; condition ~ tick_count() == 11; true > left
    left: print cooldown_remaining('fire')
    > reset_cooldown; name = "fire")"));
  scene(
      R"("main": {"components": {"Main": {}}}, "moth": {"components": {"Lifetime": {"seconds": 1.3}}})");
  game = start();
  tick(15);
  EXPECT_EQ(printed, lines("false fire@1 fire@8 there@10 true true 0.4 fire@12 lost@14"));
  EXPECT_THAT(forward_of("main"), is_at(1, 0, 0));
  EXPECT_THAT(logged, HasSubstr("node 'stuck': the speed must be above 0"));
}

TEST_P(Movement, FootprintsAreFoundAndPushedApart) {
  blueprint("Main", sketch(R"(
    begin_play
    > destroy; target ~ find_by_name('ghost')
    > each: for_each; array ~ find_in_circle(make_vec3(1, 9, 0), 0.6); body > say; completed > young
    say: print get_name($each.element)
    young: print array_length(find_in_circle(make_vec3(0, 0, 0), 99, string_split('lamb,calf')))
    > push_apart; layers = ["calf"]
    > push_apart; strength = 1
    > wrong: push_apart; strength = 2
    on_tick
    > nowhere: print find_in_circle(make_vec3(0, 0, 0), -1))"));
  scene(R"("main": {"components": {"Main": {}}},
    "calf": {"components": {"Footprint": {"layer": "calf"}}},
    "cow": {"components": {"Footprint": {"mass": 3}, "Transform": {"position": [0.6, 2, 0]}}},
    "ghost": {"components": {"Footprint": {}, "Transform": {"position": [0.5, 0, 0]}}},
    "post": {"components": {"Footprint": {"radius": 1, "is_fixed": true}, "Transform": {"position": [9, 0, -0.5]}}},
    "cart": {"components": {"Transform": {"position": [9, 0, 0], "scale": [2, 2, 2]}}, "children": {
      "dog": {"components": {"Footprint": {}, "Transform": {"position": [0, 0, 0.25]}}}}},
    "twin": {"components": {"Footprint": {}, "Transform": {"position": [20, 0, 0]}}},
    "other": {"components": {"Footprint": {}, "Transform": {"position": [20, 0, 0]}}})");
  game = start();
  tick(1);
  EXPECT_EQ(printed, lines("cow calf 1"));
  EXPECT_THAT(place_of("calf").position, is_at(-0.3, 0, 0));
  EXPECT_THAT(place_of("cow").position, is_at(0.7, 2, 0));
  EXPECT_THAT(place_of("post").position, is_at(9, 0, -0.5));
  EXPECT_THAT(place_of("cart/dog").position, is_at(9, 0, 1));
  EXPECT_NEAR(
      length(maths::widen(place_of("twin").position) - maths::widen(place_of("other").position)), 1,
      1e-5);
  EXPECT_THAT(logged, HasSubstr("node 'wrong': the strength must be from 0 to 1"));
  EXPECT_THAT(logged, HasSubstr("the radius must be 0 or more"));
}

TEST_P(Movement, ACrowdIsPushedApartAsIfEveryPairWereTried) {
  blueprint("Main", sketch("begin_play\n> push_apart; strength = 0.25"));
  struct Disc {
    double x, z, radius;
  };
  std::vector<Disc> discs;
  std::string entities = R"("main": {"components": {"Main": {}}})";
  auto random = seeded(6);
  const auto draw = [&](unsigned steps) { return static_cast<double>(random() % steps) / 1024; };
  for (int i = 0; i < 150; ++i) {
    discs.push_back({draw(20480) - 10, draw(20480) - 10, 0.25 + draw(512)});
    entities += fmt::format(
        R"(, "{}": {{"components": {{"Transform": {{"position": [{}, 0, {}]}}, "Footprint": {{"radius": {}}}}}}})",
        i, discs.back().x, discs.back().z, discs.back().radius);
  }
  scene(entities);
  game = start();
  int moved = 0;
  for (std::size_t i = 0; i < discs.size(); ++i) {
    Disc expected = discs[i];
    for (const Disc& other : discs) {
      const double gap = std::hypot(discs[i].x - other.x, discs[i].z - other.z);
      const double overlap = discs[i].radius + other.radius - gap;
      if (gap == 0 || overlap <= 0) continue;
      expected.x += (discs[i].x - other.x) / gap * overlap / 8;
      expected.z += (discs[i].z - other.z) / gap * overlap / 8;
    }
    moved += expected.x != discs[i].x ? 1 : 0;
    EXPECT_THAT(place_of(std::to_string(i).c_str()).position, is_at(expected.x, 0, expected.z));
  }
  EXPECT_GT(moved, 75);
}

TEST_P(Movement, BadValuesAreNamedWithTheirEntity) {
  scene(R"("comet": {"components": {"Velocity": {"linear": ["inf", 0, 0]}}})");
  game = start();
  tick(2);
  EXPECT_THAT(logged, HasSubstr("Main.scene.json: error: entity 'comet': Velocity, in on_tick: the "
                                "velocity holds a NaN"));
  EXPECT_THAT(place_of("comet").position, is_at(0, 0, 0));
  scene(R"("crab": {"components": {"MoveTowards": {"speed": -1}}})");
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(
      logged,
      HasSubstr("entity 'crab': MoveTowards: its speed and stop_distance must be 0 or more"));
  scene(R"("wisp": {"components": {"Footprint": {"mass": 0}}})");
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("entity 'wisp': Footprint: its mass must be from 1e-6 to 1e12"));
}

}  // namespace
}  // namespace magnetar::testing
