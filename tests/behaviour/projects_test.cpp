#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Projects);

constexpr const char* part = R"(
  var name string = "plain"
  var size int = 1
  var others array<entity>
  other: get:Part.name; target < each.element
  begin_play
  > print concat(name, to_string(size))
  > each: for_each; array ~ others; body > say
  say: print concat('>', $other))";

TEST_P(Projects, OverridesLayerByNameAndEntityLiteralsStayWithinTheirFile) {
  blueprint("Part", sketch(part));
  folder.write("Wheel.prefab.json",
               R"({"format": "prefab/1", "components": {"Part": {"name": "wheel", "size": 2}}})");
  folder.write("Cart.prefab.json", R"({"format": "prefab/1",
    "components": {"Part": {"name": "cart", "others": ["left"]}},
    "children": {"left": {"prefab": "Wheel", "components": {"Part": {"size": 3}}}}})");
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
    "sign": {"components": {"Part": {"others": ["two/left", "one"]}}},
    "one": {"prefab": "Cart"},
    "two": {"prefab": "Cart", "children": {"left": {"components": {"Part": {"name": "flat"}}},
                                           "spare": {"prefab": "Wheel"}}}}})");
  EXPECT_TRUE(play("Main.scene.json")) << logged;
  EXPECT_EQ(printed, lines("plain1 >flat >cart cart1 >wheel wheel3 cart1 >flat flat3 wheel2"));
}

TEST_P(Projects, EachSpawnedPrefabRefersToItsOwnChildren) {
  blueprint("Owner", sketch("var child entity"));
  folder.write("Pair.prefab.json", R"({"format": "prefab/1",
    "components": {"Owner": {"child": "kid"}},
    "children": {"kid": {"components": {"Transform": {"position": [1, 2, 3]}}}}})");
  blueprint("Main", sketch(R"(
    first: get:Owner.child; target < one
    second: get:Owner.child; target < two
    position: get:Transform.position; target < second
    begin_play
    > one: spawn; prefab = "Pair"
    > two: spawn; prefab = "Pair"
    > destroy; target < one
    > print is_valid($first)
    > print is_valid($second)
    > print $position)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, "false\ntrue\n(1, 2, 3)\n");
}

TEST_P(Projects, APrefabsGraphIsCheckedAgainstItsComponents) {
  blueprint("Lock", sketch("var code int = 7"));
  blueprint("Logic", sketch("code: get:Lock.code\nbegin_play\n> print $code"));
  folder.write("Door.prefab.json",
               R"({"format": "prefab/1", "graph": "Logic", "components": {"Lock": {}}})");
  EXPECT_TRUE(play("Door.prefab.json")) << logged;
  EXPECT_EQ(printed, "7\n");
  folder.write("Door.prefab.json", R"({"format": "prefab/1", "graph": "Logic"})");
  EXPECT_EQ(load("Door.prefab.json"), nullptr);
  EXPECT_THAT(logged,
              HasSubstr("node 'code', pin 'target': this is the graph of Door.prefab.json"));
}

TEST_P(Projects, APrefabsGraphNamesTheChildrenOfEachInstance) {
  blueprint("Lock", sketch("var code int = 7"));
  blueprint("Logic", sketch(R"(
    var kept ref<Lock>
    code: get:Lock.code; target = "frame/lock"
    there: is_valid; value = "frame/lock"
    begin_play
    > print $code
    > set:kept; value = "frame/lock"
    > destroy; target = "frame"
    > print $there or is_valid(kept))"));
  folder.write("Door.prefab.json", R"({"format": "prefab/1", "graph": "Logic",
    "children": {"frame": {"children": {"lock": {"components": {"Lock": {}}}}}}})");
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {"a": {"prefab": "Door"},
    "b": {"prefab": "Door",
          "children": {"frame": {"children": {"lock": {"components": {"Lock": {"code": 8}}}}}}}}})");
  EXPECT_TRUE(play("Main.scene.json")) << logged;
  EXPECT_EQ(printed, lines("7 false 8 false"));

  folder.write("Door.prefab.json", R"({"format": "prefab/1", "graph": "Logic",
    "children": {"frame": {"children": {"locks": {}}}}})");
  EXPECT_EQ(load("Logic.bp.json"), nullptr);
  EXPECT_THAT(logged,
              HasSubstr("node 'code', pin 'target': this is the graph of Door.prefab.json, "
                        "which has no child 'frame/lock'\n  hint: did you mean 'frame/locks'"));
}

TEST_P(Projects, FormerNamesKeepOldReferencesWorking) {
  blueprint("Gate", R"("was": ["Door"],
    "variables": {"pace": {"type": "int", "was": ["speed"]}},
    "nodes": {"rung": {"type": "event:ring", "was": ["knock"], "next": {"then": "say"}},
              "old": {"type": "formula", "text": "speed"},
              "say": {"type": "print", "wires": {"value": "old"}}},
    "functions": {"swing": {"was": ["open"],
      "params": {"angle": {"type": "int", "was": ["by"]}},
      "returns": {"reached": {"type": "int", "was": ["done"]}},
      "nodes": {"start": {"type": "entry", "next": {"then": "end"}},
                "end": {"type": "return", "wires": {"done": "start.by"}}}}})");
  blueprint("User", sketch(R"(
    var door ref<Door>
    speed: get:Door.speed; target ~ door
    begin_play
    > opened: call:Door.open; target ~ door; by ~ $speed + 1
    > print $opened.done
    > call:Door.knock; target ~ door)"));
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
    "a": {"components": {"Door": {"speed": 4}, "User": {"door": "a"}}}}})");
  // The second run reads the cache.
  for (int run = 0; run < 2; ++run) EXPECT_TRUE(play("Main.scene.json"));
  EXPECT_EQ(logged, "");
  EXPECT_EQ(printed, lines("5 4 5 4"));
}

TEST_P(Projects, APrefabOrSceneKeepsItsFormerName) {
  folder.write("magnetar.toml", "start_scene = \"Old\"");
  blueprint("Part", sketch(part));
  blueprint("Maker", sketch("begin_play\n> spawn; prefab = \"Box\""));
  folder.write("Crate.prefab.json",
               R"({"format": "prefab/1", "was": ["Box"], "components": {"Part": {}}})");
  folder.write("New.scene.json", R"({"format": "scene/1", "was": ["Old"],
    "entities": {"a": {"prefab": "Box", "components": {"Maker": {}}}}})");
  EXPECT_TRUE(play("", 1));
  EXPECT_EQ(logged, "");
  EXPECT_EQ(printed, lines("plain1 plain1"));
}

TEST_P(Projects, OwnNamesShadowBuiltInOnesAndSharedStemsNeedAPath) {
  folder.write("magnetar.toml", "start_scene = \"levels/One\"\ntick_rate = 4\n");
  blueprint("Transform", sketch("var scale string = \"own\""));
  blueprint("red/Flag", sketch("begin_play\n> print 'red'"));
  blueprint("blue/Flag", sketch(R"(
    own: get:Transform.scale
    built_in: get:magnetar/Transform.scale
    tick: on_tick
    > print $own
    > print $built_in
    > print $tick.delta_time)"));
  folder.write("levels/One.scene.json", R"({"format": "scene/1", "entities": {"a": {"components": {
    "red/Flag": {}, "blue/Flag": {}, "Transform": {}, "magnetar/Transform": {"scale": [2, 2, 2]}}}}})");
  EXPECT_TRUE(play("", 1)) << logged;
  EXPECT_EQ(printed, "red\nown\n(2, 2, 2)\n0.25\n");

  folder.write("levels/One.scene.json",
               R"({"format": "scene/1", "entities": {"a": {"components": {"Flag": {}}}}})");
  EXPECT_EQ(load(""), nullptr);
  EXPECT_THAT(logged, HasSubstr("blue/Flag, red/Flag"));
}

TEST_P(Projects, NamesMeanTheSameAsWindowsAndMacOsSpellThem) {
  folder.write("magnetar.toml", "start_scene = 'levels\\Eins'");
  blueprint("ra\u0308ume/Tu\u0308r", sketch(R"(
    var mood Laune
    var next ref<räume\Tür>
    var twin asset<prefab> = "räume\\Möbel"
    begin_play
    > print twin
    > print mood)"));
  folder.write("types\\Laune.ENUM.json", R"({"format": "enum/1", "values": ["Froh"]})");
  asset("räume/Möbel", "prefab", R"("components": {"Tür": {}})");
  scene(R"("a": {"prefab": "Mo\u0308bel"}, "b": {"components": {"räume\\Tür": {}}})",
        "levels/Eins");
  EXPECT_TRUE(play(""));
  EXPECT_EQ(logged, "");
  EXPECT_EQ(printed, lines("Möbel Froh Möbel Froh"));
}

TEST_P(Projects, ALooseFileSeesItsFolderButNoSubfolders) {
  blueprint("deep/Lock", sketch("var code int"));
  blueprint("Main", sketch("var lock ref<Lock>"));
  EXPECT_EQ(load(), nullptr);
  EXPECT_THAT(logged, HasSubstr("unknown component 'Lock'"));
  folder.write("magnetar.toml", "");
  EXPECT_NE(load(), nullptr);
}

TEST_P(Projects, ACachedClassFollowsChangesToWhatItUses) {
  folder.write(
      "Main.scene.json",
      R"({"format": "scene/1", "entities": {"a": {"components": {"User": {}, "Tool": {}}}}})");
  blueprint("User", sketch(R"(
    size: get:Tool.size
    begin_play
    > used: call:Tool.use; a = 1
    > print $used.result
    > print $size / 2)"));
  const auto play_with = [&](const std::string& variables, const std::string& signature) {
    blueprint("Tool", sketch(variables + "\nfn use\n" + signature +
                             "\nresult result int\nentry\n> return; result ~ a * 10 + b"));
    play("Main.scene.json");
    return std::exchange(printed, "");
  };
  EXPECT_EQ(play_with("var size int = 5", "param a int\nparam b int = 2"), lines("12 2"));
  EXPECT_EQ(play_with("var size int = 5", "param a int\nparam b int = 3"), lines("13 2"));
  EXPECT_EQ(play_with("var size int = 5", "param b int = 3\nparam a int"), lines("13 2"));
  EXPECT_EQ(play_with("var first int\nvar size float = 5", "param b int = 3\nparam a int"),
            lines("13 2.5"));
  EXPECT_EQ(logged, "");
  EXPECT_EQ(play_with("var bulk int", "param b int = 3\nparam a int"), "");
  EXPECT_THAT(logged, HasSubstr("Tool has no field 'size'"));
}

}  // namespace
}  // namespace magnetar::testing
