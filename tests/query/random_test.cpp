#include <cmath>
#include <set>

#include "engine/game_world.hpp"
#include "query/batch_world.hpp"

namespace magnetar::testing {
namespace {

using batch::Precision;
using batch::Value;

using BatchRandom = BatchWorld;

TEST_F(BatchRandom, IsEvenAndUnrelatedBetweenDrawsLanesAndPrograms) {
  add_rows(20'000);
  const auto mean = [&](const char* text) { return compile(text).mean()->value.as_float(); };
  // Each bound is over four standard errors.
  EXPECT_NEAR(mean("random()"), 0.5, 0.01);
  EXPECT_NEAR(mean("random() < 0.1"), 0.1, 0.01);
  EXPECT_NEAR(mean("random() * random()"), 0.25, 0.01);
  EXPECT_NEAR(mean("t = random(); t * t"), 1.0 / 3, 0.01);
  EXPECT_NEAR(mean("t = random_range(vec3(0, 0, 0), 1); t.x * t.y * t.z"), 0.125, 0.01);
  EXPECT_NEAR(mean("random_range(12, 10)"), 11, 0.02);
  EXPECT_NEAR(mean("random_int(1, 6) == 6"), 1.0 / 6, 0.012);
  EXPECT_NEAR(mean("random_int(-9223372036854775808, 9223372036854775807) < 0"), 0.5, 0.015);
  compile("x = random()").run().value();
  compile("y = random()").run().value();
  EXPECT_NEAR(mean("x * y"), 0.25, 0.01);
  const std::vector<std::int64_t> rolls = collect<std::int64_t>("random_int(2, -1)");
  EXPECT_EQ(std::set(rolls.begin(), rolls.end()), (std::set<std::int64_t>{-1, 0, 1, 2}));
}

TEST_F(BatchRandom, DependsOnSeedTickEntityAndDrawAlone) {
  const std::vector<Entity> entities = add_rows(100);
  for (std::size_t i = 100; i > 0; i -= 2) world().add<Beacon>(entities[i - 1]);
  batch::Program all = compile("random(7)");
  const std::vector<double> drawn = collect<double>(all);
  const std::vector<double> backwards = collect<double>("random(7)", {{"Row", "Beacon"}});
  for (std::size_t i = 0; i < 50; ++i) EXPECT_EQ(backwards[i], drawn[99 - 2 * i]);
  EXPECT_EQ(all.evaluate(entities[41]).value(), Value(drawn[41]));
  EXPECT_EQ(collect<double>("random_range(0, 1, 3 + draw)", rows(), {.inputs = {{"draw", 4}}}),
            drawn);

  batch::Program counted = compile("random()", rows("random() < 2"));
  EXPECT_EQ(counted.draw_count(), 2U);
  EXPECT_EQ(collect<double>(counted), collect<double>(counted));
  counted.set_first_draw(6);
  EXPECT_EQ(collect<double>(counted), drawn);
  counted.set_first_draw(counted.first_draw() + counted.draw_count());
  EXPECT_NE(collect<double>(counted), drawn);

  ++whole(&world()).seed;
  EXPECT_NE(collect<double>(all), drawn);
  --whole(&world()).seed;
  game->tick();
  EXPECT_NE(collect<double>(all), drawn);
}

// Between neighbouring floats, every other draw would round to the end.
TEST_F(BatchRandom, NeverReachesTheEndOfARange) {
  add_rows(500);
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    compile(
        "p = random_range(16777216, 16777218); q = random_range(16777218, 16777216); "
        "Row.heading = random_range(vec3(1, 1, 1), 1.00000012); y = random_range(3, 3)",
        rows(), {.precision = precision})
        .run()
        .value();
    EXPECT_EQ(compile("p == 16777216 and q == 16777218 and Row.heading == 1 and y == 3").count(),
              500U);
  }
  EXPECT_EQ(compile("random_range(1, 1.0000000000000002) == 1").count(), 500U);
  EXPECT_EQ(compile("is_finite(random_range(-1.7e308, 1.7e308))").count(), 500U);
}

}  // namespace
}  // namespace magnetar::testing
