// Whole runs that are played again, also across saves, loads and restarts.

#include <thread>

#include "input/nodes.hpp"
#include "input/player.hpp"

namespace magnetar::testing {
namespace {

// Any difference in its input, or in the tick of that, changes its variables.
constexpr const char* walker = R"(
  var path float
  var jumps int
  on_tick
  > set:path path * 1.01 + input_axis('move_x') + mouse_motion().x + mouse_position().y
  action: on_input_action
  > set:jumps jumps * 3 + tick_count()
  key: on_input_key
  > branch; condition ~ $key.pressed and $key.key == Key.F9; true > load
  load: load_game; slot = "quick")";

class Replays : public PlayedOnEveryBackend {
 protected:
  Replays() { blueprint("Main", sketch(walker)); }

  // Ten ticks of play, which differ with the seed.
  void wander(int seed) {
    for (int i = seed; i < seed + 10; ++i) {
      const float share = static_cast<float>(i % 17) / 17;
      tick({i % 4 < 2 ? InputEvent::press(Key::space) : InputEvent::release(Key::space),
            InputEvent::move({share, share * 7}, {share / 3, 0}),
            InputEvent::tilt(GamepadAxis::left_x, share, 1)});
    }
  }
  void save(const std::filesystem::path& name) { ASSERT_TRUE(game->save(file(name))); }
  void load(const char* name) { ASSERT_TRUE(game->load_save(file(name))); }
  std::uint64_t hash_at(std::int64_t count) {
    tick_until(count);
    EXPECT_EQ(logged, "");
    return game->world_hash();
  }
  void tick_until_loaded() {
    for (std::int64_t last = -1;
         std::exchange(last, game->world().tick_count()) < game->world().tick_count();) {
      ASSERT_LT(last, 10'000'000);
      game->tick();
      std::this_thread::yield();
    }
  }
};
INSTANTIATE_TEST_SUITE_P(, Replays, ::testing::ValuesIn(every_mode),
                         [](const auto& test) { return test.param.name; });

TEST_P(Replays, GiveTheRecordedHashFromTheStartOrFromASave) {
  ASSERT_TRUE(begin({.record = "run.json"})) << logged;
  wander(0);
  save("middle.json");
  const std::uint64_t middle = game->world_hash();
  wander(11);
  const std::uint64_t end = hash_at(25);

  ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
  tick({InputEvent::press(Key::d)});
  EXPECT_EQ(hash_at(25), end);
  load("middle.json");
  EXPECT_EQ(hash_at(25), end);

  ASSERT_TRUE(open({.replay = "run.json"})) << logged;
  load("middle.json");
  EXPECT_EQ(game->world_hash(), middle);
  EXPECT_EQ(hash_at(25), end);
}

TEST_P(Replays, OneThatBeganFromASaveNeedsThatSave) {
  ASSERT_TRUE(begin()) << logged;
  wander(0);
  save("middle.json");
  ASSERT_TRUE(open({.record = "run.json"})) << logged;
  load("middle.json");
  wander(6);
  const std::uint64_t end = hash_at(20);

  ASSERT_TRUE(open({.replay = "run.json"})) << logged;
  load("middle.json");
  EXPECT_EQ(hash_at(20), end);

  ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
  tick();
  EXPECT_THAT(logged, HasSubstr("begins from a saved game, at tick 10"));
  EXPECT_TRUE(game->had_errors());
}

TEST_P(Replays, FollowLoadGameHoweverLongItTakes) {
  std::filesystem::create_directories(options.save_folder);
  ASSERT_TRUE(begin({.record = "run.json"})) << logged;
  wander(0);
  save(options.save_folder / "quick.save.json");
  wander(3);
  tick({InputEvent::press(Key::f9)});
  tick_until_loaded();
  wander(14);
  save("second time.json");
  wander(5);
  const std::uint64_t end = hash_at(30);

  for (const std::size_t workers : {0, 2}) {
    options.workers = workers;
    ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
    tick_until_loaded();
    EXPECT_EQ(hash_at(30), end);
  }
  // Tick 20 is in the recording twice.
  ASSERT_TRUE(open({.replay = "run.json"})) << logged;
  load("second time.json");
  EXPECT_EQ(hash_at(30), end);
}

TEST_P(Replays, ARestartKeepsThePlaceInBothFiles) {
  ASSERT_TRUE(begin({.record = "run.json"})) << logged;
  wander(0);
  ASSERT_TRUE(game->world().restart_subsystem("input"));
  tick();
  wander(4);
  const std::uint64_t end = hash_at(21);

  ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
  tick_until(10);
  ASSERT_TRUE(game->world().restart_subsystem("input"));
  EXPECT_EQ(hash_at(21), end);
}

using LoadingInput = Played;

TEST_F(LoadingInput, LivePlayGoesOnWithWhatIsReallyHeld) {
  ASSERT_TRUE(begin()) << logged;
  tick({InputEvent::press(Key::space), InputEvent::press(Key::w),
        InputEvent::press(GamepadButton::east, 1)});
  ASSERT_TRUE(game->save(file("held.json")));

  ASSERT_TRUE(begin()) << logged;
  tick({InputEvent::press(Key::w), InputEvent::press(Key::f9),
        InputEvent::tilt(GamepadAxis::right_trigger, 1)});
  ASSERT_TRUE(game->load_save(file("held.json")));
  ASSERT_TRUE(game->load_save(file("held.json")));
  const Context context{game->world()};
  EXPECT_TRUE(input::is_action_just_pressed(context, "jump"));
  EXPECT_EQ(tick(), "pad0:true Space:false jump:false East1:false pad1:false");
  EXPECT_TRUE(input::is_key_down(context, Key::w));
  EXPECT_TRUE(input::is_key_down(context, Key::f9));
  EXPECT_FALSE(input::is_key_just_pressed(context, Key::f9));
  EXPECT_TRUE(input::is_action_down(context, "fire"));
  EXPECT_EQ(input::input_axis(context, "throttle"), 1);
}

TEST_F(LoadingInput, AReplayThatKeepsLoadingLetsTheRunEnd) {
  folder.write("run.json", R"({"format": "input/1", "events": [], "last_tick": 9})");
  ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
  tick();
  ASSERT_TRUE(game->save(file("early.json")));
  ASSERT_TRUE(game->load_save(file("early.json")));
  EXPECT_TRUE(game->is_busy());
  ASSERT_TRUE(game->load_save(file("early.json")));
  EXPECT_FALSE(game->is_busy());
  EXPECT_THAT(logged, HasSubstr("does not have the loads that the game makes"));
}

TEST_F(LoadingInput, ASaveFromAnotherTickThanTheRecordedOneIsAWarning) {
  folder.write("run.json", R"({"format": "input/1", "events": [{"tick": 1, "load": 7}]})");
  ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
  tick();
  ASSERT_TRUE(game->save(file("early.json")));
  ASSERT_TRUE(game->load_save(file("early.json")));
  EXPECT_THAT(logged, HasSubstr("loaded a game at tick 7, but this one is at tick 1"));
}

}  // namespace
}  // namespace magnetar::testing
