#include "support/nodes/sample_types.hpp"
#include "support/scripted.hpp"

namespace magnetar {
namespace {

using sample::Tank;

MAGNETAR_SCRIPTED_ON_EVERY_BACKEND(CppComponents);

TEST_P(CppComponents, NarrowFieldsSaturate) {
  script.on("begin_play").say("{get:Tank.huge}");
  for (const std::string field : {"tiny", "positive", "medium", "huge"}) {
    for (const char* value : {"large", "-large", "=-5"}) {
      script.set("Tank." + field, value).say("{get:Tank." + field + "}");
    }
  }
  for (const char* value : {"=0.1", "=1e300", "1.0 / 0.0"}) {
    script.set("Tank.ratio", value).say("{get:Tank.ratio}");
  }
  EXPECT_TRUE(play_main(R"("large": {"type": "int", "default": 5000000000})")) << logged;
  EXPECT_EQ(printed,
            "9223372036854775807\n127\n-128\n-5\n65535\n0\n0\n2147483647\n-2147483648\n-5\n"
            "5000000000\n0\n0\n0.10000000149011612\n3.4028234663852886e+38\ninf\n");
}

TEST_P(CppComponents, StandardStringsAndVectorsAreValuesAndPlaces) {
  script.on("begin_play").set("Tank.title", "concat({get:Tank.title}, ' of some length')");
  script.run("", "exclaim", {{"text", "{get:Tank.title}"}}).say("{get:Tank.title}");
  script.run("", "array_push", {{"array", "{get:Tank.readings}"}, {"value", "=70000"}});
  script.run("", "bump_twice", {{"counter", "{get:Tank.readings}[0]"}});
  script.run("", "trade", {{"a", "{get:Tank.readings}[1]"}, {"b", "{get:Tank.readings}[2]"}});
  script.say("{get:Tank.readings}");
  script.run("", "exclaim", {{"text", "{get:Tank.parcel}.label"}}).say("{get:Tank.parcel}");
  script.say("{get:Tank.mood}").set("Tank.mood", "Mood.Sleepy").say("{get:Tank.mood}");
  EXPECT_TRUE(play_main()) << logged;
  EXPECT_EQ(printed,
            "tank of some length!\n[3, 3, 2, 32767]\n{label: none!, sizes: [1, 2, 3], count: 0}\n"
            "Angry\nSleepy\n");
}

TEST_P(CppComponents, MethodsOfEachKindSeeAndChangeTheInstance) {
  script.on("begin_play").say("{call:Tank.room}");
  script.run("pour", "call:Tank.pour", {{"amount", "=4"}}).say("{pour}").say("{call:Tank.room}");
  script.run("fill", "call:Tank.fill", {{"amount", "{get:Tank.level}"}});
  script.from("fill", "fits").say("{get:Tank.level}").to("fill");
  script.from("fill", "spills").say("{call:Tank.room}");
  EXPECT_TRUE(play_main()) << logged;
  EXPECT_EQ(printed, "10\n4\n6\n8\n-6\n");
}

TEST_P(CppComponents, InheritedMembersAreFoundWithinTheComponent) {
  script.on("begin_play").run("add", "call:Cart.add_wheel").say("{add}");
  script.say("{get:Cart.wheels}").say("{get:Cart.paint}");
  EXPECT_TRUE(play_main()) << logged;
  EXPECT_EQ(printed, "5\n5\n11\n");
}

TEST_P(CppComponents, EveryKindOfWriteMarksAWatchedComponentAndNoReadDoes) {
  std::vector<std::string> writes;
  const auto write = [&](const std::string& type, const testing::Script::Inputs& inputs) {
    writes.push_back("write" + std::to_string(writes.size()));
    script.on("event:" + writes.back()).run("", type, inputs);
  };
  for (const std::string field : {"level", "tiny", "medium", "ratio"}) {
    write("set:Tank." + field, {{"value", "=1"}});
  }
  write("set:Tank.title", {{"value", "'new'"}, {"target", "self()"}});
  write("array_push", {{"array", "{get:Tank.marks}"}, {"value", "=1"}});
  write("array_set", {{"array", "{get:Tank.readings}"}, {"value", "=1"}});
  write("bump_twice", {{"counter", "{get:Tank.parcel}.sizes[0]"}});
  write("trade", {{"a", "{get:Tank.marks}[0]"}, {"b", "{get:Cart.paint}"}});
  write("call:Tank.pour", {});
  write("call:Tank.fill", {});
  script.on("event:read").say("{get:Tank.marks}[0] + {call:Tank.room}").say("{get:Tank.title}");
  script.on("event:move").set("Transform.position", "{get:Transform.position} + 1.0");
  write_main();
  const auto game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  World& world = game->world();
  const Entity it = world.find("it");
  std::vector<Entity> changed;
  const auto is_marked = [&] {
    world.take_changes<Tank>(changed);
    return changed == std::vector{it};
  };
  EXPECT_TRUE(is_marked());
  for (const std::string& name : writes) {
    EXPECT_TRUE(world.call(it, "Main.read") && world.get<Tank>(it) != nullptr);
    EXPECT_FALSE(is_marked());
    EXPECT_TRUE(world.call(it, "Main." + name));
    EXPECT_TRUE(is_marked()) << name;
  }
  EXPECT_TRUE(world.write(it, "Tank.level", 2) && is_marked());
  EXPECT_TRUE(world.change<Tank>(it) != nullptr && is_marked());

  world.take_changes<Transform>(changed);
  EXPECT_TRUE(world.call(it, "Main.move"));
  world.take_changes<Transform>(changed);
  EXPECT_EQ(changed, std::vector{it});
}

}  // namespace
}  // namespace magnetar
