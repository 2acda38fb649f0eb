// Edits to variables and types: what the world holds afterwards.

#include "host/session/live_stage.hpp"
#include "magnetar/batch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* one_thing = R"("it": {"components": {"Thing": {}}})";

MAGNETAR_ON_EVERY_LIVE_BACKEND(ReloadingValues);

class ReloadValues : public ::testing::Test, public LiveStage {};

TEST_P(ReloadingValues, KeepsVariablesThatAreAddedRemovedReorderedRenamedAndWidened) {
  asset("Stats", "struct", R"("fields": {"hp": "int", "tag": "string", "junk": "bool"})");
  blueprint("Thing",
            R"("variables": {"count": "int", "gone": "string", "name": "string", "at": "vec2",
      "stats": "Stats", "all": "array<Stats>", "by": "map<string,int>"})");
  scene(R"("it": {"components": {"Thing": {}}})");
  open();
  step(1);
  for (const auto& [name, value] :
       std::map<std::string, std::string>{{"count", "3"},
                                          {"name", R"("Ann")"},
                                          {"at", "[1, 2]"},
                                          {"stats", R"({"hp": 4, "tag": "x"})"},
                                          {"all", R"([{"hp": 5, "tag": "y"}])"},
                                          {"by", R"([["k", 6]])"}}) {
    obey(live::SetProperty{entity("it"), "Thing", name, value});
  }
  asset("Stats", "struct", R"("fields": {"mana": {"type": "int", "default": 9}, "tag": "string",
      "health": {"type": "float", "was": ["hp"]}})");
  blueprint("Thing",
            R"("variables": {"by": "map<string,float>", "all": "array<Stats>", "stats": "Stats",
      "fresh": {"type": "int", "default": 8}, "title": {"type": "string", "was": ["name"]}, "at": "vec3",
      "count": "float"},)" +
                sketch(R"(
      on_tick
      > print count / 2
      > print title
      > print at.y + at.z
      > print fresh
      > print stats.health / 8
      > print stats.mana
      > print concat(all[0].tag, to_string(all[0].health / 2 + all[0].mana)))"));
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("1.5 Ann 2 8 0.5 9 y11.5"));
  EXPECT_EQ(property("it", "Thing", "by"), R"([["k", 6.0]])");
  EXPECT_THAT(noted, HasSubstr("Thing.gone is gone"));
  EXPECT_THAT(noted, HasSubstr("Stats.junk is gone"));
}

TEST_P(ReloadingValues, ReachesACrowdThatTicksAsAKernel) {
  const auto write = [&](std::string_view before, int step) {
    graph("Thing", fmt::format("{}\nvar n int\non_tick\n> set:n n + {}", before, step));
  };
  write("", 1);
  asset("Crowd", "prefab", R"("components": {"Thing": {}})");
  graph("Maker",
        "begin_play\n> for_loop; end = 3000; body > make\nmake: spawn; prefab = \"Crowd\"");
  scene(R"("maker": {"components": {"Maker": {}}})");
  open();
  step(4);
  auto sum = batch::Program::compile(session->game()->world(), {{"Thing"}}, "Thing.n").value();
  const std::int64_t before = sum.sum().value().value.as_int();
  write("var first string", 10);
  ASSERT_TRUE(reload()) << noted;
  step(2);
  EXPECT_GT(before, 0);
  EXPECT_EQ(sum.sum().value().value.as_int(), before + 3000 * 20);
  graph("Thing", "var other int");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_FALSE(sum.sum());
}

TEST_F(ReloadValues, FollowsEnumsByNameAndGivesTheDefaultWhereNothingFits) {
  asset("Mood", "enum", R"("values": ["calm", "angry", "sad"])");
  graph("Thing", "var a Mood\nvar b Mood\nvar seen set<Mood>\nvar text string");
  scene(R"("it": {"components": {"Thing": {}}})");
  open();
  step(1);
  set("it", "Thing", "a", R"("angry")");
  set("it", "Thing", "b", R"("sad")");
  set("it", "Thing", "seen", R"(["sad", "angry"])");
  set("it", "Thing", "text", R"("words")");
  asset("Mood", "enum", R"("values": ["calm", "bored", "merry", "angry"])");
  graph("Thing", "var a Mood\nvar b Mood\nvar seen set<Mood>\nvar text int = 5");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("it", "Thing", "a"), R"("angry")");
  EXPECT_EQ(property("it", "Thing", "b"), R"("calm")");
  EXPECT_EQ(property("it", "Thing", "seen"), R"(["angry"])");
  EXPECT_EQ(property("it", "Thing", "text"), "5");
  EXPECT_THAT(noted, HasSubstr("Thing.b held what does not fit Mood"));
  EXPECT_THAT(noted, HasSubstr("Thing.text held what does not fit int"));
  EXPECT_THAT(noted, HasSubstr("do not fit set<Mood> are left out"));
}

TEST_F(ReloadValues, KeepsWhatNodesRemember) {
  const auto write = [&](std::string_view variables) {
    graph("Thing", fmt::format("{}\non_tick\n> few: do_n; n = 3\n> print $few.count", variables));
  };
  write("");
  scene(one_thing);
  open();
  step(2);
  write("var spacer string");
  ASSERT_TRUE(reload()) << noted;
  step(5);
  EXPECT_EQ(printed, lines("1 2 3"));
}

TEST_F(ReloadValues, GivesAChangedDefaultToThoseWhoDidNotOverrideIt) {
  const auto write = [&](int speed, int hp) {
    asset(
        "Stats", "struct",
        fmt::format(R"("fields": {{"hp": {{"type": "int", "default": {}}}, "mana": "int"}})", hp));
    graph("Thing", fmt::format("var speed int = {}\nvar stats Stats", speed));
  };
  write(1, 10);
  asset("Pinned", "prefab", R"("components": {"Thing": {"speed": 1}})");
  graph("Maker", "begin_play\n> spawn; prefab = \"Pinned\"\n> add:Thing");
  scene(R"("plain": {"components": {"Thing": {}}}, "changed": {"components": {"Thing": {}}},
           "same": {"components": {"Thing": {"speed": 1}}}, "added": {"components": {"Maker": {}}})");
  open();
  step(1);
  set("changed", "Thing", "speed", "5");
  set("changed", "Thing", "stats", R"({"mana": 3})");
  write(2, 20);
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("plain", "Thing", "speed"), "2");
  EXPECT_EQ(property("added", "Thing", "speed"), "2");
  EXPECT_EQ(property("changed", "Thing", "speed"), "5");
  EXPECT_EQ(property("same", "Thing", "speed"), "1");
  EXPECT_EQ(property("Pinned", "Thing", "speed"), "1");
  EXPECT_EQ(property("changed", "Thing", "stats"), R"({"hp": 20, "mana": 3})");
}

TEST_F(ReloadValues, RemovesTheInstancesOfADeletedClassAndKeepsTheRest) {
  graph("Thing", "var a int\non_tick\n> set:a a + 1");
  graph("Sleeper", "begin_play\n> delay; seconds = 0.1\n> print 'woke'");
  scene(R"("it": {"components": {"Sleeper": {}, "Thing": {}}})");
  open();
  step(1);
  std::filesystem::remove(folder.path() / "Sleeper.bp.json");
  scene(one_thing);
  ASSERT_TRUE(reload()) << noted;
  EXPECT_THAT(noted, HasSubstr("the class Sleeper is gone"));
  step(10);
  obey(live::AskEntities{});
  EXPECT_THAT(last<live::Entities>().entities.at(0).components,
              ::testing::ElementsAre("Transform", "Thing"));
  EXPECT_EQ(printed + property("it", "Thing", "a"), "11");
}

TEST_F(ReloadValues, FindsAClassAsItsNewParent) {
  graph("Base", "var a int = 3");
  graph("Thing", "var b int\non_tick\n> print; value < found\nfound: has:Base");
  scene(R"("it": {"components": {"Thing": {"b": 4}}})");
  open();
  step(1);
  graph("Thing",
        "with extends \"Base\"\nvar b int\non_tick\n> print; value < found\nfound: has:Base");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("false true"));
  EXPECT_EQ(property("it", "Thing", "a") + property("it", "Thing", "b"), "34");
}

TEST_F(ReloadValues, KeepsAnEntryThatIsNoLongerFirst) {
  asset("Mode", "enum", R"("values": ["Idle", "Run"])");
  graph("Thing", "var mode Mode");
  scene(one_thing);
  open();
  step(1);
  asset("Mode", "enum", R"("values": ["Dead", "Idle", "Run"])");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("it", "Thing", "mode"), R"("Idle")");
}

TEST_P(ReloadingValues, TreatsTheVariablesOfAMacroAsAnyOthers) {
  const auto write = [&](std::string_view name, int stride) {
    graph("Thing", fmt::format(R"(
      on_tick
      > use: macro:count
      macro count
      with variables {{"{0}": {{"type": "int", "was": ["first"]}}, "stride": {{"type": "int", "default": {1}}}}}
      entry
      > set:{0} {0} + stride
      > print {0}
      > return)",
                               name, stride));
  };
  write("first", 1);
  scene(one_thing);
  open();
  step(2);
  write("second", 10);
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("1 2 12"));
}

TEST_F(ReloadValues, KeepsWhatANodeRemembersWhenItMovesToAParent) {
  const char* nodes = "on_tick\n> once: do_once\n> print 'once'";
  graph("Thing", nodes);
  scene(one_thing);
  open();
  step(1);
  graph("Base", nodes);
  graph("Thing", "with extends \"Base\"");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("once"));
}

TEST_F(ReloadValues, KeepsTheInstancesOfAClassWhoseRenamingIsUndone) {
  graph("Thing", "var a int");
  scene(one_thing);
  open();
  step(1);
  set("it", "Thing", "a", "5");
  erase("Thing.bp.json");
  graph("Item", "with was [\"Thing\"]\nvar a int");
  ASSERT_TRUE(reload()) << noted;
  erase("Item.bp.json");
  graph("Thing", "var a int");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(noted + property("it", "Thing", "a"), "5");
}

}  // namespace
}  // namespace magnetar::testing
