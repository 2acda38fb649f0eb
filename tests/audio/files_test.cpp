#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "audio/audio.hpp"
#include "audio/sound_nodes.hpp"
#include "audio/studio.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

constexpr int opus = SF_FORMAT_OGG | SF_FORMAT_OPUS;
// With more samples than are kept in memory.
const Tone long_tone{.hertz = {600, 600}, .seconds = 12};

class SoundFiles : public ::testing::Test, public Studio {
 protected:
  // Two sources use the file, and a third plays a good one.
  void expect_one_error(const std::string& file, const std::string& fault, int ticks = 11) {
    logged.clear();
    write_tone("good.wav", {.hertz = {1500, 1500}});
    begin(playing("a", file, R"("loop": true)") + "," + playing("b", file) + "," +
          playing("c", "good", R"("loop": true)"));
    listen(ticks);
    EXPECT_NEAR(listen(10).left.level(1500), 0.25, 0.005) << file;
    game->finish();
    EXPECT_TRUE(game->had_errors()) << file;
    EXPECT_THAT(logged, HasSubstr(fmt::format("the sound '{}' {}", file, fault)));
    EXPECT_THAT(logged, HasSubstr("'a'"));
    EXPECT_EQ(logged.find("error"), logged.rfind("error")) << logged;
  }
};

TEST_F(SoundFiles, OrdinaryFormatsAndRatesPlayWithTheirFrequencyLevelAndLength) {
  const std::tuple<const char*, int, int> kinds[] = {
      {"u8.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 11025},
      {"s16.WAV", wav, 44100},
      {"s24.wav", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96000},
      {"s32.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_32, 192000},
      {"f32.wav", float_wav, 384000},
      {"f64.wav", SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 22050},
      {"law.wav", SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000},
      {"big.wav", SF_FORMAT_RF64 | SF_FORMAT_PCM_16, 32000},
      {"vorbis.ogg", vorbis, 44100},
      {"opus.ogg", opus, 48000},
      {"voix é.opus", opus, 24000}};
  for (const auto& [name, format, rate] : kinds) {
    SCOPED_TRACE(name);
    write_tone(name, {.hertz = {600, 900}, .format = format, .rate = rate});
    begin(playing("a", name));
    EXPECT_NEAR(listen(59).left.level(600), 0.25, 0.015);
    EXPECT_NEAR(heard.right.level(900), 0.25, 0.015);
    EXPECT_TRUE(source().is_playing());
    listen(1);
    EXPECT_FALSE(source().is_playing());
  }
  EXPECT_EQ(logged, "");
}

TEST_F(SoundFiles, SurroundIsMixedDownByItsFormatsOrderOfSpeakers) {
  const Tone in_wav_order{.hertz = {300, 600, 900, 60, 1200, 1500}};
  const Tone in_ogg_order{.hertz = {300, 900, 600, 1200, 1500, 60}, .format = vorbis};
  write_tone("plain.wav", in_wav_order);
  write_tone("named.wav",
             {.hertz = in_wav_order.hertz, .format = SF_FORMAT_WAVEX | SF_FORMAT_PCM_16});
  write_tone("packed.ogg", in_ogg_order);
  constexpr double lowered = 0.25 / std::numbers::sqrt2;
  const std::tuple<double, double, double> levels[] = {{300, 0.25, 0},          {600, 0, 0.25},
                                                       {900, lowered, lowered}, {60, 0, 0},
                                                       {1200, lowered, 0},      {1500, 0, lowered}};
  for (const char* name : {"plain", "named", "packed"}) {
    begin(playing("a", name));
    settled();
    for (const auto& [hertz, left, right] : levels) {
      EXPECT_NEAR(heard.left.level(hertz), left, 0.015) << name << hertz;
      EXPECT_NEAR(heard.right.level(hertz), right, 0.015) << name << hertz;
    }
  }
}

TEST_F(SoundFiles, WhatOtherProgramsAddOrLeaveOpenDoesNoHarm) {
  write_tone("a.wav", {.hertz = {600, 600}});
  write_tone("b.ogg", {.hertz = {600, 600}, .format = vorbis});
  using namespace std::string_literals;
  const std::string tag = "TAG" + std::string(125, ' ');
  std::string piped = bytes_of("a.wav");
  piped.replace(4, 4, "\xff\xff\xff\xff").replace(piped.find("data") + 4, 4, "\xff\xff\xff\xff");
  std::string noted = bytes_of("a.wav");
  noted.insert(noted.find("data"), "JUNK\3\0\0\0abc\0"s);
  noted[4] = static_cast<char>(noted[4] + 12);
  const std::pair<const char*, std::string> files[] = {{"piped.wav", piped},
                                                       {"noted.wav", noted},
                                                       {"tagged.wav", bytes_of("a.wav") + tag},
                                                       {"tagged.ogg", bytes_of("b.ogg") + tag},
                                                       {"misnamed.wav", bytes_of("b.ogg")}};
  for (const auto& [name, bytes] : files) {
    folder.write(name, bytes);
    begin(playing("a", name));
    EXPECT_NEAR(settled().left.level(600), 0.25, 0.015) << name;
    EXPECT_EQ(audio::sound_length({world()}, source().sound), 1) << name;
  }
  EXPECT_EQ(logged, "");
}

TEST_F(SoundFiles, SamplesThatAreNotNumbersAreSilence) {
  std::vector<float> samples(output_rate, std::numeric_limits<float>::quiet_NaN());
  samples[2000] = std::numeric_limits<float>::infinity();
  write_samples("nan.wav", {.format = float_wav}, samples);
  begin(playing("a", "nan"));
  EXPECT_EQ(listen(10).peak(), 0);
}

TEST_F(SoundFiles, AShortSoundIsDecodedOnce) {
  write_tone("once.wav", {.hertz = {600, 600}});
  begin(playing("a", "once"));
  listen(61);
  std::filesystem::remove(folder.path() / "once.wav");
  source().play();
  audio::play_sound({world()}, source().sound, 1, 1, "effects");
  EXPECT_NEAR(settled().left.level(600), 0.5, 1e-3);
  EXPECT_EQ(logged, "");
}

TEST_F(SoundFiles, AStreamHasNoSeamBetweenItsBuffersOrAtItsLoop) {
  write_tone("long.wav", long_tone);
  for (const std::size_t workers : {0, 2}) {
    options.workers = workers;
    begin(playing("a", "long", R"("loop": true, "time": 8.8)"));
    listen(1);
    const std::vector<float> samples = listen(6 * 60).left.samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      ASSERT_NEAR(samples[i], 0.25 * std::sin(std::numbers::pi * static_cast<double>(i) / 40), 1e-3)
          << i;
    }
  }
  EXPECT_EQ(logged, "");
}

TEST_F(SoundFiles, ALongOggSeeksLoopsTakesAPlaceAndEnds) {
  for (const int format : {vorbis, opus}) {
    write_tone("long.ogg", {.hertz = {600, 600}, .seconds = 12, .format = format, .rise = 100});
    begin(playing("a", "long", R"("loop": true, "time": 7)"));
    EXPECT_NEAR(settled().left.frequency(), 600 + 100 * 7.1, 1);
    source().time = 11.5;
    listen(60);
    EXPECT_NEAR(settled().left.frequency(), 600 + 100 * 0.6, 1);
    source().positional = true;
    transform("a").position = {-1, 0, 0};
    source().time = 11;
    EXPECT_NEAR(settled().left.frequency(), 600 + 100 * 11.1, 1);
    EXPECT_LT(heard.right.peak(), heard.left.peak() / 4);
    source().loop = false;
    listen(48);
    EXPECT_GT(listen(1).peak(), 0.1);
    EXPECT_FALSE(source().is_playing());
    EXPECT_LT(settled().peak(), 1e-3);
  }
  EXPECT_EQ(logged, "");
}

TEST_F(SoundFiles, ABadFileIsNamedOnceAndTheGameGoesOn) {
  write_tone("whole.wav");
  write_tone("whole.ogg", {.seconds = 5, .format = vorbis});
  const std::string whole_wav = bytes_of("whole.wav");
  const std::string whole_ogg = bytes_of("whole.ogg");
  const std::tuple<const char*, std::string, const char*> files[] = {
      {"empty.wav", "", "is empty"},
      {"text.ogg", "a note where a sound should be\n", "is not a WAV or Ogg file"},
      {"absent.ogg", "version https://git-lfs.github.com/spec/v1\n", "is only a Git LFS pointer"},
      {"cut.wav", whole_wav.substr(0, whole_wav.size() / 2), "is cut short"},
      {"cut.ogg", whole_ogg.substr(0, whole_ogg.size() - 100), "is cut short"},
      {"head.wav", whole_wav.substr(0, 30), "cannot be decoded"}};
  for (const auto& [name, bytes, fault] : files) {
    folder.write(name, bytes);
    expect_one_error(name, fault);
    EXPECT_FALSE(source().is_playing());
  }
  write_tone("nothing.wav", {.seconds = 0});
  expect_one_error("nothing.wav", "holds no samples");
  write_tone("fast.wav", {.seconds = 0.01, .rate = 1'000'000});
  expect_one_error("fast.wav", "has a rate of 1000000 Hz, and the limit is 384000");
}

TEST_F(SoundFiles, DamageWithinAnOggIsFoundWhenItIsDecoded) {
  for (const double seconds : {8, 12}) {
    write_tone("torn.ogg", {.hertz = {600, 900}, .seconds = seconds, .format = vorbis});
    std::string bytes = bytes_of("torn.ogg");
    folder.write("torn.ogg", bytes.replace(bytes.size() / 2, 50, 50, 'x'));
    expect_one_error("torn.ogg", "is damaged", 12 * 60);
  }
}

TEST_F(SoundFiles, AMissingFileIsNamed) {
  write_scene(playing("a", "bang"));
  EXPECT_EQ(load("Main.scene.json"), nullptr);
  EXPECT_THAT(logged, HasSubstr("unknown sound 'bang'"));

  write_tone("bang.wav");
  game = load("Main.scene.json");
  ASSERT_NE(game, nullptr);
  std::filesystem::remove(folder.path() / "bang.wav");
  game->start();
  audio::play_sound({world()}, {asset_id("boom")}, 1, 1, "effects");
  EXPECT_EQ(listen(2).peak(), 0);
  EXPECT_THAT(logged, HasSubstr("the sound 'bang.wav' cannot be read: No such file"));
  EXPECT_THAT(logged, HasSubstr("the sound 'boom' is not in the project"));
}

TEST_F(SoundFiles, AFileThatIsReplacedMeanwhileIsNotMisread) {
  write_tone("long.wav", long_tone);
  begin(playing("a", "long"));
  write_tone("long.wav");
  EXPECT_EQ(listen(2).peak(), 0);
  EXPECT_THAT(logged, HasSubstr("the sound 'long.wav' was changed while the game ran"));
}

TEST_F(SoundFiles, AReloadReachesWhatPlaysUnlessTheFileIsDamaged) {
  const auto reload = [&] {
    world().require<audio::Audio>().reload(std::vector<std::string>{"hum.wav"});
  };
  write_tone("hum.wav");
  begin(playing("a", "hum", R"("loop": true)"));
  EXPECT_GT(settled().left.level(600), 0.1);

  folder.write("hum.wav", bytes_of("hum.wav").substr(0, 20));
  reload();
  EXPECT_THAT(logged, HasSubstr("hum.wav is not reloaded, so the old one stays"));
  EXPECT_GT(settled().left.level(600), 0.1);

  write_tone("hum.wav", {.hertz = {1500}});
  reload();
  listen(2);
  const Recording after = settled();
  EXPECT_GT(after.left.level(1500), 0.1);
  EXPECT_LT(after.left.level(600), 0.001);
}

TEST_F(SoundFiles, RandomDamageNeverSpoilsTheMix) {
  write_tone("a.wav", {.hertz = {600, 900}, .seconds = 0.1, .format = float_wav});
  write_tone("b.ogg", {.hertz = {600, 900}, .seconds = 0.1, .format = vorbis});
  auto random = seeded(7);
  std::string entities = playing("a", "a");
  for (int i = 0; i < 200; ++i) {
    std::string bytes = bytes_of(i % 4 == 0 ? "b.ogg" : "a.wav");
    const std::size_t reach = i % 4 == 0 ? bytes.size() : 100;
    for (int hit = 0; hit < 2; ++hit) bytes[random() % reach] = static_cast<char>(random());
    const std::string name = fmt::format("{}.wav", i);
    folder.write(name, bytes);
    entities += "," + playing(std::to_string(i), name);
  }
  write_settings("voices = 256");
  begin(entities);
  EXPECT_TRUE(std::isfinite(listen(10).peak()));
  EXPECT_GT(heard.peak(), 0.1);
  EXPECT_THAT(logged, ::testing::Not(HasSubstr("subsystem")));
}

}  // namespace
}  // namespace magnetar::testing
