#include <gmock/gmock.h>

#include "audio/studio.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class SoundNodes : public ::testing::TestWithParam<Mode>, public Studio {
 protected:
  SoundNodes() : Studio(GetParam()) {
    write_tone("low.wav", {.hertz = {600, 600}, .seconds = 0.5});
    write_tone("high.wav", {.hertz = {900}, .seconds = 0.5});
  }
};
INSTANTIATE_TEST_SUITE_P(, SoundNodes, ::testing::ValuesIn(every_mode),
                         [](const auto& test) { return test.param.name; });

constexpr const char* with_source =
    R"("a": {"components": {"Main": {}, "SoundSource": {"sound": "low"}}})";

TEST_P(SoundNodes, ASourcePlaysPausesResumesStopsAndFinishes) {
  blueprint("Main", sketch(R"(
    on: call:SoundSource.is_playing
    at: get:SoundSource.time
    begin_play
    > call:SoundSource.resume
    > print $on
    > call:SoundSource.play
    > print $on
    > delay; seconds = 0.1
    > call:SoundSource.pause
    > print $on
    > delay; seconds = 0.2
    > print to_int($at * 60 + 0.5)
    > call:SoundSource.resume
    > print $on
    done: on_sound_finished
    > print concat('finished:', to_string(tick_count()))
    > print $done.sound
    > print $on
    > call:SoundSource.play
    > delay; seconds = 0.1
    > call:SoundSource.stop
    > print $on
    > print $at)"));
  begin(with_source);
  EXPECT_NEAR(listen(5).left.level(600), 0.25, 0.005);
  EXPECT_LT(settled().peak(), 1e-6);
  listen(1);
  EXPECT_NEAR(settled().left.level(600), 0.25, 1e-3);
  listen(20);
  EXPECT_LT(listen(60).peak(), 1e-6);
  // Its 30 ticks are 1 to 5, and 18 to 42.
  EXPECT_EQ(printed, lines("false true false 5 true finished:42 low false false 0"));
  EXPECT_EQ(logged, "");
}

TEST_P(SoundNodes, OneShotsAndGroupsAreHeard) {
  write_settings("volumes.music = 0.25");
  blueprint("Main", sketch(R"(
    length: sound_length; sound = "low"
    begin_play
    > print $length
    > print group_volume('music')
    > set_group_volume; group = "music"; volume = 0.5
    > print group_volume('music')
    > play_sound; sound = "low"; volume = 0.5; pitch = 2; group = "music"
    > play_sound_at; sound = "high"; position = [2, 0, 0]; near_distance = 2
    > play_sound_at; sound = "high"; position = [-4, 0, 0]; pitch = 2; far_distance = 7
    > play_sound_at; sound = "low"; position = [0, 51, 0])"));
  begin(with_source);
  EXPECT_EQ(printed, lines("0.5 0.25 0.5"));
  EXPECT_NEAR(settled().left.level(1200), 0.25 * 0.5 * 0.5, 1e-3);
  EXPECT_GT(heard.right.level(900), 4 * heard.left.level(900));
  EXPECT_NEAR(heard.left.level(1800), heard.right.level(900) * (1.0 / 4) * (3.0 / 6), 1e-3);
  EXPECT_LT(heard.left.level(600), 1e-3);
  listen(18);
  EXPECT_TRUE(game->is_busy());
  listen(1);
  EXPECT_FALSE(game->is_busy());
  EXPECT_LT(settled().peak(), 1e-3);
  EXPECT_EQ(logged, "");
}

TEST_P(SoundNodes, ASourceMayDestroyItselfOrSpawnOthersWhenItFinishes) {
  asset("Echo", "prefab", R"("components": {"Main": {},
      "SoundSource": {"sound": "low", "plays_at_start": true}})");
  blueprint("Main", sketch(R"(
    on_sound_finished
    > print tick_count()
    > destroy
    > spawn; prefab = "Echo")"));
  begin(R"("a": {"prefab": "Echo"}, "b": {"prefab": "Echo"})");
  listen(70);
  EXPECT_EQ(printed, lines("30 30 60 60"));
  EXPECT_NEAR(settled().left.level(600), 0.5, 1e-3);
  EXPECT_EQ(logged, "");
}

TEST_P(SoundNodes, BadValuesAreErrorsThatSayWhatIsWrong) {
  folder.write("empty.wav", "");
  const std::pair<const char*, const char*> cases[] = {
      {"play_sound", "no sound is given"},
      {R"(play_sound; sound = "low"; volume = -1)",
       "volume must be a finite number of 0 or more, but is -1"},
      {R"(play_sound; sound = "low"; pitch ~ sqrt(-1.0))",
       "pitch must be a finite number of 0 or more, but is nan"},
      {R"(play_sound; sound = "low"; group = "musik")",
       "there is no volume group 'musik'; did you mean 'music'?"},
      {R"(play_sound_at; sound = "low"; position ~ make_vec3(sqrt(-1.0), 0, 0))",
       "position holds a NaN or an infinity"},
      {R"(play_sound_at; sound = "low"; near_distance = 0)", "near_distance must be more than 0"},
      {R"(play_sound_at; sound = "low"; near_distance = 60)",
       "far_distance (50) must not be less than near_distance (60)"},
      {"set_group_volume; volume ~ 1.0 / 0.0",
       "group 'master': volume must be a finite number of 0 or more, but is inf"},
      {"print group_volume('zzz')", "use one of master, effects, music, menu, or add it"},
      {"print $length", "the sound 'empty.wav' is empty"},
      {"call:SoundSource.play", "the SoundSource has no sound"},
      {"set:SoundSource.far_distance -2.0",
       "SoundSource: far_distance must be a finite number of 0 or more, but is -2"}};
  std::string text = R"(length: sound_length; sound = "empty")";
  for (std::size_t i = 0; i < std::size(cases); ++i) {
    text += "\nevent:e" + std::to_string(i) + "\n> " + cases[i].first;
  }
  blueprint("Main", sketch(text));
  begin(R"("a": {"components": {"Main": {}, "SoundSource": {}}})");
  for (std::size_t i = 0; i < std::size(cases); ++i) {
    [[maybe_unused]] const auto called =
        world().call(world().find("a"), "Main.e" + std::to_string(i));
    EXPECT_EQ(listen(1).peak(), 0);
    EXPECT_THAT(logged, HasSubstr(cases[i].second));
  }
}

// The frequency of the siren tells the time: it is 600 Hz, and 600 more for each second.
TEST_P(SoundNodes, ALoadedGameCarriesOnMidSoundWithTheSameHash) {
  write_tone("siren.wav", {.seconds = 2, .rise = 600});
  blueprint("Main", sketch(R"(
    begin_play
    > set_group_volume; volume = 0.5
    > play_sound_at; sound = "siren"; position = [-1, 0, 0]
    > delay; seconds = 0.25
    > call:SoundSource.play
    on_sound_finished
    > print tick_count())"));
  const std::string scene = R"("a": {"components": {"Main": {},
      "Transform": {"position": [1, 0, 0]}, "SoundSource": {"sound": "siren", "positional": true}}})";
  const std::filesystem::path file = saves.path() / "game.json";
  begin(scene);
  listen(60);
  ASSERT_TRUE(game->save(file));
  const Recording unbroken = settled();
  const std::uint64_t hash = game->world_hash();

  game = load("Main.scene.json");
  ASSERT_TRUE(game->load_save(file));
  for (int round = 0; round < 2; ++round) {
    EXPECT_NEAR(settled().left.frequency(), 600 + 600 * 1.1, 8);
    EXPECT_NEAR(heard.right.frequency(), 600 + 600 * (1.1 - 14.0 / 60), 8);
    EXPECT_THAT(heard.left.samples,
                ::testing::Pointwise(::testing::FloatNear(1e-3F), unbroken.left.samples));
    EXPECT_EQ(game->world_hash(), hash);
    listen(70);
    ASSERT_TRUE(game->load_save(file));
  }
  EXPECT_EQ(printed, lines("134 134"));
  EXPECT_EQ(logged, "");
}

}  // namespace
}  // namespace magnetar::testing
