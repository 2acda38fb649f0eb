#include <gmock/gmock.h>

#include <cstdlib>
#include <set>
#include <thread>

#include "apps/arena_bot.hpp"
#include "apps/example.hpp"
#include "input/input.hpp"
#include "input/options.hpp"
#include "magnetar/game.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/audio.hpp"
#include "magnetar/libraries/input.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/ui.hpp"
#include "magnetar/libraries/visuals.hpp"

namespace magnetar::testing {
namespace {

using input::GamepadAxis;
using input::GamepadButton;
using input::InputEvent;
using input::Key;
using ::testing::ContainsRegex;

constexpr int minute = 3600;

class Arena : public Example {
 public:
  Arena() : Example("arena") {}

  void start(const input::InputOptions& input = {}) {
    if (game) game->finish();
    game.reset();  // which waits for its saves
    game = Game::load(folder.path(),
                      {.libraries = {libraries::standard(), libraries::input(), libraries::audio(),
                                     libraries::assets(), libraries::visuals(), libraries::ui()},
                       .workers = 0,
                       .subsystem_options = {input},
                       .save_folder = saves.path(),
                       .log = [](std::string_view line) { ADD_FAILURE() << line; }});
    if (!game) throw std::runtime_error("Arena did not load");
    game->start();
  }
  void tick(int ticks) const {
    for (int i = 0; i < ticks; ++i) game->tick();
  }
  void push(const InputEvent& event) const {
    game->world().require<input::Input>().queue()->push(event);
  }
  void tap(input::Button button) const {
    push(InputEvent::press(button));
    tick(2);
    push(InputEvent::release(button));
    tick(2);
  }

  template <class T>
  [[nodiscard]] T read(const char* path, const char* variable) const {
    return game->world().read<T>(game->world().find(path), variable).value();
  }
  [[nodiscard]] bool shows(const char* path) const { return read<bool>(path, "Widget.visible"); }
  [[nodiscard]] std::string text(const char* path) const {
    return read<std::string>(path, "Text.text");
  }
  [[nodiscard]] Vec3 player() const { return read<Vec3>("player", "Transform.position"); }
  [[nodiscard]] std::int64_t score() const { return read<std::int64_t>("rules", "Progress.score"); }

  // The disk takes any number of ticks.
  [[nodiscard]] std::string await_text(const char* path) const {
    for (int tries = 0; tries < 20'000 && !text(path).contains("HIGH SCORE"); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      tick(1);
    }
    return text(path);
  }

  // A player who stands still and fires one way, until the swarm has won.
  void lose() const {
    for (int ticks = 0; !shows("game over"); ++ticks) {
      ASSERT_LT(ticks, 20'000);
      if (shows("upgrades")) tap(Key::enter);
      tick(1);
    }
  }

  TemporaryFolder saves;
  std::unique_ptr<Game> game;
};

TEST_F(Arena, IsCanonicalFreeOfWarningsAndMovesItsCrowdsAsKernels) {
  const Finished checked = run_magnetar(folder.path(), {"check", ".", "--explain"});
  EXPECT_EQ(checked.status, 0);
  EXPECT_EQ(checked.err, "");
  for (const std::string kind : {"Mite", "Spitter", "Brute"}) {
    EXPECT_THAT(checked.out, ContainsRegex(kind + ": vectorised"));
  }
  EXPECT_EQ(run_magnetar(folder.path(), {"fmt", ".", "--check"}).status, 0);
}

TEST_F(Arena, ItsRecordingGivesOneHashOnBothBackEnds) {
  const auto replay = [&](std::vector<std::string> flags) {
    flags.insert(flags.end(),
                 {"--replay", "two_minutes.input.json", "--save-folder", saves.path()});
    return play(flags);
  };
  const std::string expected = replay({});
  EXPECT_THAT(expected, ::testing::MatchesRegex("[0-9a-f]{16}\n"));
  EXPECT_EQ(replay({"--ticks", "7200"}), expected) << "it ends where the recording does";
  EXPECT_EQ(replay({"--backend", "native"}), expected);
  EXPECT_NE(replay({"--ticks", "4000", "--no-batch", "--save", "game.json"}), expected);
  EXPECT_EQ(replay({"--load", "game.json"}), expected);
}

TEST_F(Arena, ItsRecordingPlaysTheWholeGame) {
  start({.replay = folder.path() / "two_minutes.input.json"});
  const World& world = game->world();
  std::set<std::string, std::less<>> seen;
  while (world.tick_count() < 2 * minute) {
    tick(10);
    for (const Entity entity : world.entities_with<Transform>())
      seen.emplace(world.name_of(entity));
    if (world.find("player") == Entity::none) continue;
    for (const char* menu : {"pause", "upgrades"}) {
      if (shows(menu) && world.is_paused()) seen.insert(std::string("open ") + menu);
    }
  }
  EXPECT_THAT(seen, ::testing::IsSupersetOf({"play", "Mite", "Spitter", "Brute", "Bolt", "Orb",
                                             "Shard", "RepairKit", "open pause", "open upgrades"}));
  EXPECT_FALSE(world.is_paused());
  EXPECT_TRUE(read<bool>("player", "Player.is_alive"));
  EXPECT_GE(read<std::int64_t>("rules", "Waves.wave"), 5);
  EXPECT_GE(read<std::int64_t>("rules", "Progress.level"), 5);
  EXPECT_GT(score(), 2000);
  EXPECT_THAT(text("hud/score"), ::testing::MatchesRegex("[0-9]+,[0-9]{3}"));
}

// MAGNETAR_RECORD_ARENA=1 makes this game the example's recording.
TEST_F(Arena, ABotPlaysWithEitherHandsAndIsReplayed) {
  const std::filesystem::path recording = folder.path() / "bot.input.json";
  start({.record = recording});
  ArenaBot bot(game->world());
  for (int now = 0; now < 2 * minute; ++now) {
    if (now == 60) bot.tap(Key::enter);
    if (now == 400 || now == 460) bot.tap(Key::escape);
    bot.play(now < minute ? ArenaBot::Hands::on_keys_and_mouse : ArenaBot::Hands::on_gamepad);
    tick(1);
  }
  const std::uint64_t hash = game->world_hash();
  EXPECT_GT(score(), 2000);
  start({.replay = recording});
  tick(2 * minute);
  EXPECT_EQ(game->world_hash(), hash);
  if (std::getenv("MAGNETAR_RECORD_ARENA") != nullptr) {
    copy_file(recording, MAGNETAR_SOURCE_FOLDER "/examples/arena/two_minutes.input.json",
              std::filesystem::copy_options::overwrite_existing);
  }
}

// The bot takes whichever upgrade is in focus, so one who chooses should last longer.
TEST_F(Arena, EachGameDiffersAndLastsABotAboutFiveMinutes) {
  std::set<double> minutes;
  constexpr int games = 5;
  for (int wait = 1; wait <= games; ++wait) {
    start();
    ArenaBot bot(game->world());
    tick(wait);
    tap(Key::enter);
    while (!shows("game over")) {
      ASSERT_LT(game->world().tick_count(), 15 * minute);
      bot.play(ArenaBot::Hands::on_gamepad);
      tick(1);
    }
    minutes.insert(static_cast<double>(game->world().tick_count()) / minute);
  }
  ASSERT_EQ(minutes.size(), games);
  EXPECT_NEAR(*std::next(minutes.begin(), games / 2), 5, 1.5);
}

TEST_F(Arena, EndsRestartsAndKeepsTheHighScoreForTheNextRun) {
  start();
  tick(5);
  EXPECT_EQ(text("menu/best"), "");
  tap(Key::enter);
  push(InputEvent::press(Key::up));
  lose();
  const std::string best = std::to_string(score());
  ASSERT_THAT(score(), ::testing::AllOf(::testing::Gt(0), ::testing::Lt(1000)));
  EXPECT_EQ(text("game over/panel/score"), best);
  EXPECT_EQ(await_text("game over/panel/best"), "NEW HIGH SCORE");
  push(InputEvent::release(Key::up));

  tap(Key::enter);
  EXPECT_FALSE(shows("game over"));
  EXPECT_FALSE(game->world().is_paused());
  EXPECT_EQ(score(), 0);
  EXPECT_EQ(read<double>("player", "Player.health"), 100);
  for (const Key key : {Key::escape, Key::down, Key::enter}) tap(key);  // "Give up"
  tick(90);
  EXPECT_TRUE(shows("game over"));
  EXPECT_EQ(await_text("game over/panel/best"), "HIGH SCORE  " + best);

  start();
  EXPECT_EQ(await_text("menu/best"), "HIGH SCORE  " + best);
}

TEST_F(Arena, AGamepadStartsMovesAimsPausesAndUpgrades) {
  start();
  tick(2);
  tap(GamepadButton::south);
  push(InputEvent::tilt(GamepadAxis::left_x, 1));
  push(InputEvent::tilt(GamepadAxis::right_y, -1));
  tick(60);
  // A second at 7.5 m/s, less a tenth of one to gather speed.
  EXPECT_NEAR(player().x, 6.75, 0.15);
  EXPECT_EQ(player().z, 0);
  World& world = game->world();
  Vec3 bolt;
  for (const Entity entity : world.entities_with<Transform>()) {
    if (world.name_of(entity) == "Bolt") bolt = world.read<Vec3>(entity, "Velocity.linear").value();
  }
  EXPECT_NEAR(bolt.z, 30, 0.01) << "down on the stick is towards the camera";

  tap(GamepadButton::start);
  EXPECT_TRUE(shows("pause"));
  const Vec3 held = player();
  tick(30);
  EXPECT_EQ(player(), held);
  tap(GamepadButton::start);
  EXPECT_GT(player().x, held.x);
  push(InputEvent::tilt(GamepadAxis::left_x, 0));

  // Level 1 takes 10 energy and level 2 takes 18, so this is two choices.
  ASSERT_TRUE(world.call(world.find("rules"), "Progress.add_energy", 28));
  for (int choice = 0; choice < 2; ++choice) {
    tick(30);
    ASSERT_TRUE(shows("upgrades"));
    tap(GamepadButton::start);
    EXPECT_FALSE(shows("pause"));
    const auto offered = read<std::string>("upgrades/right", "Card.upgrade");
    tap(GamepadButton::dpad_right);
    tap(GamepadButton::south);
    const auto taken = read<Map<String, std::int64_t>>("upgrades", "UpgradeMenu.taken");
    EXPECT_NE(taken.find(String(offered)), nullptr) << offered;
  }
  tick(30);
  EXPECT_FALSE(world.is_paused());
  EXPECT_EQ(text("hud/level"), "LEVEL 3");
}

}  // namespace
}  // namespace magnetar::testing
