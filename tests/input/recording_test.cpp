// The file of a recording: what is written, what is read, and what is refused.

#include <fmt/format.h>
#include <sys/resource.h>

#include <bit>
#include <csignal>
#include <random>

#include "input/player.hpp"
#include "input/recording/recording.hpp"

namespace magnetar::testing {
namespace {

class Recordings : public Played {
 protected:
  input::Recording read(const char* name) {
    Diagnostics diagnostics;
    const auto recording = input::read_recording(file(name), diagnostics);
    EXPECT_EQ(diagnostics.text(), "");
    return recording.value();
  }
};

constexpr const char* every_kind = R"({
  "format": "input/1",
  "tick_rate": 60,
  "events": [
    {"tick": 1, "press": "Space"},
    {"tick": 1, "mouse": [0.1, 20], "motion": [1, -2]},
    {"tick": 1, "wheel": [0, 1]},
    {"tick": 3, "connect": 1},
    {"tick": 3, "axis": "GamepadLeftX", "value": -0.3, "gamepad": 1},
    {"tick": 3, "release": "GamepadSouth", "gamepad": 1},
    {"tick": 3, "hold": "MouseLeft"},
    {"tick": 3, "disconnect": 1},
    {"tick": 3, "focus": "lost"}
  ],
  "last_tick": 4
}
)";

TEST_F(Recordings, TheFileIsWholeWhileTheGameStillRuns) {
  ASSERT_TRUE(begin({.record = "run.json"})) << logged;
  EXPECT_EQ(read("run.json").stretches.at(0).last_tick, 0);
  tick({InputEvent::press(Key::space), InputEvent::move({0.1F, 20}, {1, -2}),
        InputEvent::wheel({0, 1})});
  tick();
  tick({InputEvent::connect(1),
        InputEvent::tilt(GamepadAxis::left_x, -0.3F, 1),
        InputEvent::release(GamepadButton::south, 1),
        {.kind = InputEvent::Kind::hold, .button = MouseButton::left},
        InputEvent::disconnect(1),
        InputEvent::lose_focus()});
  tick();
  EXPECT_EQ(text_of("run.json"), every_kind);

  ASSERT_TRUE(begin({.record = "copy.json", .replay = "run.json"})) << logged;
  while (game->is_busy()) tick({InputEvent::press(Key::x)});
  EXPECT_EQ(text_of("copy.json"), every_kind);
}

TEST_F(Recordings, FloatsReadBackTheSame) {
  ASSERT_TRUE(begin({.record = "run.json"})) << logged;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  // The first is one that reading by way of a double gets wrong.
  std::vector<float> all{7.038531e-26F, 1e-45F, 1e9F};
  while (all.size() < 2000)
    all.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(random() % 0x4e000000)));
  for (const float value : all) subsystem().queue()->push(InputEvent::wheel({value, -value}));
  tick();
  const std::vector<input::TimedEvent> events = read("run.json").stretches.at(0).events;
  ASSERT_EQ(events.size(), all.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    ASSERT_EQ(events[i].event.motion, (Vec2{all[i], -all[i]})) << all[i];
}

TEST_F(Recordings, FilesAsPeopleSaveThemReadLikeCleanOnes) {
  const std::string text =
      "// A jump }\r\n{\"events\": [\r\n  {\"press\": \"Space\", \"tick\": 2.0,}, /* [ */\r\n], "
      "\"format\": \"input/1\",}";
  std::string utf16 = "\xff\xfe";
  for (const char character : text) utf16 += {character, '\0'};
  for (const std::string& bytes : {text, "\xef\xbb\xbf" + text, utf16}) {
    folder.write("run.json", bytes);
    ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
    EXPECT_EQ(tick(), "");
    EXPECT_TRUE(game->is_busy());
    EXPECT_EQ(tick(), "Space:true jump:true");
    EXPECT_FALSE(game->is_busy());
    EXPECT_EQ(logged, "");
  }
}

TEST_F(Recordings, ADamagedEventIsNamedWithItsLineBeforeAnythingRuns) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"tick": 5, "press": "Spcae"})",
       "there is no key or button 'Spcae'\n  hint: did you mean 'Space'?"},
      {R"({"tick": 5, "pres": "A"})", "does not say what happened\n  hint: did you mean 'press'?"},
      {R"({"tick": 5, "press": "A", "release": "A"})", R"(has both "press" and "release")"},
      {R"({"tick": 5, "press": 4})", "must be a name in quotes, not the number 4"},
      {R"({"press": "A"})", R"(the event has no "tick")"},
      {R"({"tick": 2.5, "press": "A"})", "must be a whole number of ticks"},
      {R"({"tick": 1, "press": "A"})", "tick 1 comes after tick 2"},
      {R"({"tick": 5, "load": 9}, {"tick": 9, "press": "A"})", "the first is tick 10"},
      {R"({"tick": 5, "connect": 8})", "must be a whole number from 0 to 7"},
      {R"({"tick": 5, "axis": "GamepadLeftTrigger", "value": -1})", "must be a number from 0 to 1"},
      {R"({"tick": 5, "mouse": [1]})", "must be a list of two numbers"},
      {R"({"tick": 5, "wheel": [1e99, 0]})", "not the number 1e99"},
      {R"({"tick": 5, "focus": true})", R"(must be "lost")"},
      {R"({"tick": 5 "press": "A"})", "expected ',' or '}'"},
      {"7", "an event must be an object"}};
  folder.write("old.json", "precious");
  for (const auto& [line, reason] : cases) {
    folder.write("run.json", fmt::format("{{\"format\": \"input/1\", \"events\": [\n{},\n{}\n]}}",
                                         R"({"tick": 2, "press": "B"})", line));
    EXPECT_FALSE(open({.record = "old.json", .replay = "run.json"})) << line;
    EXPECT_THAT(logged, HasSubstr("run.json:3:")) << line;
    EXPECT_THAT(logged, HasSubstr(reason));
  }
  EXPECT_EQ(text_of("old.json"), "precious");
}

TEST_F(Recordings, ADamagedOrNewerFileIsRefused) {
  EXPECT_FALSE(open({.replay = "run.json"}));
  EXPECT_THAT(logged, HasSubstr("run.json: error: the file does not exist"));
  const std::pair<const char*, const char*> cases[] = {
      {R"({"format": "input/2"})", R"(the format "input/2" is newer than "input/1")"},
      {R"({"format": "input/1"})", R"(has no "events")"},
      {R"({"format": "input/1", "events": {}})", "must be a list"},
      {R"({"format": "input/1", "events": [], "tick_rate": 0})", "must be a number above 0"},
      {R"({"format": "input/1", "events": [], "last_tick": "x"})", "must be a whole number"}};
  for (const auto& [text, reason] : cases) {
    folder.write("run.json", text);
    EXPECT_FALSE(open({.replay = "run.json"})) << text;
    EXPECT_THAT(logged, HasSubstr(reason));
  }
  const std::string_view whole = every_kind;
  for (std::size_t size = 0; size < whole.size() - 1; ++size) {
    Diagnostics diagnostics;
    ASSERT_FALSE(
        input::read_recording(folder.write("run.json", whole.substr(0, size)), diagnostics));
    ASSERT_NE(diagnostics.all().front().location.position.line, 0) << diagnostics.text();
  }
}

TEST_F(Recordings, AnotherTickRateAndAMisspeltKeyAreWarnings) {
  folder.write("run.json", R"({"format": "input/1", "tick_rate": 30, "events": [
    {"tick": 1, "press": "GamepadEast", "gampad": 2}]})");
  ASSERT_TRUE(begin({.replay = "run.json"})) << logged;
  EXPECT_EQ(tick(), "pad0:true East0:true");
  EXPECT_THAT(logged, HasSubstr("was made at 30 ticks a second, but the game has 60"));
  EXPECT_THAT(logged, HasSubstr("run.json:2:41: warning: unknown key 'gampad'"));
  EXPECT_FALSE(game->had_errors());
}

TEST_F(Recordings, AnUnwritablePathIsAnErrorAtStartUp) {
  EXPECT_FALSE(open({.record = "missing/run.json"}));
  EXPECT_THAT(logged, HasSubstr("run.json' cannot be written: its folder does not exist"));
}

TEST_F(Recordings, RecordingOverTheReplayLeavesItAlone) {
  const std::string text = std::string("// Mine.\n") + every_kind;
  std::filesystem::create_symlink(folder.write("run.json", text), file("link.json"));
  ASSERT_TRUE(begin({.record = "link.json", .replay = "run.json"})) << logged;
  EXPECT_EQ(tick(), "Space:true jump:true");
  game->finish();
  EXPECT_THAT(logged, HasSubstr("is being replayed, so it is left as it is"));
  EXPECT_EQ(text_of("run.json"), text);
}

TEST_F(Recordings, AFullDiskEndsTheRecordingButNotTheGame) {
  ASSERT_TRUE(begin({.record = "run.json"})) << logged;
  tick({InputEvent::press(Key::a)});
  const std::string before = text_of("run.json");
  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{before.size() + 5, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const std::string heard = tick({InputEvent::press(Key::b)});
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(heard, "B:true");
  EXPECT_EQ(tick({InputEvent::press(Key::c)}), "C:true");
  EXPECT_THAT(logged, HasSubstr("ends at tick 1, since no more can be written"));
  EXPECT_EQ(text_of("run.json"), before);
}

}  // namespace
}  // namespace magnetar::testing
