// Edits to prefabs and scenes, and files that come, go and move.

#include "host/session/live_stage.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class ReloadPlans : public ::testing::Test, public LiveStage {
 public:
  [[nodiscard]] World& world() const { return session->game()->world(); }
  void write_orc(int ammo, std::string_view more_children = "") const {
    asset("Orc", "prefab",
          fmt::format(R"("components": {{"Thing": {{"a": 1}}}},
        "children": {{{} "gun": {{"components": {{"Gun": {{"ammo": {}}}}}}}}})",
                      more_children, ammo));
  }
  void spawn_orc() {
    graph("Thing", "var a int");
    graph("Gun", "var ammo int");
    graph("Maker", "begin_play\n> spawn; prefab = \"Orc\"");
    scene(R"("maker": {"components": {"Maker": {}}})");
    write_orc(5);
    open();
    step(1);
  }
};

TEST_F(ReloadPlans, ChangesTheCopiesOfAPrefab) {
  graph("Thing", "var a int\nvar b int\nvar friend entity");
  graph("Loud", "begin_play\n> print 'hello'\nend_play\n> print 'bye'");
  graph("Maker", "begin_play\n> spawn; prefab = \"Nest\"");
  asset("Nest", "prefab", R"("components": {"Thing": {"a": 1, "b": 1}},
      "children": {"old": {"components": {"Loud": {}}}})");
  scene(
      R"("maker": {"components": {"Maker": {}}}, "placed": {"prefab": "Nest", "components": {"Thing": {"a": 7}}})");
  open();
  step(2);
  set("Nest", "Thing", "b", "5");
  printed.clear();
  asset("Nest", "prefab", R"("components": {"Thing": {"a": 2, "b": 2, "friend": "young"}},
      "children": {"young": {"components": {"Loud": {}}}})");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(take_printed(), lines("bye bye"));
  step(1);
  EXPECT_EQ(printed, lines("hello hello"));
  EXPECT_EQ(property("Nest", "Thing", "a") + property("Nest", "Thing", "b"), "25");
  EXPECT_EQ(property("placed", "Thing", "a") + property("placed", "Thing", "b"), "72");
  EXPECT_NE(property("Nest", "Thing", "friend"), "null");
  EXPECT_NE(property("Nest", "Thing", "friend"), property("placed", "Thing", "friend"));
  EXPECT_EQ(entity("old"), Entity::none);
}

TEST_F(ReloadPlans, SpawnsARenamedPrefabByTheNameThatAVariableStillHolds) {
  graph("Thing", "var a int\nbegin_play\n> print a");
  graph("Maker", "var what asset<prefab>\non_tick\n> spawn; prefab ~ what");
  asset("Nest", "prefab", R"("components": {"Thing": {"a": 1}})");
  scene(R"("maker": {"components": {"Maker": {}}})");
  folder.write("magnetar.toml", "");
  open();
  set("maker", "Maker", "what", R"("Nest")");
  step(2);
  std::filesystem::remove(folder.path() / "Nest.prefab.json");
  asset("Den", "prefab", R"("was": ["Nest"], "components": {"Thing": {"a": 2}})");
  ASSERT_TRUE(reload()) << noted;
  asset("Den", "prefab", R"("was": ["Nest"], "components": {"Thing": {"a": 3}})");
  ASSERT_TRUE(reload()) << noted;
  step(2);
  EXPECT_EQ(printed + logged, lines("1 3 3"));
}

TEST_F(ReloadPlans, MergesAChangedSceneIntoTheWorld) {
  graph("Thing", "var a int\nvar b int\nvar friend entity");
  graph("Loud", "begin_play\n> print 'hello'\nend_play\n> print 'bye'");
  scene(R"("it": {"components": {"Thing": {"a": 1, "friend": "other"}, "Loud": {}}}, "other": {},
           "dropped": {}, "killed": {})");
  open();
  step(1);
  session->game()->world().destroy(entity("killed"));
  step(1);
  set("it", "Thing", "a", "4");
  set("it", "Thing", "b", "6");
  const std::string befriended = property("it", "Thing", "friend");
  scene(
      R"("first": {"components": {"Thing": {"friend": "other"}}}, "other": {"components": {"Loud": {}}},
           "it": {"components": {"Thing": {"a": 2, "friend": "other"}, "Transform": {"position": [1, 2, 3]}}},
           "killed": {"children": {"orphan": {}}})");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("hello bye hello"));
  EXPECT_EQ(property("it", "Thing", "a") + property("it", "Thing", "b"), "26");
  EXPECT_EQ(property("it", "Transform", "position"), "[1.0, 2.0, 3.0]");
  EXPECT_EQ(property("it", "Thing", "friend"), befriended);
  EXPECT_EQ(property("first", "Thing", "friend"), befriended);
  for (const char* name : {"dropped", "killed", "orphan"})
    EXPECT_EQ(entity(name), Entity::none) << name;
}

TEST_F(ReloadPlans, StillChangesToASceneThatWasNotReadAgain) {
  const auto write = [&](std::string_view more) {
    graph(
        "Thing",
        fmt::format("{}\nvar a int\nbegin_play\n> print a\n> load_scene; scene = \"Next\"", more));
  };
  write("var b int = 5\nvar gone string");
  scene(R"("it": {"components": {"Thing": {"a": 1}}})");
  scene(R"("it": {"components": {"Thing": {"a": 2}}})", "Next");
  open();
  step(0);
  write("var first string = \"text\"\nvar b int = 6");
  ASSERT_TRUE(reload()) << noted;
  step(2);
  EXPECT_EQ(printed, lines("1 2"));
  EXPECT_EQ(property("it", "Thing", "first") + property("it", "Thing", "b"), R"("text"6)");
}

TEST_F(ReloadPlans, ReadsASceneAgainWhoseOverridesNoLongerFit) {
  graph("Thing", "var a int");
  scene(R"("it": {"components": {"Thing": {"a": 1, "later": 4}}})");
  open();
  step(1);
  graph("Thing", "var a bool");
  EXPECT_FALSE(reload());
  EXPECT_THAT(noted, HasSubstr("Main.scene.json:1:"));
  graph("Thing", "var a int\nvar later int");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("it", "Thing", "later"), "4");
}

TEST_F(ReloadPlans, KnowsThePartsOfACopyWhateverTheGameHasDoneWithThem) {
  spawn_orc();
  world().set_name(entity("Orc"), "gun");
  const Entity orc = entity("gun");
  const Entity gun = world().first_child_of(orc);
  ASSERT_TRUE(world().set_parent(gun, Entity::none));
  world().set_name(gun, "loot");
  write_orc(6, R"("hat": {},)");
  ASSERT_TRUE(reload()) << noted;
  write_orc(7, R"("hat": {},)");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("loot", "Gun", "ammo"), "7");
  EXPECT_EQ(world().first_child_of(gun), Entity::none);
  EXPECT_EQ(world().parent_of(entity("hat")), orc);
}

TEST_F(ReloadPlans, TellsThePartsOfASavedCopyByTheirNames) {
  spawn_orc();
  world().set_name(entity("Orc"), "Grak");
  obey(live::AskState{});
  obey(live::Restore{last<live::State>().save.value_or("")});
  write_orc(6, R"("hat": {},)");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("gun", "Gun", "ammo"), "6");
  EXPECT_EQ(world().parent_of(entity("hat")), entity("Grak"));
}

TEST_F(ReloadPlans, IsNotMisledByAnotherFileOfTheSameName) {
  const auto write = [&](int a, std::string_view more) {
    asset("a/Orc", "prefab", fmt::format(R"("components": {{"a/Thing": {{"a": {}}}}})", a));
    scene(fmt::format(R"({} "maker": {{"components": {{"Maker": {{}}}}}})", more), "a/Main");
  };
  folder.write("magnetar.toml", "start_scene = 'a/Main'");
  graph("a/Thing", "var a int\nbegin_play\n> print 'begun'");
  graph("Maker", "begin_play\n> spawn; prefab = \"a/Orc\"");
  write(1, "");
  open("");
  step(2);
  graph("b/Thing", "");
  asset("b/Orc", "prefab", R"("components": {})");
  scene("", "b/Main");
  write(2, R"("new": {},)");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(noted + printed + property("Orc", "a/Thing", "a"), "begun\n2");
  EXPECT_NE(entity("new"), Entity::none);
}

TEST_F(ReloadPlans, FollowsTheSceneThatIsPlayedAndRefusesToLoseIt) {
  const auto write = [&](int a, const char* name) {
    scene(fmt::format(R"("it": {{"components": {{"Thing": {{"a": {}}}}}}})", a), name);
  };
  folder.write("magnetar.toml", "");
  graph("Thing", "var a int");
  write(1, "Main");
  open("");
  step(1);
  erase("Main.scene.json");
  EXPECT_FALSE(reload());
  EXPECT_THAT(noted, HasSubstr("Main.scene.json: error: this scene is being played, and is gone"));
  write(1, "Level");
  ASSERT_TRUE(reload()) << noted;
  write(2, "Level");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("it", "Thing", "a"), "2");
}

TEST_F(ReloadPlans, KeepsAnOverrideApartFromTheDefault) {
  const auto write = [&](int initial, int override) {
    graph("Thing", fmt::format("var a int = {0}\nvar b int = {0}", initial));
    scene(fmt::format(R"("it": {{"components": {{"Thing": {{"a": {}}}}}}})", override));
  };
  write(10, 50);
  open();
  step(1);
  set("it", "Thing", "a", "10");
  write(20, 50);
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("it", "Thing", "a") + property("it", "Thing", "b"), "1020");
  write(30, 70);
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(property("it", "Thing", "a") + property("it", "Thing", "b"), "7030");
}

}  // namespace
}  // namespace magnetar::testing
