#include <cmath>

#include "engine/lit_stage.hpp"
#include "json/read.hpp"
#include "json/write.hpp"

namespace magnetar::testing {
namespace {

using sample::Glow;
using sample::Lights;
using ::testing::HasSubstr;

class Syncing : public ::testing::Test, public LitStage {};
MAGNETAR_LIT_ON_EVERY_BACKEND(SyncingFromGraphs);

constexpr const char* room = R"(
  "room": {"components": {"Transform": {"position": [1, 0, 0]}}, "children": {
    "table": {"children": {"candle": {"components": {"Glow": {}, "Transform": {"position": [0, 2, 0]}}}}}}},
  "torch": {"components": {"Glow": {}}})";

TEST_P(SyncingFromGraphs, OnlyWhatChangedIsPushedAndWhatIsGoneIsTakenBack) {
  blueprint("Main", sketch(R"(
    on_tick
    > switch tick_count(); 2 > move; 3 > dim; 4 > light; 5 > snuff; 6 > raze; 7 > flash
    move: set:Transform.position; value = [5, 0, 0]; target ~ find_by_name('room')
    dim: set:Glow.watts 0.5; target ~ find_by_name('torch')
    light: add:Glow
    snuff: remove:Glow
    raze: destroy; target ~ find_by_name('room')
    flash: add:Glow
    > remove:Glow)"));
  scene(fmt::format(R"({}, "main": {{"components": {{"Main": {{}}}}}})", room));
  const std::unique_ptr<Game> game = start();
  EXPECT_THAT(noted(),
              ::testing::EndsWith("lights put candle, lights put torch, lights after_sync"));
  const Entity candle = game->world().find("room/table/candle");
  const auto& lit = game->world().require<Lights>().lit;
  EXPECT_EQ(lit.at(candle), (Vec3{1, 2, 0}));
  const auto tick = [&] {
    game->tick();
    return noted();
  };
  EXPECT_EQ(tick(), "");
  EXPECT_EQ(tick(), "lights move candle, lights after_sync");
  EXPECT_EQ(lit.at(candle), (Vec3{5, 2, 0}));
  EXPECT_EQ(tick(), "lights put torch, lights after_sync");
  EXPECT_EQ(tick(), "lights put main, lights after_sync");
  EXPECT_EQ(tick(), "lights drop main, lights after_sync");
  EXPECT_EQ(tick(), "lights drop candle, lights after_sync");
  EXPECT_EQ(tick(), "lights put main, lights after_sync, lights drop main, lights after_sync");
  EXPECT_EQ(tick(), "");
  EXPECT_EQ(lit.size(), 1);
  EXPECT_EQ(logged, "");
}

TEST_F(Syncing, FindsAChangeAmongManyAndLeavesTheGameItsOwnMarks) {
  scene("");
  const std::unique_ptr<Game> game = start();
  World& world = game->world();
  std::vector<Entity> all(40000);
  for (int i = 0; Entity& entity : all) {
    world.add<Glow>(entity = world.create());
    world.set_name(entity, std::to_string(i++));
  }
  game->tick();
  std::vector<Entity> changed;
  world.take_changes<Transform>(changed);
  EXPECT_EQ(changed, all);
  noted();

  world.change<Transform>(all[16383]);
  world.change<Glow>(all[39999]);
  world.set_parent(all[0], all[1]).value();
  game->tick();
  EXPECT_EQ(noted(), "lights move 0, lights move 16383, lights put 39999, lights after_sync");
  world.take_changes<Transform>(changed);
  EXPECT_THAT(changed, ::testing::ElementsAre(all[0], all[16383]));
}

TEST_F(Syncing, AFollowerIsPushedOnceHoweverManyOfItsParentsMoved) {
  scene(room);
  const std::unique_ptr<Game> game = start();
  World& world = game->world();
  world.set_parent(world.find("room"), world.find("torch")).value();
  for (int round = 1; round <= 2; ++round) {
    noted();
    for (const Entity entity : world.entities_with<Transform>())
      world.change<Transform>(entity)->position.z += 1;
    game->tick();
    EXPECT_EQ(noted(), "lights move candle, lights move torch, lights after_sync");
    EXPECT_EQ(world.require<Lights>().lit.at(world.find("room/table/candle")).z, 4 * round);
  }
}

TEST_F(Syncing, ABadValueIsNamedAndHasNoEffectUntilItIsPutRight) {
  scene(room);
  const std::unique_ptr<Game> game = start();
  World& world = game->world();
  noted();
  world.change<Transform>(world.find("room"))->scale.y = NAN;
  world.change<Glow>(world.find("torch"))->watts = 0;
  game->tick();
  EXPECT_EQ(noted(), "lights drop candle, lights drop torch, lights after_sync");
  EXPECT_THAT(
      logged,
      HasSubstr(
          "Main.scene.json: error: entity 'room/table/candle': Glow: its transform holds a NaN"));
  EXPECT_THAT(logged,
              HasSubstr("Main.scene.json: error: entity 'torch': Glow: it needs some watts"));

  world.change<Transform>(world.find("room"))->scale.y = 1;
  world.change<Transform>(world.find("torch"));
  game->tick();
  EXPECT_EQ(noted(), "lights put candle, lights after_sync");
  game->finish();
  EXPECT_THAT(logged, HasSubstr("this happened 2 times in all: entity 'torch'"));
  EXPECT_TRUE(game->had_errors());
}

TEST_F(Syncing, AnExceptionIsThatComponentsErrorAlone) {
  scene(room);
  journal.throws_at = {"lights put candle"};
  const std::unique_ptr<Game> game = start();
  EXPECT_THAT(logged, HasSubstr("entity 'room/table/candle': Glow: a fuse blew"));
  EXPECT_EQ(game->world().require<Lights>().lit.size(), 1);
}

TEST_F(Syncing, BadValuesInAFileAreNamedWithTheirLineAndEntity) {
  folder.write("a/Paper.png", "");
  folder.write("b/Paper.jpg", "");
  asset("Lamp", "prefab", R"("children": {"bulb": {"components": {"Glow": {"watts": 0}}}})");
  scene(R"("lamp": {"prefab": "Lamp"},
    "lost": {"components": {"Transform": {"position": [0, "nan", 0]}}},
    "huge": {"components": {"Transform": {"scale": [1e39, 1, 1]}}},
    "bare": {"components": {"Glow": {"shade": "Silk"}}},
    "vague": {"components": {"Glow": {"shade": "Paper"}}},
    "fine": {"components": {"Glow": {"shade": "b/Paper"}}})");
  folder.write("magnetar.toml", "");
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  for (const char* part :
       {"Lamp.prefab.json:1:", "entity 'bulb': Glow: it needs some watts", "Main.scene.json:2:",
        "entity 'lost': Transform: it holds a NaN", "entity 'huge': Transform",
        "entity 'bare': Glow.shade: unknown picture 'Silk'", "add a .png or .jpg file",
        "entity 'vague': Glow.shade: 2 pictures are named 'Paper'", "a/Paper, b/Paper"}) {
    EXPECT_THAT(logged, HasSubstr(part));
  }
  EXPECT_THAT(logged, ::testing::Not(HasSubstr("'fine'")));
}

TEST_F(Syncing, APreviewSyncsAsAGameDoesAndRunsNothing) {
  blueprint(
      "Main",
      sketch("begin_play\n> print 'begin'\non_tick\n> print 'tick'\nend_play\n> print 'end'"));
  scene(R"("torch": {"components": {"Glow": {}, "Main": {}}})");
  for (const RunMode mode : {RunMode::game, RunMode::headless, RunMode::preview}) {
    options.mode = mode;
    const std::unique_ptr<Game> game = start();
    World& world = game->world();
    world.change<Transform>(world.find("torch"))->position.x = 3;
    game->tick();
    EXPECT_EQ(world.require<Lights>().lit.at(world.find("torch")), (Vec3{3, 0, 0}));
    game->finish();
    const bool plays = mode != RunMode::preview;
    EXPECT_EQ(std::exchange(printed, {}), plays ? lines("begin tick end") : "");
    EXPECT_EQ(noted(true).contains("tick"), plays);
  }
}

TEST_F(Syncing, ASnapshotHasPlacesFieldsAndProperties) {
  scene(room);
  Diagnostics diagnostics;
  const json::Value snapshot = json::parse(start()->snapshot(), "", diagnostics).value();
  EXPECT_EQ(snapshot.find("format")->text, "snapshot/1");
  const json::Value& candle = snapshot.find("entities")->items.at(2);
  EXPECT_EQ(candle.find("name")->text, "candle");
  EXPECT_EQ(candle.find("parent")->text, "entity 2");
  EXPECT_EQ(json::write_line(*candle.find("world")->find("position")), "[1.0, 2.0, 0.0]");
  EXPECT_EQ(
      json::write_line(candle.find("components")->items.at(1)),
      R"({"class": "Glow", "fields": {"watts": 1.0, "shade": null}, "properties": {"lumens": 10.0}})");
}

}  // namespace
}  // namespace magnetar::testing
