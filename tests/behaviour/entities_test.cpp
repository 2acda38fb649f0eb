#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Entities);

constexpr const char* talker = R"(
  var name string = "new"
  var items array<int> = [1]
  main
  > print concat('main:', name)
  begin_play
  > print concat('begin:', name)
  on_tick
  > print concat('tick:', name)
  end_play
  > print concat('end:', name)
  event:greet
  > print concat('hello:', name)
  fn count
  param extra int = 10
  result result int
  entry
  > return; result ~ array_length(items) + extra)";

constexpr const char* talker_prefab = R"({"format": "prefab/1", "components": {"Talker": {}}})";

TEST_P(Entities, ClassesTickByOrderThenNameAndStartInSceneOrder) {
  const auto named = [](const std::string& name) {
    return sketch(fmt::format(
        "main\n> print 'm{0}'\nbegin_play\n> print 'b{0}'\non_tick\n> print 't{0}'", name));
  };
  blueprint("A", named("A"));
  blueprint("B", named("B"));
  blueprint("C", R"("tick_order": -1, )" + named("C"));
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
    "z": {"components": {"B": {}, "C": {}}}, "y": {"components": {"A": {}}}}})");
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  EXPECT_EQ(printed, lines("mB mC mA bB bC bA tC tA tB"));
}

TEST_P(Entities, ASpawnedOneIsUsableAtOnceAndBeginsOnTheNextTick) {
  blueprint("Talker", sketch(talker));
  folder.write("Talker.prefab.json", talker_prefab);
  blueprint("Main", sketch(R"(
    items: get:Talker.items; target < made
    on_tick
    > print tick_count()
    > made: spawn; prefab = "Talker"
    > set:Talker.name to_string(tick_count()); target < made
    > array_push; array < items; value = 2
    > counted: call:Talker.count; target < made
    > print $counted
    > call:Talker.greet; target < made)"));
  EXPECT_TRUE(play("Main.bp.json", 2)) << logged;
  EXPECT_EQ(printed, lines("1 12 hello:1 begin:1 2 12 hello:2 tick:1 end:1 end:2"));
}

TEST_P(Entities, ADestroyedOneIsReadableUntilItsRemovalButGetsNoEvents) {
  blueprint("Talker", sketch(talker));
  blueprint("Boss", sketch(R"(
    var victim ref<Talker>
    name: get:Talker.name; target ~ victim
    on_tick
    > destroy; target ~ victim
    > destroy; target ~ victim
    > print is_valid(victim)
    > print $name
    > call:Talker.greet; target ~ victim)"));
  folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
    "boss": {"components": {"Boss": {"victim": "a"}}},
    "a": {"components": {"Talker": {"name": "a"}},
          "children": {"kid": {"components": {"Talker": {"name": "kid"}}}}},
    "b": {"components": {"Talker": {"name": "b"}}}}})");
  EXPECT_FALSE(play("Main.scene.json", 2));
  EXPECT_EQ(printed, lines("main:a main:kid main:b begin:a begin:kid begin:b "
                           "false a tick:b end:a end:kid false tick:b end:b"));
  EXPECT_THAT(logged, HasSubstr("node 'name', pin 'target': invalid entity"));
}

TEST_P(Entities, AnOldReferenceNeverReachesANewEntity) {
  folder.write("Empty.prefab.json", R"({"format": "prefab/1"})");
  blueprint("Main", sketch(R"(
    var old entity
    on_tick
    > made: spawn; prefab = "Empty"
    > print is_valid(old) or old == $made
    > set:old $made
    > destroy; target < made)"));
  EXPECT_TRUE(play("Main.bp.json", 3)) << logged;
  EXPECT_EQ(printed, lines("false false false"));
}

TEST_P(Entities, AnInstanceKeepsItsVariablesWhileItSpawnsManyOfItsClass) {
  folder.write("Main.prefab.json", R"({"format": "prefab/1", "components": {"Main": {}}})");
  blueprint("Main", sketch(R"(
    var total int
    main
    > loop: for_loop; end = 5000; body > made; completed > done
    made: spawn; prefab = "Main"
    > set:total total + 1
    done: destroy
    > print total
    > print is_valid(self()))"));
  EXPECT_TRUE(play("Main.bp.json", 1)) << logged;
  EXPECT_EQ(printed, lines("5000 false"));
}

TEST_P(Entities, AChangeThroughAReferenceToSelfIsSeenAtOnce) {
  blueprint("Main", sketch(R"(
    var n int = 1
    var me entity
    through: get:Main.n; target ~ me
    position: get:Transform.position
    begin_play
    > set:me self()
    > print n + $through
    > set:Main.n 2; target ~ me
    > print n + $through
    > set:n 3
    > print n + $through
    > call:Main.bump; target ~ me
    > print n + $through
    > set:Transform.position $position + 2; target ~ me
    > print $position
    fn bump
    entry
    > set:n n + 1)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("2 4 6 8") + "(2, 2, 2)\n");
}

TEST_P(Entities, TheWorldsHashFollowsItsStateAndNotTheBackEnd) {
  blueprint("Main", sketch(R"(
    var seen map<string,array<float>>
    var none array<float>
    tick: on_tick
    > array_push; array ~ map_get(seen, 'dt', none); value < tick.delta_time
    > print $tick.delta_time
    event:unused)"));
  const auto hash_after = [&](int ticks) {
    const std::unique_ptr<Game> game = load();
    game->start();
    for (int tick = 0; tick < ticks; ++tick) game->tick();
    return game->world_hash();
  };
  const std::uint64_t hash = hash_after(1);
  EXPECT_EQ(printed, "0.016666666666666666\n");
  EXPECT_NE(hash_after(2), hash);
  options.backend = Backend::vm;
  options.optimise = false;
  EXPECT_EQ(hash_after(1), hash);
  folder.write("magnetar.toml", "tick_rate = 50");
  EXPECT_NE(hash_after(1), hash);
}

TEST_P(Entities, TheWorldsHashFollowsValuesAndNotTheOrderOfVariables) {
  const auto hash_with = [&](const char* variables) {
    blueprint("Main", sketch(variables));
    return load()->world_hash();
  };
  const std::uint64_t hash = hash_with("var a int = 1\nvar b int = 2");
  EXPECT_EQ(hash_with("var b int = 2\nvar a int = 1"), hash);
  EXPECT_NE(hash_with("var a int = 2\nvar b int = 1"), hash);
}

}  // namespace
}  // namespace magnetar::testing
