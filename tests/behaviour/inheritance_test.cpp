#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Inheritance);

constexpr std::string_view animal = R"(
    var legs int = 4
    var name string = "an animal with a long name"
    with dispatchers {"spoke": {}}
    begin_play
    > do_once
    > said: call:speak; times = 2
    > print $said
    on_tick
    > set:legs legs + 1
    fn speak
    param times int
    result result string
    entry
    > broadcast:spoke
    > return; result ~ format_legs(times)
    fn format_legs
    with pure true
    param times int
    result result string
    entry
    > return; result ~ to_string(legs * times))";

TEST_P(Inheritance, OverridesAreFoundFromInsideAndOutside) {
  blueprint("Animal", sketch(animal));
  blueprint("Bird", sketch(R"(
    with extends "Animal"
    with defaults {"legs": 2}
    var wings int = 7
    begin_play
    > do_once
    > print 'hatched'
    > call_parent:begin_play
    fn speak
    param times int
    result result string
    entry
    > delay
    > base: call_parent:speak
    > return; result ~ concat('tweet', $base))"));
  blueprint("Crow", sketch(R"(
    with extends "Bird"
    fn format_legs
    with pure true
    param n int
    result result string
    entry
    > return; result ~ to_string(wings * n))"));
  blueprint("Main", sketch(R"(
    var all array<ref<Animal>>
    begin_play
    > delay; seconds = 0.03
    > each: for_each; array ~ all; body > listen
    listen: bind:Animal.spoke; target < each.element; handler : "Heard"
    > set:Animal.legs; target < each.element; value = 10
    > said: call:Animal.speak; target < each.element; times = 1
    > print concat($said, to_string($is_bird))
    > crow: cast:Crow; target < each.element; failed > not_crow
    > print $wings
    not_crow: print $crow
    is_bird: has:Bird; target < each.element
    wings: get:Bird.wings; target < crow
    event:Heard
    > print '!')"));
  asset("Main", "scene",
        R"("entities": {"a": {"components": {"Animal": {}}}, "b": {"components": {"Bird": {}}},
      "c": {"components": {"Crow": {"wings": 8}}}, "m": {"components": {"Main": {"all": ["a", "b", "c"]}}}})");
  EXPECT_TRUE(play("Main.scene.json", 6)) << logged;
  EXPECT_EQ(
      printed,
      lines("8 hatched hatched tweet4 tweet16 ! 10false null ! tweet11true null ! tweet8true 8"));
}

TEST_P(Inheritance, CppReachesAChildByItsParentsName) {
  blueprint("Animal", sketch(animal));
  blueprint("Main", sketch(R"(
    with extends "Animal"
    var extra bool)"));
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  game->tick();
  const Entity main = game->world().find("Main");
  EXPECT_EQ(game->world().read<int>(main, "Animal.legs"), 5);
  EXPECT_EQ(game->world().call<std::string>(main, "Animal.speak", 3), "15");
}

TEST_P(Inheritance, AnErrorInAnInheritedGraphNamesTheParentsFile) {
  blueprint("Base", sketch(R"(
    var xs array<int>
    begin_play
    > say: print xs[0])"));
  blueprint("Main", R"("extends": "Base")");
  EXPECT_FALSE(play());
  EXPECT_THAT(logged, ::testing::StartsWith("Base.bp.json"));
}

TEST_P(Inheritance, AChangedParentOrANewChildReachesCachedCode) {
  const auto base = [&](std::string_view word) {
    blueprint("Base", sketch(fmt::format("fn greet\nentry\n> print '{}'", word)));
  };
  base("one");
  blueprint("Main", sketch(R"(
    var other entity
    begin_play
    > call:Base.greet; target ~ other
    > print tick_count())"));
  const auto scene = [&](std::string_view component) {
    asset("Main", "scene",
          fmt::format(R"("entities": {{"o": {{"components": {{"{}": {{}}}}}},
        "m": {{"components": {{"Main": {{"other": "o"}}}}}}}})",
                      component));
  };
  scene("Base");
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  blueprint("Child",
            sketch("with extends \"Base\"\nfn greet\nentry\n> delay\n> call_parent:greet"));
  scene("Child");
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  base("two");
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  EXPECT_EQ(printed, lines("one 0 one 1 two 1"));
}

TEST_P(Inheritance, AnInterfaceCanBeCalledOnAnyEntity) {
  asset("Usable", "interface", R"("functions": {"use": {"params": {"by": "string"}},
      "price": {"returns": {"result": {"type": "int", "default": -1}}, "pure": true}})");
  blueprint("Door", sketch(R"(
    with implements ["Usable"]
    fn price
    with pure true
    result result int
    entry
    > return; result = 5
    fn use
    param by string
    entry
    > delay
    > print concat('door', by))"));
  blueprint("Gate", R"("extends": "Door")");
  blueprint("Alarm", sketch(R"(
    with implements ["Usable"]
    used: event:use; params : {"who": "string"}
    > print concat('alarm', $used.who)
    > delay; seconds = 9
    fn price
    with pure true
    result result int = 6)"));
  blueprint("Main", sketch(R"(
    var all array<entity>
    begin_play
    > each: for_each; array ~ all; body > use
    use: call:Usable.use; target < each.element; by ~ to_string(tick_count())
    > print concat(to_string($price), to_string($has))
    price: call:Usable.price; target < each.element
    has: has:Usable; target < each.element)"));
  asset("Main", "scene", R"("entities": {"a": {"components": {"Gate": {}, "Alarm": {}}}, "b": {},
      "m": {"components": {"Main": {"all": ["a", "b", null]}}}})");
  EXPECT_FALSE(play("Main.scene.json", 3));
  EXPECT_EQ(printed, lines("door0 alarm0 5true -1false"));
  EXPECT_THAT(logged, HasSubstr("node 'use': invalid entity: it is null"));
}

TEST_P(Inheritance, AnImplementerThatIsOnlySpawnedMayWaitToo) {
  blueprint("Sponge", sketch(R"(
    with implements ["Fillable"]
    fn fill
    param litres float
    result result bool = true
    entry
    > delay)"));
  asset("Sponge", "prefab", R"("components": {"Sponge": {}})");
  blueprint("Main", sketch(R"(
    begin_play
    > made: spawn; prefab = "Sponge"
    > fill: call:magnetar/Fillable.fill; target < made
    > print concat(to_string($fill), to_string(tick_count())))"));
  EXPECT_TRUE(play("Main.bp.json", 1)) << logged;
  EXPECT_TRUE(play("Main.bp.json", 1)) << logged;
  EXPECT_EQ(printed, lines("true1 true1"));
}

TEST_P(Inheritance, CppDeclaresInterfacesAndAliasesToo) {
  blueprint("Sponge", sketch(R"(
    with implements ["Fillable"]
    fn fill
    param litres float
    result result bool
    entry
    > delay
    > return; result = true)"));
  blueprint("Main", sketch(R"(
    var all Crowd
    begin_play
    > each: for_each; array ~ all; body > fill
    fill: call:Fillable.fill; target < each.element; litres = 6
    > print concat(to_string($fill), to_string(tick_count())))"));
  asset("Main", "scene",
        R"("entities": {"a": {"components": {"Bucket": {}}}, "b": {"components": {"Sponge": {}}},
      "m": {"components": {"Main": {"all": ["a", "a", "b"]}}}})");
  EXPECT_TRUE(play("Main.scene.json", 3)) << logged;
  EXPECT_EQ(printed, lines("false0 true0 true1"));
}

}  // namespace
}  // namespace magnetar::testing
