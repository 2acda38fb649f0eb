#include <gmock/gmock.h>

#include <cstdlib>
#include <limits>

#include "audio/render_to_memory.hpp"
#include "audio/sound_nodes.hpp"
#include "audio/studio.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

class AudioSubsystem : public ::testing::Test, public Studio {
 protected:
  AudioSubsystem() { write_tone("low.wav", {.hertz = {600, 600}, .seconds = 0.5}); }

  void run_as(RunMode mode) {
    options.mode = mode;
    options.subsystem_options.clear();
  }

  // Of a game with more sounds than voices, of which one is streamed.
  std::uint64_t hash_of_noisy_game() {
    write_settings("voices = 3");
    write_tone("long.wav", {.hertz = {300, 300}, .seconds = 3, .rate = 192000});
    blueprint("Main", sketch(R"(
      var ends int
      on_tick
      > play_sound; sound = "low"; volume = 0.1
      on_sound_finished
      > set:ends ends + tick_count()
      > call:SoundSource.play)"));
    begin(playing("b", "long", R"("loop": true, "pitch": 3)") + R"(, "a": {"components": {
        "Main": {}, "SoundSource": {"sound": "low", "plays_at_start": true, "pitch": 1.5}}})");
    listen(90);
    EXPECT_EQ(world().read<std::int64_t>(world().find("a"), "Main.ends"), 20 + 40 + 60 + 80);
    return game->world_hash();
  }
};

TEST_F(AudioSubsystem, TheHashIsTheSameInMemoryHeadlessAndWithNoDevice) {
  const std::uint64_t in_memory = hash_of_noisy_game();
  run_as(RunMode::headless);
  EXPECT_EQ(hash_of_noisy_game(), in_memory);
  EXPECT_EQ(logged, "");

  run_as(RunMode::game);
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(hash_of_noisy_game(), in_memory);
  game->finish();
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(logged, "magnetar: warning: there is no sound device, so the game is silent\n");
  EXPECT_FALSE(game->had_errors());
}

// In a new process, since OpenAL chooses its driver once. The null one mixes on a thread, as a
// sound card's does, and throws the samples away.
TEST_F(AudioSubsystem, TheHashIsTheSameWithADevice) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto plays_alike = [&] {
    setenv("ALSOFT_DRIVERS", "null", 1);
    run_as(RunMode::headless);
    const std::uint64_t headless = hash_of_noisy_game();
    run_as(RunMode::game);
    const bool is_alike =
        hash_of_noisy_game() == headless && game->snapshot().contains("\"has_voice\": true");
    game.reset();
    std::filesystem::remove_all(folder.path());
    std::filesystem::remove_all(saves.path());
    return is_alike && logged.empty();
  };
  EXPECT_EXIT(std::exit(plays_alike() ? 0 : 1), ::testing::ExitedWithCode(0), "^$");
}

// Here there is no device, so looking for one leaves a warning.
TEST_F(AudioSubsystem, OnlyAGameLooksForADeviceAndOnlyOnceItHasASoundToPlay) {
  run_as(RunMode::preview);
  begin(playing("a", "low"));
  listen(3);
  EXPECT_EQ(source().time, 0);
  EXPECT_THAT(game->snapshot(), HasSubstr("\"length\": 0.5"));

  run_as(RunMode::game);
  begin(R"("a": {"components": {"SoundSource": {"sound": "low"}, "SoundListener": {}}})");
  listen(3);
  EXPECT_EQ(logged, "");
  source().play();
  listen(1);
  EXPECT_THAT(logged, HasSubstr("there is no sound device"));
}

TEST_F(AudioSubsystem, AGameWithoutSoundsHasTheHashThatItHasWithoutTheLibrary) {
  write_settings("volumes.master = 0.5");
  begin(R"("a": {})");
  listen(3);
  const std::uint64_t with = game->world_hash();
  options.libraries.pop_back();
  begin(R"("a": {})");
  listen(3);
  EXPECT_EQ(game->world_hash(), with);
}

TEST_F(AudioSubsystem, OnlyASoundThatWillEndKeepsARunGoing) {
  run_as(RunMode::headless);
  begin(playing("a", "low") + "," + playing("b", "low", R"("loop": true)") + "," +
        playing("c", "low", R"("pitch": 0, "time": 0.49)"));
  while (game->is_busy() && world().tick_count() < 1000) game->tick();
  // The least pitch that counts is 0.01.
  EXPECT_EQ(world().tick_count(), 60);
  EXPECT_TRUE(source("b").is_playing());
  EXPECT_NEAR(source("b").time, 0, 1e-9);
}

TEST_F(AudioSubsystem, ABadSourceIsSilentUntilItIsPutRight) {
  write_scene(playing("a", "low", R"("volume": -1)"));
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("volume must be a finite number of 0 or more, but is -1"));

  begin(playing("a", "low", R"("loop": true, "group": "efects")"));
  EXPECT_THAT(logged, HasSubstr("there is no volume group 'efects'; did you mean 'effects'?"));
  EXPECT_EQ(settled().peak(), 0);
  source().group = "effects";
  EXPECT_NEAR(settled().left.level(600), 0.25, 1e-3);
  source().pitch = std::numeric_limits<double>::quiet_NaN();
  EXPECT_LT(settled().peak(), 1e-6);
  EXPECT_THAT(logged, HasSubstr("pitch must be a finite number of 0 or more, but is nan"));
  source().pitch = 1;
  EXPECT_NEAR(settled().left.level(600), 0.25, 1e-3);
}

TEST_F(AudioSubsystem, HugeValuesAreHeldToWhatAVoiceCanPlay) {
  begin(playing("a", "low", R"("loop": true, "volume": 1e300, "pitch": 1e300, "time": 1e300)"));
  audio::set_group_volume({world()}, "master", 1e300);
  EXPECT_NEAR(settled().left.level(6000), 16 * 0.25, 0.01);
  EXPECT_EQ(logged, "");
}

TEST_F(AudioSubsystem, BadSettingsAreRefused) {
  const std::pair<const char*, const char*> cases[] = {
      {"voices = 0", "voices must be from 1 to 256, but is 0"},
      {"volumes.music = -0.5", "group 'music': volume must be a finite number of 0 or more"},
      {"volumes.music = nan", "music"},
      {R"(plays_when_paused = ["menus"])", "there is no volume group 'menus'"}};
  write_scene("");
  for (const auto& [table, error] : cases) {
    logged.clear();
    write_settings(table);
    EXPECT_EQ(load("Main.scene.json"), nullptr) << table;
    EXPECT_THAT(logged, ::testing::AllOf(HasSubstr("magnetar.toml"), HasSubstr(error)));
  }
}

TEST_F(AudioSubsystem, ARateThatCannotBeRenderedIsAnError) {
  options.subsystem_options = {audio::RenderToMemory{.sample_rate = -1}};
  begin(playing("a", "low"));
  listen(30);
  EXPECT_THAT(logged, HasSubstr("error: sound cannot be rendered to memory at -1 Hz"));
  EXPECT_FALSE(source().is_playing());
}

TEST_F(AudioSubsystem, WhatASaveHasOfARemovedGroupOrFileIsDropped) {
  write_settings("volumes.speech = 1");
  write_tone("gone.wav", {.hertz = {900}});
  begin("");
  audio::set_group_volume({world()}, "speech", 0.5);
  audio::play_sound({world()}, {asset_id("low")}, 1, 2, "speech");
  audio::play_sound({world()}, {asset_id("gone")}, 1, 1, "effects");
  audio::play_sound({world()}, {asset_id("low")}, 1, 1, "effects");
  ASSERT_TRUE(game->save(saves.path() / "game.json"));
  write_settings("");
  std::filesystem::remove(folder.path() / "gone.wav");
  begin("");
  audio::set_group_volume({world()}, "effects", 0.1);
  ASSERT_TRUE(game->load_save(saves.path() / "game.json"));
  EXPECT_THAT(logged, HasSubstr("a saved volume is dropped: there is no volume group 'speech'"));
  EXPECT_THAT(logged, HasSubstr("a saved sound is dropped: there is no volume group 'speech'"));
  EXPECT_THAT(logged, HasSubstr("'gone'"));
  EXPECT_NEAR(settled().left.level(600), 0.25, 1e-3);
  EXPECT_LT(heard.left.level(1200) + heard.left.level(900), 1e-3);
}

}  // namespace
}  // namespace magnetar::testing
