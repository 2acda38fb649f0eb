#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>
#include <thread>

#include "core/files.hpp"
#include "engine/game_world.hpp"
#include "support/busy_game.hpp"
#include "support/nodes/sample_types.hpp"
#include "support/paths.hpp"
#include "support/seeded.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Saving);

class SavingOnce : public ::testing::Test, public Stage {
 public:
  SavingOnce() : Stage(every_mode[1]) {}

  std::filesystem::path file = saves.path() / "game.json";
};

TEST_P(Saving, AtAnyTickAndIntoAnyBackEndChangesNothing) {
  constexpr int length = 90;
  write_busy_game(*this);
  const std::filesystem::path file = saves.path() / "game.json";
  std::vector<std::uint64_t> hashes;
  std::unique_ptr<Game> game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  for (game->start(); hashes.size() < length; game->tick()) hashes.push_back(game->world_hash());
  const std::string expected = std::exchange(printed, {});
  for (const char* part :
       {"chore 3", "echo 13", "heard", "unheard", "lived", "bye", "once", ".1"}) {
    ASSERT_THAT(expected, HasSubstr(part));
  }

  // Each of these is loaded into again and again, over whatever it last held.
  std::vector<std::unique_ptr<Game>> others;
  for (const Mode& mode : every_mode) {
    options.backend = mode.backend;
    options.optimise = mode.optimise;
    others.push_back(load("Main.scene.json"));
  }
  options.backend = GetParam().backend;
  options.optimise = GetParam().optimise;
  game = load("Main.scene.json");
  game->start();
  std::mt19937_64 random = seeded(7);
  for (const std::uint64_t hash : hashes) {
    if (random() % 4 != 0) {
      ASSERT_TRUE(saves_to(*game, file));
      const std::string text = *read_bytes(file);
      std::swap(game, others[random() % others.size()]);
      ASSERT_TRUE(loads_from(*game, file));
      ASSERT_TRUE(saves_to(*game, file));
      ASSERT_EQ(*read_bytes(file), text);
    }
    ASSERT_EQ(game->world_hash(), hash) << "at tick " << game->world().tick_count();
    game->tick();
  }
  EXPECT_EQ(printed, expected);
  EXPECT_EQ(logged, "");
}

TEST_P(Saving, AWaitForAJobWakesAfterALoad) {
  blueprint("Main", sketch(R"(
    begin_play
    > work: background:twice; n = 21
    > print $work.result
    fn twice
    with pure true
    param n int
    result result int
    entry
    > return; result ~ n * 2
  )"));
  const std::filesystem::path file = saves.path() / "game.json";
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  ASSERT_TRUE(saves_to(*game, file));
  ASSERT_TRUE(loads_from(*game, file));
  for (; game->is_busy(); std::this_thread::yield()) game->tick();
  EXPECT_EQ(printed, "42\n");
}

TEST_F(SavingOnce, TheFirstFormatStillLoads) {
  write_busy_game(*this);
  const std::unique_ptr<Game> unbroken = load("Main.scene.json");
  ASSERT_NE(unbroken, nullptr) << logged;
  unbroken->start();
  run_ticks(*unbroken, 22);
  printed.clear();
  run_ticks(*unbroken, 40);
  const std::string expected = std::exchange(printed, {});

  const std::unique_ptr<Game> game = load("Main.scene.json");
  ASSERT_TRUE(loads_from(*game, MAGNETAR_SOURCE_FOLDER "/tests/host/saves/format-1.save.json"));
  run_ticks(*game, 40);
  EXPECT_EQ(printed, expected);
  // The file has no names for the roots of what was spawned.
  World& world = game->world();
  for (const Entity entity : world.entities_with<Transform>()) {
    if (world.name_of(entity).empty() && world.parent_of(entity) == Entity::none) {
      world.set_name(entity, unbroken->world().name_of(entity));
    }
  }
  EXPECT_EQ(game->world_hash(), unbroken->world_hash());
  EXPECT_EQ(logged, "");
}

TEST_F(SavingOnce, EveryValueComesBackExactly) {
  blueprint("Main", sketch(R"(
    var real float
    var text string
    var lanes vec3
    var whole int
    var others map<entity,array<entity>>
    var nest asset<prefab> = "Nest"
    var tags set<string> = ["b", "a"]
    begin_play
    > made: spawn; prefab ~ nest
    > map_set; map ~ others; key < made; value < list
    > destroy; target < made
    list: make_array; 0 < made; 1 ~ self()
  )"));
  asset("Nest", "prefab", R"("components": {})");
  asset("Main", "scene", R"("entities": {"it": {"components": {"Main": {}, "Tank": {}}}})");
  const std::unique_ptr<Game> game = load("Main.scene.json");
  const std::unique_ptr<Game> other = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  game->tick();
  World& world = game->world();
  const Entity it = world.find("it");
  const std::string text("a\0\r\n\"\\é\u0085😀", 14);
  world.change<sample::Tank>(it)->mood = sample::Mood{9};
  world.change<sample::Tank>(it)->title = "no \xff UTF-8";
  ASSERT_TRUE(world.write(it, "Main.text", text));
  ASSERT_TRUE(world.write(it, "Main.whole", INT64_MIN));

  using Limits = std::numeric_limits<double>;
  std::vector<double> reals{-0.0,
                            0.1,
                            1e21,
                            1e15,
                            Limits::infinity(),
                            -Limits::infinity(),
                            Limits::quiet_NaN(),
                            Limits::denorm_min(),
                            Limits::max()};
  for (std::mt19937_64 random = seeded(1); reals.size() < 40;) {
    reals.push_back(std::bit_cast<double>(random() & ~(std::uint64_t{1} << 52)));
  }
  for (const double real : reals) {
    const auto bits = std::bit_cast<std::uint64_t>(real);
    const Vec3 lanes{std::bit_cast<float>(static_cast<std::uint32_t>(bits) & ~(1U << 23)), -0.0F,
                     0.1F};
    ASSERT_TRUE(world.write(it, "Main.real", real));
    ASSERT_TRUE(world.write(it, "Main.lanes", lanes));
    ASSERT_TRUE(saves_to(*game, file));
    ASSERT_TRUE(loads_from(*other, file));
    EXPECT_EQ(other->world_hash(), game->world_hash());
    EXPECT_EQ(std::bit_cast<std::uint64_t>(*other->world().read<double>(it, "Main.real")), bits);
    EXPECT_TRUE(std::signbit(other->world().read<Vec3>(it, "Main.lanes")->y));
  }
  EXPECT_EQ(*other->world().read<std::string>(it, "Main.text"), text);
  EXPECT_EQ(other->world().get<sample::Tank>(it)->title, "no \xff UTF-8");
  EXPECT_EQ(other->world().get<sample::Tank>(it)->mood, sample::Mood{9});
  EXPECT_EQ(logged, "");
}

TEST_F(SavingOnce, ALoadRunsNoEventsAndResetsWhatIsTransient) {
  blueprint("Main", R"("variables": {"cache": {"type": "int", "default": 3, "transient": true},
                                     "kept": "int"}, )" +
                        sketch("begin_play\n> set:cache 777\n> set:kept 5\n> print 'begin'\n"
                               "end_play\n> print cache + kept"));
  const std::unique_ptr<Game> game = load();
  game->start();
  ASSERT_TRUE(saves_to(*game, file));
  EXPECT_FALSE(read_bytes(file)->contains("cache"));
  ASSERT_TRUE(loads_from(*game, file));
  game->start();
  game->tick();
  game->finish();
  EXPECT_EQ(printed, lines("begin 8"));
}

TEST_F(SavingOnce, KeepsWhatIsAboutToComeOrGoAndWhatIsShared) {
  blueprint("Main", sketch("begin_play\n> print 'hello'\nend_play\n> print 'bye'"));
  asset("Main", "scene", R"("entities": {"a": {"components": {"Main": {}}},
                                         "b": {"components": {"Tank": {}, "Cart": {}}}})");
  const std::unique_ptr<Game> game = load("Main.scene.json");
  game->start();
  auto& world = static_cast<GameWorld&>(game->world());
  const Entity b = world.find("b");
  const std::int64_t score = 12;
  world.shared["score"] = Value(world.catalogue.types.integer, &score);
  world.destroy(world.find("a"));
  world.remove<sample::Cart>(b);
  ASSERT_TRUE(saves_to(*game, file));
  game->tick();
  const std::uint64_t hash = game->world_hash();
  std::vector<Entity> changed;
  world.take_changes<sample::Tank>(changed);
  world.shared.clear();

  ASSERT_TRUE(loads_from(*game, file));
  EXPECT_FALSE(world.is_valid(world.find("a")));
  EXPECT_NE(world.get<sample::Cart>(b), nullptr);
  world.take_changes<sample::Tank>(changed);
  EXPECT_THAT(changed, ElementsAre(b));
  game->tick();
  EXPECT_EQ(game->world_hash(), hash);
  EXPECT_EQ(world.get<sample::Cart>(b), nullptr);
  EXPECT_EQ(printed, lines("hello bye bye"));
}

TEST_F(SavingOnce, IsRefusedWithinATickOrAnEventAndBeforeTheStart) {
  blueprint("Main", sketch("on_tick\n> print 1\nevent:Poke\n> print 2"));
  std::unique_ptr<Game> game;
  std::vector<std::string> errors;
  options.print = [&](std::string_view) {
    errors.push_back(game->save(file).error_or(""));
    errors.push_back(game->load_save(file).error_or(""));
  };
  game = load();
  EXPECT_THAT(game->save(file).error_or(""), HasSubstr("has not started"));
  game->start();
  ASSERT_TRUE(saves_to(*game, file));
  game->tick();
  ASSERT_TRUE(game->world().call(Entity{1}, "Main.Poke"));
  EXPECT_THAT(errors, ::testing::AllOf(::testing::SizeIs(4),
                                       ::testing::Each(HasSubstr("runs a tick or an event"))));
}

TEST_F(SavingOnce, AValueTooDeepToLoadIsNotSaved) {
  blueprint("Main", sketch("var tree Tree"));
  const std::unique_ptr<Game> game = load();
  game->start();
  ASSERT_TRUE(saves_to(*game, file));
  sample::Tree tree;
  for (int depth = 0; depth < 130; ++depth) tree = {.branches = {tree}};
  ASSERT_TRUE(game->world().write(Entity{1}, "Main.tree", tree));
  EXPECT_THAT(game->save(file).error_or(""), HasSubstr("nests more than 256 deep"));
  EXPECT_TRUE(loads_from(*game, file));
}

TEST_F(SavingOnce, CopesWithManyEntitiesThatWait) {
  blueprint("Main", sketch(R"(
    begin_play
    > for_loop; end = 20000; body > make
    make: spawn; prefab = "Sleeper"
  )"));
  blueprint("Sleeper", sketch(R"(
    var health int = 10
    begin_play
    > draw: random_int; max = 9
    > delay; seconds = 0.05
    > set:health $draw.result
  )"));
  asset("Sleeper", "prefab", R"("components": {"Sleeper": {}})");
  const std::unique_ptr<Game> game = load();
  const std::unique_ptr<Game> other = load();
  game->start();
  game->tick();
  ASSERT_TRUE(saves_to(*game, file));
  ASSERT_TRUE(loads_from(*other, file));
  run_ticks(*game, 3);
  run_ticks(*other, 3);
  EXPECT_EQ(other->world_hash(), game->world_hash());
  EXPECT_FALSE(other->is_busy());
}

}  // namespace
}  // namespace magnetar::testing
