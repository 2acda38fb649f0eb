#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Scenes);

void tick(Game& game, int ticks) {
  for (int i = 0; i < ticks; ++i) game.tick();
}

TEST_P(Scenes, OnlyPersistentEntitiesOutliveOneAndAreNotDoubledOnComingBack) {
  blueprint("Talker", sketch(R"(
    var friend entity
    begin_play
    > print concat('+', get_name())
    > branch; condition ~ is_valid(friend); true > greet
    greet: print concat('hi:', get_name(friend))
    end_play
    > print concat('-', get_name()))"));
  blueprint("Hero", sketch(R"(
    begin_play
    > add:Persistent
    > set_name; name = "Ada"
    > load_scene; scene = "Cave"
    > print current_scene()
    > wait_ticks; ticks = 3
    > print current_scene()
    > print world_position(find_child('sword')).x
    > load_scene; scene = "Main")"));
  scene(
      R"("ship": {"components": {"Talker": {"friend": "ship/hero/sword"}, "Transform": {"position": [7, 0, 0]}}, "children": {
    "hero": {"components": {"Hero": {}, "Talker": {}}, "children": {"sword": {"components": {"Talker": {}}}}}}})");
  scene(R"("bat": {"components": {"Talker": {}}})", "Cave");
  const std::unique_ptr<Game> game = start();
  EXPECT_EQ(std::exchange(printed, {}), lines("+ship hi:sword Main +Ada +sword"));
  const Entity hero = game->world().find("ship/hero");
  const std::filesystem::path file = saves.path() / "game.json";
  for (int i = 0; i < 5; ++i) {
    ASSERT_TRUE(game->save(file).and_then([&] { return game->load_save(file); }));
    game->tick();
  }
  EXPECT_EQ(printed, lines("-ship +bat Cave 7 -bat +ship hi:sword"));
  EXPECT_EQ(game->world().find("ship/hero"), hero);
  EXPECT_EQ(game->world().find("bat"), Entity::none);
  EXPECT_EQ(game->world().entities_with<Transform>().size(), 3);
  EXPECT_EQ(logged, "");
}

TEST_P(Scenes, LeavingOneEndsAPauseAndLeavesNoLootBehind) {
  blueprint("Enemy", sketch(R"(
    begin_play
    > set_paused
    > load_scene; scene = "Cave"
    end_play
    > print 'dropped'
    > spawn; prefab = "Loot"
    > kept: spawn; prefab = "Loot"
    > add:Persistent; target < kept)"));
  blueprint("Loot", sketch("end_play\n> print 'loot'"));
  blueprint("Bat", sketch(R"(
    on_tick
    > print array_length(find_all_by_name('Loot'))
    > load_scene; scene = "Main"
    > quit)"));
  asset("Loot", "prefab", R"("components": {"Loot": {}})");
  scene(R"("enemy": {"components": {"Enemy": {}}})");
  scene(R"("bat": {"components": {"Bat": {}}})", "Cave");
  EXPECT_TRUE(play("Main.scene.json", 2)) << logged;
  EXPECT_EQ(printed, lines("dropped 1 loot"));
}

TEST_P(Scenes, WhilePausedTheDiskIsStillServedAndCooldownsKeepTheirLength) {
  blueprint("Menu", sketch("with ticks_when_paused true"));
  blueprint("Main", sketch(R"(
    begin_play
    > set_paused
    > save_slot; slot = "best"; value = 7
    > print 'saved'
    event:cool
    > cooldown; name = "shot"; seconds = 5; ready > menu
    menu: add:Menu
    > print cooldown_remaining('shot'))"));
  scene(R"("it": {"components": {"Main": {}}})");
  const std::unique_ptr<Game> game = start();
  while (game->is_busy()) game->tick();
  tick(*game, 1000);
  EXPECT_TRUE(game->world().call(game->world().find("it"), "Main.cool"));
  EXPECT_EQ(printed, lines("saved 5"));
}

TEST_P(Scenes, AMissingOneIsAnError) {
  blueprint("Main", sketch("begin_play\n> go: load_scene; scene = \"Nowhere\""));
  EXPECT_FALSE(play());
  EXPECT_THAT(logged, HasSubstr("node 'go', pin 'scene': unknown scene 'Nowhere'"));
  blueprint("Main", sketch("begin_play\n> go: load_scene"));
  EXPECT_FALSE(play());
  EXPECT_THAT(logged, HasSubstr("node 'go': no scene is given"));
}

// The pause covers ticks 2 to 6, so all that it holds comes five ticks late.
TEST_P(Scenes, APauseHoldsTicksWaitsAndTimeExceptInClassesThatGoOn) {
  folder.write("magnetar.toml", "tick_rate = 1");
  blueprint("Play", sketch(R"(
    begin_play
    > set_timer; seconds = 2; fired > ring
    > cooldown; name = "shot"; seconds = 4; ready > slide
    ring: print concat('ring@', to_string(tick_count()))
    slide: tween; from = 0.0; to = 3.0; seconds = 3; easing = "Linear"; update > show
    show: print concat('slide:', to_string($slide.value))
    on_tick
    > print concat('t', to_string(game_time())))"));
  blueprint("Menu", sketch(R"(
    with ticks_when_paused true
    begin_play
    > delay; seconds = 1
    > set_paused
    > print is_paused()
    > fade: tween; from = 0.0; to = 2.0; seconds = 2; easing = "Linear"; update > show; finished > rest
    show: print concat('fade:', to_string($fade.value))
    rest: delay; seconds = 3
    > print cooldown_remaining('shot', find_by_name('play'))
    > set_paused; paused = false)"));
  scene(R"("play": {"components": {"Play": {}}}, "menu": {"components": {"Menu": {}}})");
  const std::unique_ptr<Game> game = start();
  const std::filesystem::path file = saves.path() / "game.json";
  tick(*game, 4);
  const std::unique_ptr<Game> loaded = load("Main.scene.json");
  ASSERT_TRUE(game->save(file).and_then([&] { return loaded->load_save(file); }));
  tick(*loaded, 4);
  EXPECT_EQ(printed, lines("slide:1 true t1 fade:1 fade:2 3 ring@7 slide:2 t2 slide:3 t3"));
  EXPECT_EQ(logged, "");
}

TEST_P(Scenes, APauseLengthensATimeOutThatIsWaitedForAgain) {
  folder.write("magnetar.toml", "tick_rate = 1");
  blueprint("Holder", sketch(R"(
    begin_play
    > lock; name = "door"
    > delay; seconds = 2
    > unlock; name = "door")"));
  blueprint("Queuer", sketch(R"(
    begin_play
    > lock; name = "door"; timeout = 6; timed_out > late
    > delay; seconds = 99
    late: print tick_count())"));
  scene(
      R"("a": {"components": {"Holder": {}}}, "b": {"components": {"Queuer": {}}}, "c": {"components": {"Queuer": {}}})");
  const std::unique_ptr<Game> game = start();
  game->world().set_paused(true);
  tick(*game, 10);
  game->world().set_paused(false);
  tick(*game, 10);
  EXPECT_EQ(printed, "16\n");
}

TEST_P(Scenes, APauseThatNothingCanEndEndsAHeadlessRun) {
  blueprint("Main", sketch(R"(
    begin_play
    > set_time_scale; scale = 0.5
    > print time_scale()
    > set_paused
    > delay; seconds = 1
    on_tick
    > print 'tick'
    end_play
    > stop: set_time_scale; scale = 0)"));
  scene(R"("a": {"components": {"Main": {}}})");
  const std::unique_ptr<Game> game = start();
  EXPECT_FALSE(game->is_busy());
  EXPECT_EQ(game->time_scale(), 0.5);
  game->finish();
  EXPECT_EQ(printed, "0.5\n");
  EXPECT_THAT(logged, HasSubstr("node 'stop': the scale must be from 0.01 to 100"));
}

}  // namespace
}  // namespace magnetar::testing
