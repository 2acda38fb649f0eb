// Each test saves a game, edits its project, and goes on from the save.

#include <gmock/gmock.h>

#include "support/busy_game.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Migration : public ::testing::TestWithParam<Mode>, public Stage {
 protected:
  Migration() : Stage(every_mode[1]) {}

  void save(const std::string& start = "Main.bp.json") {
    const std::unique_ptr<Game> game = load(start);
    ASSERT_NE(game, nullptr) << logged;
    game->start();
    game->tick();
    ASSERT_TRUE(saves_to(*game, saves.path() / "game.json"));
  }
  // What it prints.
  std::string go_on(const std::string& start = "Main.bp.json") {
    printed.clear();
    logged.clear();
    const std::unique_ptr<Game> game = load(start);
    if (game == nullptr) return logged;
    EXPECT_TRUE(loads_from(*game, saves.path() / "game.json"));
    run_ticks(*game, 130);
    game->finish();
    EXPECT_FALSE(game->had_errors()) << logged;
    return printed;
  }
  void remove(const std::string& name) const { std::filesystem::remove(folder.path() / name); }
};

INSTANTIATE_TEST_SUITE_P(, Migration, ::testing::ValuesIn(every_mode),
                         [](const auto& test) { return test.param.name; });

class MigrationOnce : public Migration {};

TEST_P(Migration, FollowsEveryKindOfRename) {
  asset("Rank", "enum", R"("values": ["Low", "High"])");
  asset("Loot", "struct", R"("fields": {"gold": "int", "rank": "Rank"})");
  asset("Egg", "prefab", R"("components": {})");
  blueprint("Old", sketch(R"(
    with dispatchers {"rang": {}}
    var loot Loot = {"gold": 5, "rank": "High"}
    var egg asset<prefab> = "Egg"
    begin_play
    > bind:rang; handler : "Hear"
    > call:Go; n = 1
    > call:Go; n = 2
    event:Hear
    go: event:Go; params : {"n": "int"}; overlap : "queue"
    > early: call:quick
    > work: call:slow; seconds = 0.5
    > print $go.n + $early.sum
    fn quick
    result sum int
    entry
    > return; sum = 10
    fn slow
    param seconds float
    local note string
    entry
    > set:note 'kept'
    > once: do_once
    > nap: delay; seconds ~ seconds
    > print concat(note, to_string(seconds))
  )"));
  save("Old.bp.json");
  for (const char* name :
       {"Rank.enum.json", "Loot.struct.json", "Egg.prefab.json", "Old.bp.json"}) {
    remove(name);
  }
  asset("Grade", "enum", R"("was": ["Rank"], "values": {"Top": {"was": ["High"]}, "Low": {}})");
  asset("Haul", "struct", R"("was": ["Loot"], "fields": {"gems": {"type": "int", "default": 9},
      "grade": {"type": "Grade", "was": ["rank"]}, "coins": {"type": "int", "was": ["gold"]}})");
  asset("Seed", "prefab", R"("was": ["Egg"], "components": {})");
  blueprint("Main", sketch(R"(
    with was ["Old"]
    with dispatchers {"chimed": {"was": ["rang"]}}
    with variables {"haul": {"type": "Haul", "was": ["loot"]}, "egg": {"type": "asset<prefab>", "default": "Seed"}}
    event:Listen; was : ["Hear"]
    > print haul
    go: event:Run; was : ["Go"]; params : {"m": {"type": "int", "was": ["n"]}}; overlap : "queue"
    > early: call:quick
    > work: call:lazy; time = 0.5
    > print $go.m + $early.total
    end_play
    > broadcast:chimed
    > print egg
    fn quick
    with returns {"total": {"type": "int", "was": ["sum"]}}
    entry
    > return; total = 20
    fn lazy
    with was ["slow"]
    with params {"time": {"type": "float", "was": ["seconds"]}}
    with locals {"memo": {"type": "string", "was": ["note"]}, "more": {"type": "string", "default": "+"}}
    entry
    > once: do_once
    > nap: delay; seconds ~ time
    > print concat(concat(memo, more), to_string(time))
  )"));
  options.backend = GetParam().backend;
  options.optimise = GetParam().optimise;
  EXPECT_EQ(go_on(), "kept+0.5\n11\n22\n{gems: 9, grade: Top, coins: 5}\nSeed\n");
  EXPECT_EQ(logged, "");
}

TEST_F(MigrationOnce, VariablesAreAddedDroppedAndConverted) {
  asset("Item", "enum", R"("values": ["Axe", "Bow", "Cap"])");
  blueprint("Main", sketch(R"(
    var gone string = "precious"
    var widened int = 3
    var whole float = 4
    var broken float = 4.5
    var names array<string> = ["a"]
    var items array<Item> = ["Cap", "Bow", "Axe"]
  )"));
  save();
  asset("Item", "enum", R"("values": ["Cap", "Axe"])");
  blueprint("Main", sketch(R"(
    var added int = 7
    var items array<Item>
    var names array<int> = [1]
    var broken int = 8
    var whole int
    var widened float
    end_play
    > print added
    > print items
    > print names
    > print broken
    > print whole
    > print widened / 2
  )"));
  EXPECT_EQ(go_on(), "7\n[Cap, Axe]\n[1]\n8\n4\n1.5\n");
  EXPECT_THAT(
      logged,
      AllOf(HasSubstr(R"(warning: Main.gone: it is gone, so the saved "precious" is dropped)"),
            HasSubstr("Main.broken: the saved 4.5 does not fit int, so it has its default"),
            HasSubstr(R"(Main.names: the saved ["a"] does not fit array<int>)"),
            HasSubstr(R"(Main.items: the saved item "Bow" does not fit array<Item>)")));
}

TEST_F(MigrationOnce, AClassThatIsGoneTakesItsActivationsAlong) {
  blueprint("Main",
            sketch("var other entity\nbegin_play\n> nap: delay; seconds = 1\n> print 'main'"));
  blueprint("Ghost", sketch("begin_play\n> nap: delay; seconds = 1\n> print 'ghost'"));
  asset("Main", "scene", R"("entities": {"a": {"components": {"Ghost": {}, "Main": {}}},
                                         "b": {"components": {"Ghost": {}}}})");
  save("Main.scene.json");
  remove("Ghost.bp.json");
  EXPECT_EQ(go_on(), "main\n");
  EXPECT_THAT(
      logged,
      AllOf(HasSubstr(
                "Ghost: the class is gone, so it is kept but does nothing (and 1 more like it)"),
            HasSubstr("Ghost.begin_play, node 'nap': a waiting activation is dropped")));
}

TEST_F(MigrationOnce, AnActivationThatNoLongerFitsIsDroppedWithTheReason) {
  const auto write = [&](std::string_view loop, std::string_view call, std::string_view result,
                         std::string_view wait) {
    blueprint("Main", sketch(fmt::format(R"(
      var count int = 1
      begin_play
      > loop: for_loop; end {}; body > work
      work: {}
      > print 'done'
      fn g
      result result int
      entry
      > nap: delay
      fn f
      result result {}
      entry
      > {})",
                                         loop, call, result, wait)));
  };
  const auto expect_dropped = [&](const char* reason) {
    EXPECT_EQ(go_on(), "");
    EXPECT_THAT(logged, HasSubstr(reason));
  };
  const char* nap = "nap: delay; seconds = 1";
  write("= 1", "call:f", "int", nap);
  save();
  write("= 1", "call:f", "string", nap);
  EXPECT_EQ(go_on(), "done\n");
  write("= 1", "call:f", "int", "doze: delay");
  expect_dropped("since the node 'nap' is gone, or no longer waits");
  write("= 1", "call:f", "int", "nap: wait_until");
  expect_dropped("since the node now waits in another way");
  write("= 1", "call:g", "int", nap);
  expect_dropped("since the node 'work' no longer calls f");
  write("= 1", "delay", "int", nap);
  expect_dropped("since the node 'work' no longer calls f");
  write("~ count", "call:f", "int", nap);
  expect_dropped("since the node 'loop' has changed around it");
}

TEST_F(MigrationOnce, AnEventMayGainOrLoseAnOverride) {
  blueprint("Base", sketch("begin_play\n> nap: delay; seconds = 1\n> print 'base'"));
  const std::string plain = sketch(R"(with extends "Base")");
  const std::string overriding =
      sketch("with extends \"Base\"\nbegin_play\n> up: call_parent:begin_play\n> print 'heir'");
  blueprint("Main", plain);
  save();
  blueprint("Main", overriding);
  EXPECT_EQ(go_on(), "base\n");
  save();
  EXPECT_EQ(go_on(), lines("base heir"));
  blueprint("Main", plain);
  EXPECT_EQ(go_on(), "base\n");
  EXPECT_EQ(logged, "");
}

TEST_F(MigrationOnce, AHandlerOrAWaitWhoseEventChangedIsDropped) {
  const auto write = [&](std::string_view type, std::string_view awaited) {
    blueprint("Main",
              sketch(fmt::format(R"(
      with dispatchers {{"rang": {{"params": {{"n": "int"}}}}, "other": {{}}}}
      begin_play
      > {}
      > listen: wait:{}
      > print 'woken'
      event:Hear; params : {{"n": "{}"}}
      > print 'heard'
      end_play
      > broadcast:rang
      > broadcast:other)",
                                 type == "int" ? R"(bind:rang; handler : "Hear")" : "reroute",
                                 awaited, type)));
  };
  write("int", "rang");
  save();
  EXPECT_EQ(go_on(), lines("heard woken"));
  write("string", "other");
  EXPECT_EQ(go_on(), "");
  EXPECT_THAT(logged, AllOf(HasSubstr("since it does not fit the dispatcher 'rang'"),
                            HasSubstr("since the node no longer waits for 'rang'")));
}

TEST_F(MigrationOnce, WarnsOfAnotherTickRate) {
  blueprint("Main", sketch("begin_play\n> nap: delay; seconds = 1\n> print tick_count()"));
  save();
  folder.write("magnetar.toml", "tick_rate = 30\n");
  EXPECT_EQ(go_on(), "60\n");
  EXPECT_THAT(logged, HasSubstr("tick_rate: it was 60 and is 30"));
}

}  // namespace
}  // namespace magnetar::testing
