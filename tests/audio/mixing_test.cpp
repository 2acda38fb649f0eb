#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <thread>

#include "audio/render_to_memory.hpp"
#include "audio/sound_listener.hpp"
#include "audio/sound_nodes.hpp"
#include "audio/studio.hpp"
#include "support/allocation_count.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

constexpr double faint = 1e-3;
constexpr const char* looped = R"("loop": true)";
constexpr const char* placed = R"("loop": true, "positional": true)";

// Stereo that has no place reaches the speakers as it is, so its levels are known exactly.
class Mixing : public ::testing::Test, public Studio {
 protected:
  Mixing() {
    write_tone("low.wav", {.hertz = {600, 600}});
    write_tone("high.wav", {.hertz = {900, 900}});
    write_tone("top.wav", {.hertz = {1500, 1500}});
  }
  ~Mixing() override { EXPECT_EQ(logged, ""); }

  [[nodiscard]] Context context() const { return {world(), Entity::none}; }
};

TEST_F(Mixing, EachTickRendersItsShareOfFramesEvenInSilence) {
  folder.write("magnetar.toml", "tick_rate = 70");
  begin("");
  EXPECT_EQ(listen(1).left.samples.size(), 686);
  EXPECT_EQ(listen(69).left.samples.size(), output_rate - 686);
  EXPECT_EQ(heard.peak(), 0);
}

TEST_F(Mixing, ASoundIsHeardFromItsFirstTickToItsLast) {
  begin(playing("a", "low"));
  EXPECT_NEAR(listen(1).left.level(600), 0.25, 0.005);
  listen(58);
  EXPECT_NEAR(listen(1).left.level(600), 0.25, faint);
  EXPECT_FALSE(source().is_playing());
  EXPECT_LT(settled().peak(), faint);
}

TEST_F(Mixing, PitchScalesTheFrequencyAndTheLength) {
  begin(playing("a", "low", R"("pitch": 2)"));
  EXPECT_NEAR(listen(15).left.frequency(), 1200, 1);
  source().pitch = 0.5;
  EXPECT_NEAR(listen(59).left.frequency(), 300, 1);
  EXPECT_TRUE(source().is_playing());
  listen(1);
  EXPECT_FALSE(source().is_playing());
}

TEST_F(Mixing, TheLevelIsTheProductOfSourceGroupAndMaster) {
  write_settings("volumes = {master = 0.8, music = 0.5, speech = 0.25}");
  begin(playing("a", "low", R"("loop": true, "volume": 0.5, "group": "music")") + "," +
        playing("b", "high", R"("loop": true, "group": "speech")") + "," +
        playing("c", "top", R"("loop": true, "group": "master")"));
  EXPECT_NEAR(settled().left.level(600), 0.25 * 0.5 * 0.5 * 0.8, faint);
  EXPECT_NEAR(heard.left.level(900), 0.25 * 0.25 * 0.8, faint);
  EXPECT_NEAR(heard.left.level(1500), 0.25 * 0.8, faint);
  audio::set_group_volume(context(), "master", 1);
  audio::set_group_volume(context(), "speech", 0);
  source().volume = 4;
  EXPECT_NEAR(settled().right.level(600), 0.25 * 4 * 0.5, faint);
  EXPECT_LT(heard.right.level(900), faint);
}

TEST_F(Mixing, StereoKeepsItsSidesUnlessItHasAPlace) {
  write_tone("sides.wav", {.hertz = {600, 900}});
  write_tone("mono.wav", {.hertz = {1500}});
  begin(playing("a", "sides", looped) + "," + playing("b", "mono", looped));
  EXPECT_NEAR(settled().left.level(600), 0.25, faint);
  EXPECT_NEAR(heard.right.level(900), 0.25, faint);
  EXPECT_LT(heard.left.level(900) + heard.right.level(600), faint);
  EXPECT_GT(heard.left.level(1500), 0.125);
  EXPECT_NEAR(heard.left.level(1500), heard.right.level(1500), faint);

  for (const char* name : {"a", "b"}) {
    source(name).positional = true;
    transform(name).position = {1, 0, 0};
  }
  const double whole = settled().right.level(1500);
  EXPECT_NEAR(heard.right.level(600), whole / 2, faint);
  EXPECT_NEAR(heard.right.level(900), whole / 2, faint);
  EXPECT_LT(heard.left.level(600), heard.right.level(600) / 4);
}

TEST_F(Mixing, ASoundFadesBetweenItsNearAndFarDistances) {
  begin(playing("a", "low",
                R"("loop": true, "positional": true, "near_distance": 2, "far_distance": 10)"));
  const auto level_at = [&](float distance) {
    transform("a").position = {0, 0, -distance};
    return settled().left.level(600);
  };
  const double full = level_at(1);
  EXPECT_GT(full, 0.125);
  EXPECT_NEAR(level_at(2), full, faint);
  EXPECT_NEAR(level_at(4), full * (2.0 / 4) * (6.0 / 8), faint);
  EXPECT_NEAR(level_at(8), full * (2.0 / 8) * (2.0 / 8), faint);
  EXPECT_LT(level_at(10), 1e-6);
  EXPECT_LT(level_at(3e38F), 1e-6);
  EXPECT_NEAR(level_at(1), full, faint);
}

TEST_F(Mixing, ASourceFollowsItsParentAndTheNewestListenerHears) {
  begin(R"("cart": {"children": {)" + playing("a", "low", placed) + R"(}},
      "ear": {"components": {"Transform": {"position": [100, 0, 0]}}},
      "spy": {"components": {"Transform": {"position": [98, 0, 0]}}})");
  const auto balance = [&] {
    const double right = settled().right.level(600);
    return (right - heard.left.level(600)) / (right + heard.left.level(600));
  };
  transform("cart").position = {-1, 0, 0};
  EXPECT_LT(balance(), -0.6);
  transform("cart").position = {1, 0, 0};
  EXPECT_GT(balance(), 0.6);

  world().add<audio::SoundListener>(world().find("ear"));
  EXPECT_LT(settled().peak(), 1e-6);
  transform("cart").position = {99, 0, 0};
  EXPECT_LT(balance(), -0.6);
  world().add<audio::SoundListener>(world().find("spy"));
  EXPECT_GT(balance(), 0.6);
  world().change<audio::SoundListener>(world().find("spy"))->enabled = false;
  EXPECT_LT(balance(), -0.6);

  // After a quarter turn to the left, what was ahead is on the right.
  transform("cart").position = {100, 0, -1};
  EXPECT_NEAR(balance(), 0, 0.01);
  constexpr float half = std::numbers::sqrt2_v<float> / 2;
  transform("ear").rotation = {0, half, 0, half};
  EXPECT_GT(balance(), 0.6);
  world().destroy(world().find("ear"));
  listen(1);
  EXPECT_LT(settled().peak(), 1e-6);
}

TEST_F(Mixing, ALoopHasNoSeam) {
  // Seven waves, which is no whole number of ticks.
  write_tone("short.wav", {.hertz = {600, 600}, .seconds = 7.0 / 600});
  begin(playing("a", "short", looped));
  listen(1);
  const std::vector<float> samples = listen(30).left.samples;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    ASSERT_NEAR(samples[i], 0.25 * std::sin(std::numbers::pi * static_cast<double>(i) / 40), faint)
        << i;
  }
  source().loop = false;
  listen(1);
  EXPECT_FALSE(source().is_playing());
  EXPECT_LT(settled().peak(), faint);
}

TEST_F(Mixing, StoppingDestroyingAndRemovingEachBringSilence) {
  begin(playing("a", "low", looped) + "," + playing("b", "high", looped) + "," +
        playing("c", "top", looped));
  listen(3);
  source().stop();
  EXPECT_LT(settled().left.level(600), faint);
  EXPECT_NEAR(heard.left.level(900), 0.25, faint);
  world().destroy(world().find("b"));
  EXPECT_LT(settled().left.level(900), faint);
  EXPECT_NEAR(heard.left.level(1500), 0.25, faint);
  world().remove<audio::SoundSource>(world().find("c"));
  listen(1);
  EXPECT_LT(settled().peak(), 1e-6);
}

// In these the frequency tells the time: it is 600 Hz, and 600 more for each second.
TEST_F(Mixing, PauseResumeSeekAndPlayGoToTheRightPlace) {
  write_tone("siren.wav", {.seconds = 3, .rise = 600});
  begin(playing("a", "siren"));
  listen(30);
  source().pause();
  EXPECT_LT(settled().peak(), 1e-6);
  source().resume();
  EXPECT_NEAR(settled().left.frequency(), 600 + 600 * 0.6, 2);
  source().time = 2;
  EXPECT_NEAR(settled().left.frequency(), 600 + 600 * 2.1, 2);
  source().play();
  EXPECT_NEAR(settled().left.frequency(), 600 + 600 * 0.1, 2);
}

TEST_F(Mixing, ASourceCarriesOnAfterARestartOfTheSubsystem) {
  write_tone("siren.wav", {.seconds = 3, .rise = 600});
  begin(playing("a", "siren"));
  listen(30);
  ASSERT_TRUE(world().restart_subsystem("audio"));
  EXPECT_NEAR(settled().left.frequency(), 600 + 600 * 0.6, 2);
}

TEST_F(Mixing, APausedGameHoldsAllButWhatIsMarked) {
  write_tone("click.wav", {.hertz = {2100, 2100}});
  begin(playing("a", "low") + "," + playing("b", "high", R"("group": "music")") + "," +
        playing("c", "top", R"("plays_when_paused": true)"));
  audio::play_sound(context(), {asset_id("low")}, 1, 1, "effects");
  listen(6);
  world().set_paused(true);
  audio::play_sound(context(), {asset_id("click")}, 1, 1, "menu");
  EXPECT_LT(settled().left.level(600), faint);
  for (const double hertz : {900, 1500, 2100}) EXPECT_NEAR(heard.left.level(hertz), 0.25, faint);
  EXPECT_TRUE(source().is_playing());
  EXPECT_NEAR(source().time, 0.1, 1e-9);
  listen(60);
  EXPECT_FALSE(game->is_busy());
  world().set_paused(false);
  EXPECT_NEAR(settled().left.level(600), 0.5, faint);
}

TEST_F(Mixing, TheLeastImportantSoundsLoseTheirVoices) {
  write_settings("voices = 2");
  begin(playing("a", "low", R"("loop": true, "volume": 0.2, "priority": 1)") + "," +
        playing("b", "high", R"("loop": true, "volume": 0.8)") + "," +
        playing("c", "top", R"("loop": true, "volume": 0.4)"));
  EXPECT_NEAR(settled().left.level(600), 0.05, faint);
  EXPECT_NEAR(heard.left.level(900), 0.2, faint);
  EXPECT_LT(heard.left.level(1500), faint);
  EXPECT_TRUE(source("c").is_playing());
  EXPECT_THAT(game->snapshot(),
              ::testing::ContainsRegex("has_voice\": true.*has_voice\": true.*has_voice\": false"));
  EXPECT_THAT(game->snapshot(), HasSubstr("\"length\": 1"));

  source("c").volume = 0.85;
  EXPECT_LT(settled().left.level(1500), faint);
  source("b").volume = 0.1;
  EXPECT_NEAR(settled().left.level(1500), 0.25 * 0.85, faint);
  EXPECT_LT(heard.left.level(900), faint);
}

TEST_F(Mixing, ThousandsOfSoundsFillTheVoicesAndNoMore) {
  begin("");
  for (int i = 0; i < 5000; ++i)
    audio::play_sound(context(), {asset_id("low")}, 0.01, 1, "effects");
  EXPECT_NEAR(settled().left.level(600), 64 * 0.01 * 0.25, faint);
}

TEST_F(Mixing, GamesInOneProcessKeepTheirSoundsApartOnAnyThread) {
  Studio other;
  other.write_tone("low.wav", {.hertz = {300, 300}});
  other.begin(playing("a", "low", looped));
  begin(playing("a", "low", looped));
  other.listen(1);
  listen(1);
  other.source().volume = 0.5;
  {
    const std::jthread thread([&] { other.settled(); });
    EXPECT_NEAR(settled().left.level(600), 0.25, faint);
  }
  EXPECT_LT(heard.left.level(300), faint);
  EXPECT_NEAR(other.heard.left.level(300), 0.125, faint);
  other.game.reset();
  source().volume = 2;
  EXPECT_NEAR(settled().left.level(600), 0.5, faint);
}

TEST_F(Mixing, ASteadyTickAllocatesNothing) {
  const auto allocations_in = [&](auto change) {
    begin(playing("a", "low", placed) + "," + playing("b", "high", looped));
    std::size_t before = 0;
    for (int tick = 0; tick < 200; ++tick) {
      if (tick == 100) before = allocation_count();
      change();
      game->tick();
    }
    return allocation_count() - before;
  };
  options.subsystem_options = {audio::RenderToMemory{}};
  EXPECT_EQ(allocations_in([&] { transform("a").position.x += 0.01F; }), 0);

  // OpenAL allocates when a voice starts, but nothing else does.
  options.subsystem_options.clear();
  const Asset<"sound"> top{asset_id("top")};
  EXPECT_EQ(allocations_in([&] {
              audio::play_sound(context(), top, 1, 1, "effects");
              source().is_playing() ? source().stop() : source().play();
            }),
            0);
}

// As by another subsystem's event, which comes after the sync pass.
TEST_F(Mixing, AChangeLateInATickIsNotUndone) {
  options.subsystem_options = {audio::RenderToMemory{.receive = [&](std::span<const float>) {
    if (world().tick_count() != 5) return;
    source("a").stop();
    source("b").play();
  }}};
  begin(playing("a", "low") + "," + playing("b", "low"));
  listen(11);
  EXPECT_FALSE(source("a").is_playing());
  EXPECT_NEAR(source("b").time, 0.1, 1e-9);
}

}  // namespace
}  // namespace magnetar::testing
