#include "maths/vec4d.hpp"
#include "visuals/theatre.hpp"

namespace magnetar::testing {
namespace {

using maths::widen;
using ::testing::HasSubstr;
using ::testing::SizeIs;

MAGNETAR_THEATRE_ON_EVERY_BACKEND(EffectNodes);
class Particles : public ::testing::Test, public Theatre {};

TEST_F(Particles, FlyFallAndFadeWithNoFramesBetween) {
  begin(R"("a": {"components": {"Transform": {"position": [1, 0, 0], "rotation": [0, 1, 0, 1]},
    "ParticleEmitter": {"rate": 0, "start_burst": 1, "lifetime": 2, "variation": 0, "spread": 0,
      "direction": [0, 0, -5], "speed": 4, "gravity": [0, -10, 0], "start_size": 1, "end_size": 5,
      "start_color": [1, 0, 0, 1], "end_color": [0, 0, 1, 0], "additive": false}}},
    "b": {"components": {"ParticleEmitter": {"rate": 0, "start_burst": 1, "variation": 0,
      "spread": 0, "speed": 6, "drag": 2}}})");
  for (int tick = 0; tick < 30; ++tick) game->tick();
  look();
  ASSERT_THAT(seen.particles, SizeIs(2));
  const frame::Particle& thrown = seen.particles[0];
  EXPECT_THAT(thrown.position.now, is_at(-1, -1.25, 0));
  EXPECT_NEAR(thrown.size, 2, 1e-4);
  EXPECT_NEAR(thrown.color.b, 0.25, 1e-4);
  EXPECT_NEAR(thrown.color.a, 0.75, 1e-4);
  EXPECT_FALSE(thrown.is_additive);
  EXPECT_THAT(seen.particles[1].position.now, is_at(0, 3 * (1 - std::exp(-1.0F)), 0, 1e-3F));
  watch();
  EXPECT_THAT(seen.particles[0].position.before, is_at(-1, -1.25, 0));
  watch(90);
  EXPECT_THAT(seen.particles, SizeIs(0));
}

TEST_F(Particles, StreamWithinTheirConeRepeatablyAndFreezeInAPause) {
  const char* fountain = R"("a": {"components": {"Visibility": {},
      "ParticleEmitter": {"rate": 100, "lifetime": 9, "spread": 0.5}}})";
  begin(fountain);
  watch(60);
  ASSERT_THAT(seen.particles, SizeIs(100));
  double widest = 0;
  for (const frame::Particle& particle : seen.particles) {
    widest = std::max(widest, angle_between(widen(particle.position.now), {.y = 1}));
  }
  EXPECT_NEAR(widest, 0.475, 0.025);
  EXPECT_EQ(game->world_hash(), hash_unwatched());
  const Vec3 reached = seen.particles[7].position.now;

  world().set_paused(true);
  watch(3);
  ASSERT_THAT(seen.particles, SizeIs(100));
  EXPECT_EQ(seen.particles[7].position.before, reached);
  EXPECT_EQ(seen.particles[7].position.now, reached);
  world().set_paused(false);
  set("a", "Visibility.visible", false);
  watch(3);
  EXPECT_THAT(seen.particles, SizeIs(100));

  begin(fountain);
  watch(60);
  EXPECT_EQ(seen.particles.at(7).position.now, reached);
}

TEST_F(Particles, AreCappedAndClearedByALoadOrANewScene) {
  blueprint("Main", sketch(R"(
    event:leave
    > load_scene; scene = "Main")"));
  begin(R"("a": {"components": {"Main": {}, "ParticleEmitter": {"rate": 0, "start_burst": 5}}})");
  const auto saved = saves.path() / "start.json";
  game->save(saved).value();
  set("a", "ParticleEmitter.rate", 1e9);
  watch(2);
  EXPECT_THAT(seen.particles, SizeIs(50'000));
  game->load_save(saved).value();
  watch();
  EXPECT_THAT(seen.particles, SizeIs(0));

  // The new scene's own burst stays, whether or not a frame came before it.
  for (const bool looks : {true, false}) {
    set("a", "ParticleEmitter.rate", 600.0);
    world().call(world().find("a"), "Main.leave").value();
    game->tick();
    if (looks) look();
    EXPECT_THAT(seen.particles, SizeIs(looks ? 0 : 5));
    watch();
    EXPECT_THAT(seen.particles, SizeIs(5));
  }
}

TEST_P(EffectNodes, BurstsOutliveTheirMakers) {
  blueprint("Main", sketch(R"(
    begin_play
    > call:ParticleEmitter.burst; count = 2; target ~ find_by_name('bomb')
    > call:ParticleEmitter.burst_at; count = 3; position = [0, 9, 0]; target ~ find_by_name('bomb')
    > burst_particles; position = [0, 0, 7]; count = 4; color = [0, 1, 0, 1]; speed = 0
    > destroy; target ~ find_by_name('bomb')
    > burst_particles; count = -1
    > destroy)"));
  begin(R"("main": {"components": {"Main": {}}},
           "bomb": {"components": {"Transform": {"position": [5, 0, 0]},
                                   "ParticleEmitter": {"speed": 0}}})");
  watch(5);
  ASSERT_THAT(seen.particles, SizeIs(9));
  EXPECT_EQ(seen.particles[1].position.now, Vec3(5, 0, 0));
  EXPECT_EQ(seen.particles[4].position.now, Vec3(0, 9, 0));
  EXPECT_EQ(seen.particles[8].position.now, Vec3(0, 0, 7));
  EXPECT_EQ(seen.particles[8].color.g, 1);
  EXPECT_THAT(logged, HasSubstr("'count' must not be negative"));
  EXPECT_EQ(game->world_hash(), hash_unwatched());
}

TEST_P(EffectNodes, LinesLastATickOrSomeSeconds) {
  blueprint("Main", sketch(R"(
    begin_play
    > delay; seconds = 0.01
    > draw_line; from = [1, 2, 3]; to = [4, 5, 6]; color = [1, 0, 0, 1]; seconds = 0.05
    > draw_arrow; to = [0, 0, -1]
    > draw_box; center = [10, 0, 0]; size = [2, 4, 6]; rotation = [0, 1, 0, 1]
    > draw_sphere; center = [0, 5, 0]; radius = 2
    > draw_line; seconds = -1)"));
  begin(R"("main": {"components": {"Main": {}}})");
  watch();
  ASSERT_THAT(seen.lines, SizeIs(1 + 5 + 12 + 96));
  const std::span<const frame::Line> drawn = seen.lines;
  EXPECT_THAT(drawn[0], ::testing::FieldsAre(Vec3(1, 2, 3), Vec3(4, 5, 6), Color(1, 0, 0, 1)));
  for (const frame::Line& barb : drawn.subspan(2, 4)) {
    EXPECT_EQ(barb.from, Vec3(0, 0, -1));
    EXPECT_NEAR(barb.to.z, -0.75, 1e-5);
  }
  double edges = 0;
  for (const auto& [from, to, color] : drawn.subspan(6, 12)) {
    edges += length(widen(to) - widen(from));
    EXPECT_THAT(Vec3(std::abs(to.x - 10), std::abs(to.y), std::abs(to.z)), is_at(3, 2, 1));
  }
  EXPECT_NEAR(edges, 48, 1e-4);
  for (const frame::Line& line : drawn.subspan(18)) {
    EXPECT_NEAR(length(widen(line.to) - widen(Vec3(0, 5, 0))), 2, 1e-5);
  }
  EXPECT_THAT(logged, HasSubstr("'seconds' must be from 0"));
  for (const std::size_t left : {1U, 1U, 0U}) {
    watch();
    EXPECT_THAT(seen.lines, SizeIs(left));
  }
}

}  // namespace
}  // namespace magnetar::testing
