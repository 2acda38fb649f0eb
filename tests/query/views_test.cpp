#include <cmath>
#include <numeric>

#include "query/batch_world.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using batch::Value;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using BatchViews = BatchWorld;

TEST_F(BatchViews, OfAnyCountWorkAndFollowThePools) {
  batch::Program step = compile("j += 1");
  batch::Program steps = compile("j");
  std::int64_t expected = 0;
  std::size_t count = 0;
  for (const std::size_t more : {0, 1, 30, 1, 1, 222, 2, 3840}) {
    add_rows(more);
    count += more;
    expected += static_cast<std::int64_t>(count);
    EXPECT_EQ(step.run(), count);
    EXPECT_EQ(steps.sum()->value, Value(expected));
    EXPECT_EQ(collect<std::int64_t>(steps).size(), count);
  }
}

TEST_F(BatchViews, ReduceLaneByLaneAndGiveZeroWhenEmpty) {
  add_rows(101);
  const auto totals = [&](const char* text, const char* filter = "") {
    batch::Program program = compile(text, rows(filter));
    return std::vector{program.sum()->value, program.mean()->value, program.min()->value,
                       program.max()->value};
  };
  EXPECT_THAT(totals("i - 10"), ElementsAre(Value(4040), Value(40.0), Value(-10), Value(90)));
  EXPECT_THAT(totals("i * 0.5", "i % 50 == 1"), ElementsAre(26.0, 13.0, 0.5, 25.5));
  EXPECT_THAT(totals("i < 1", "i < 4"), ElementsAre(Value(1), Value(0.25), Value(0), Value(1)));
  EXPECT_THAT(totals("vec2(i, -2 * i)"),
              ElementsAre(Vec2{5050, -10100}, Vec2{50, -100}, Vec2{0, -200}, Vec2{100, 0}));
  EXPECT_THAT(totals("9223372036854775807 - i", "i < 2"),
              ElementsAre(Value(-3), Value(0x1p63), Value(INT64_MAX - 1), Value(INT64_MAX)));
  EXPECT_EQ(totals("wrap_unsigned(i - 1)")[3], Value(UINT64_MAX));
  EXPECT_THAT(totals("x + 1", "i < 0"), ElementsAre(0.0, 0.0, 0.0, 0.0));
  EXPECT_EQ(compile("x", rows("i < 0")).min()->count, 0U);
  for (const Value& total : totals("where(i == 40, nan, i)"))
    EXPECT_TRUE(std::isnan(total.as_float()));
  EXPECT_EQ(compile("i > 90", rows("i % 2 == 0")).count(), 5U);
}

TEST_F(BatchViews, JoinPoolsThatAreShuffledAndPartlyOverlap) {
  std::vector<Entity> entities = add_rows(3001);
  std::mt19937_64 random = seeded(2);
  std::ranges::shuffle(entities, random);
  std::vector<Entity> expected;
  for (const Entity entity : entities) {
    const std::int64_t number = row(entity).i;
    if (number % 5 != 0) world().add<Beacon>(entity)->power = static_cast<double>(number);
    if (number % 7 == 0) world().add<Frozen>(entity);
    if (number % 11 == 0) world().destroy(entity);
    if (number % 13 == 0) world().remove<Beacon>(entity);
    if (number % 5 != 0 && number % 7 != 0 && number % 11 != 0 && number % 13 != 0 &&
        number % 3 != 0)
      expected.push_back(entity);
  }
  for (int i = 0; i < 50; ++i) world().add<Beacon>(world().create());
  std::vector<Entity> found;
  world().take_changes<Beacon>(found);

  const batch::View view{{"Row", "b = Beacon"}, {"Frozen"}, "Row.i % 3 != 0"};
  EXPECT_EQ(compile("Row.x = b.power + Row.i; Beacon.power = -1", view).run(), expected.size());
  for (const Entity entity : entities) {
    const Row& r = row(entity);
    ASSERT_EQ(r.x, std::ranges::contains(expected, entity) ? 2 * r.i : 0) << r.i;
  }
  std::ranges::sort(expected);
  world().take_changes<Beacon>(found);
  std::ranges::sort(found);
  EXPECT_EQ(found, expected) << "only what was written is marked";
  compile("Row.y = b.power", view).run().value();
  world().take_changes<Beacon>(found);
  EXPECT_THAT(found, ElementsAre());

  batch::Program numbers = compile("Row.i", view);
  for (int tick = 0; tick < 2; ++tick, game->tick()) {
    numbers.entities(found).value();
    const std::vector<std::int64_t> values = collect<std::int64_t>(numbers);
    ASSERT_EQ(values.size(), found.size());
    for (std::size_t i = 0; i < found.size(); ++i) ASSERT_EQ(values[i], row(found[i]).i);
    std::ranges::sort(found);
    EXPECT_EQ(found, expected);
  }
}

TEST_F(BatchViews, WorkOnOneEntityAlone) {
  const std::vector<Entity> entities = add_rows(70);
  world().destroy(entities[9]);
  batch::Program twice =
      compile("vec2(i, 2 * i)", rows("i != 5"), {.precision = batch::Precision::f32});
  batch::Program mark = compile("j = 1", rows("i != 5"));
  EXPECT_EQ(twice.evaluate(entities[40]).value(), Value(Vec2{40, 80}));
  EXPECT_EQ(mark.run_on(entities[40]), true);
  for (const Entity outsider :
       {entities[5], entities[9], world().create(), Entity::none, Entity{UINT64_MAX}}) {
    EXPECT_EQ(twice.evaluate(outsider).value(), std::nullopt);
    EXPECT_EQ(mark.run_on(outsider), false);
  }
  EXPECT_THAT(collect<std::int64_t>("i", rows("j == 1")), ElementsAre(40));
  EXPECT_EQ(twice.count(), 68U);
}

TEST_F(BatchViews, TakeInHeirsAndKnowThemForTheSameInstance) {
  asset("Stats", "struct", R"("fields": {"name": "string", "armour": "int"})");
  blueprint("Big Enemy", R"("variables": {"top speed": "float", "生命": "int", "stats": "Stats",
                                         "secret": {"type": "int", "private": true}})");
  blueprint("Boss", R"("extends": "Big Enemy", "variables": {"rage": "int"})");
  blueprint("Minion", R"("extends": "Big Enemy")");
  scene(R"("plain": {"components": {"Big Enemy": {"生命": 1}}},
           "boss": {"components": {"Boss": {"生命": 2, "stats": {"armour": 5}}}},
           "minion": {"components": {"Minion": {"生命": 3}}})");
  EXPECT_EQ(
      compile("`Big Enemy`.`top speed` = e.生命 + e.stats.armour", {{"e = `Big Enemy`"}}).run(),
      3U);
  EXPECT_THAT(collect<double>("`Big Enemy`.`top speed`", {{"Big Enemy"}, {"Minion"}}),
              ElementsAre(1, 7));
  for (const batch::View& view :
       {batch::View{{"e = `Big Enemy`", "Boss", "b = Boss"}}, {{"b = Boss", "e = `Big Enemy`"}}}) {
    EXPECT_EQ(compile("b.生命 = 10; e.生命 += 1; Boss.rage = b.生命", view).run(), 1U);
    EXPECT_EQ(world().read<std::int64_t>(world().find("boss"), "Boss.rage"), 11);
  }
  EXPECT_THAT(error_in("1", {{"Boss", "Big Enemy", "Minion"}}),
              HasSubstr("entry 2, column 1: Big Enemy could be the entity's Boss or its Minion"));
  EXPECT_EQ(compile("Boss.secret = 6", {{"Boss"}}).run(), 1U);
  EXPECT_EQ(world().read<std::int64_t>(world().find("boss"), "Boss.secret"), 6);
}

TEST_F(BatchViews, GiveTheSameOnAnyNumberOfThreads) {
  std::vector<Entity> entities = add_rows(25'013);
  std::mt19937_64 random = seeded(4);
  std::ranges::shuffle(entities, random);
  for (const Entity entity : std::span(entities).first(21'000)) world().add<Beacon>(entity);
  const batch::View view{{"Row", "Beacon"}, {}, "random(1) < 0.9"};
  const auto outcome = [&](std::size_t threads) {
    use_threads(threads);
    compile("Beacon.power = 0", {{"Beacon"}}).run().value();
    compile("Beacon.power += sin(Row.i) * exp(random_range(-20, 20))", view).run().value();
    batch::Program power = compile("Beacon.power", view);
    return std::tuple(power.sum()->value, power.max()->value, *power.count(),
                      collect<double>(power), game->world_hash());
  };
  const auto alone = outcome(1);
  const std::vector<double>& values = std::get<3>(alone);
  EXPECT_NEAR(std::get<0>(alone).as_float(), std::accumulate(values.begin(), values.end(), 0.0),
              0.1);
  EXPECT_EQ(std::get<1>(alone).as_float(), std::ranges::max(values));
  EXPECT_NEAR(static_cast<double>(values.size()), 18'900, 200);
  EXPECT_TRUE(outcome(2) == alone);
  EXPECT_TRUE(outcome(5) == alone);
}

TEST_F(BatchViews, StayGoodAcrossALoad) {
  add_rows(40);
  batch::Program total = compile("i + random()");
  const Value before = total.sum()->value;
  game->save(saves.path() / "game.json").value();
  add_rows(40);
  game->tick();
  EXPECT_EQ(total.count(), 80U);
  game->load_save(saves.path() / "game.json").value();
  EXPECT_EQ(total.sum()->value, before);
}

}  // namespace
}  // namespace magnetar::testing
