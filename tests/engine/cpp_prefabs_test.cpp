#include "engine/lit_stage.hpp"
#include "engine/samples/turret.hpp"

namespace magnetar::testing {
namespace {

using sample::on_alarm;
using ::testing::HasSubstr;

MAGNETAR_LIT_ON_EVERY_BACKEND(CppPrefabs);
class CppPrefabErrors : public ::testing::Test, public LitStage {};

TEST_P(CppPrefabs, AreSpawnedAndPlacedLikeFilesAndHaveTheirOwnBehaviour) {
  blueprint("Main", sketch(R"(
    begin_play
    > made: spawn_at; prefab = "Turret"; position = [1, 0, 0]
    muzzle: get:Gun.muzzle; target < made
    event:report
    > print world_position(get_child('barrel/muzzle', find_by_name('Turret'))))"));
  scene(R"("main": {"components": {"Main": {}}},
    "placed": {"prefab": "Turret", "components": {"Gun": {"shots": 20}}})");
  const std::unique_ptr<Game> game = start();
  World& world = game->world();
  game->tick();
  EXPECT_TRUE(world.is_heard(on_alarm));
  world.send_to_all(on_alarm, 2);
  EXPECT_TRUE(world.call(world.find("main"), "Main.report"));
  world.send(world.find("placed"), on_alarm, -1);
  game->finish();
  EXPECT_EQ(printed, "loaded:muzzle\nloaded:muzzle\nbang\nbang\n(1, 0, -2)\nspent:22\nspent:12\n");
  EXPECT_EQ(logged, "Main.scene.json: error: entity 'placed': Gun, in on_alarm: it jammed\n");
}

TEST_P(CppPrefabs, OnlyThePrefabsOwnGraphOverridesADefault) {
  blueprint("Wary", sketch(R"(
    begin_play
    > print 'wary'
    alarm: on_alarm
    > loud: branch; condition ~ $alarm.level > 5; true > fire; false > shrug
    fire: call:Gun.fire; level = 1
    shrug: print 'shrug')"));
  blueprint("Siren", sketch("on_alarm\n> print 'wail'"));
  asset("Guard", "prefab", R"("prefab": "Turret", "graph": "Wary")");
  scene(
      R"("guard": {"prefab": "Guard"}, "plain": {"prefab": "Turret", "components": {"Siren": {}}})");
  const std::unique_ptr<Game> game = start();
  game->world().send_to_all(on_alarm, 2);
  game->world().send(game->world().find("guard"), on_alarm, 9);
  game->finish();
  EXPECT_EQ(printed,
            lines("loaded:muzzle wary loaded:muzzle shrug bang wail bang spent:11 spent:12"));
  EXPECT_EQ(logged, "");
}

TEST_P(CppPrefabs, AnEventForAllReachesWaitersAndHeedsAPause) {
  blueprint("Sleeper", sketch("begin_play\n> wait:on_alarm\n> print 'woke'"));
  blueprint("Game", sketch("on_alarm\n> print 'game'"));
  blueprint("Menu", sketch("with ticks_when_paused true\non_alarm\n> print 'menu'"));
  scene(
      R"("a": {"components": {"Sleeper": {}}}, "b": {"components": {"Menu": {}}}, "c": {"components": {"Game": {}}})");
  const std::unique_ptr<Game> game = start();
  for (const bool paused : {true, false}) {
    game->world().set_paused(paused);
    noted();
    game->tick();
    EXPECT_EQ(noted(true), paused ? "sensors tick" : "sensors tick, power tick, lights tick");
    game->world().send_to_all(on_alarm, 1);
  }
  EXPECT_EQ(printed, lines("menu woke menu game"));
}

TEST_F(CppPrefabErrors, AProjectsFileShadowsOne) {
  asset("Turret", "prefab", R"("prefab": "magnetar/Turret", "components": {"Gun": {"shots": 1}})");
  blueprint("Main", sketch(R"(
    begin_play
    > spawn; prefab = "Turret"
    > spawn; prefab = "magnetar/Turret")"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("spent:1 spent:10"));
}

TEST_F(CppPrefabErrors, AWrongDefinitionIsNamed) {
  scene("");
  const std::pair<void (*)(Prefab&), const char*> cases[] = {
      {[](Prefab& root) { root.child("a/b"); }, "prefab 'Turret': 'a/b' cannot name an entity"},
      {[](Prefab& root) { root.add<sample::Journal>(); },
       "sample::Journal is no declared component"},
      {[](Prefab& root) { root.child("bulb").add<sample::Glow>().watts = 0; },
       "turret.hpp: error: entity 'Turret/bulb': Glow: it needs some watts"}};
  for (const auto& [define, message] : cases) {
    options.libraries.back().prefabs[0].define = define;
    EXPECT_EQ(load("Main.scene.json"), nullptr);
    EXPECT_THAT(logged, HasSubstr(message));
  }
}

}  // namespace
}  // namespace magnetar::testing
