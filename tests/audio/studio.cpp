#include "audio/studio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <stdexcept>

#include "audio/render_to_memory.hpp"
#include "core/files.hpp"
#include "magnetar/libraries/audio.hpp"

namespace magnetar::testing {
namespace {

constexpr double turn = 2 * std::numbers::pi;

// OpenAL reads this once, and then looks for no sound card or server, even on a desktop.
[[maybe_unused]] const int no_drivers = setenv("ALSOFT_DRIVERS", "no-such-driver", 1);

}  // namespace

double Channel::level(double hertz) const {
  double sine = 0;
  double cosine = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double angle = turn * hertz * static_cast<double>(i) / output_rate;
    sine += samples[i] * std::sin(angle);
    cosine += samples[i] * std::cos(angle);
  }
  return 2 * std::hypot(sine, cosine) / static_cast<double>(samples.size());
}

double Channel::peak() const {
  double highest = 0;
  for (const float sample : samples) {
    if (std::isnan(sample)) return sample;
    highest = std::max<double>(highest, std::abs(sample));
  }
  return highest;
}

double Channel::frequency() const {
  std::vector<double> crossings;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1] >= 0 || samples[i] < 0) continue;
    crossings.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
  }
  if (crossings.size() < 2) return 0;
  return static_cast<double>(crossings.size() - 1) * output_rate /
         (crossings.back() - crossings.front());
}

Studio::Studio(Mode mode) : Stage(mode) {
  options.libraries.push_back(libraries::audio());
  options.subsystem_options.emplace_back(
      audio::RenderToMemory{output_rate, [this](std::span<const float> samples) {
                              for (std::size_t i = 0; i < samples.size(); i += 2) {
                                heard.left.samples.push_back(samples[i]);
                                heard.right.samples.push_back(samples[i + 1]);
                              }
                            }});
}

void Studio::write_samples(const std::string& name, const Tone& shape,
                           const std::vector<float>& samples) const {
  SF_INFO info{.samplerate = shape.rate,
               .channels = static_cast<int>(shape.hertz.size()),
               .format = shape.format};
  SNDFILE* file = sf_open(folder.write(name, "").c_str(), SFM_WRITE, &info);
  if (file == nullptr) throw std::runtime_error(name + ": " + sf_strerror(nullptr));
  // The Vorbis encoder puts what it is given on the stack.
  const std::size_t block = 1024 * shape.hertz.size();
  for (std::size_t at = 0; at < samples.size(); at += block) {
    sf_write_float(file, &samples[at],
                   static_cast<sf_count_t>(std::min(block, samples.size() - at)));
  }
  sf_close(file);
}

void Studio::write_tone(const std::string& name, const Tone& tone) const {
  std::vector<float> samples;
  const std::int64_t frames = std::llround(tone.seconds * tone.rate);
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    const double time = static_cast<double>(frame) / tone.rate;
    for (const double hertz : tone.hertz) {
      const double waves = (hertz + tone.rise * time / 2) * time;
      samples.push_back(static_cast<float>(tone.amplitude * std::sin(turn * waves)));
    }
  }
  write_samples(name, tone, samples);
}

std::string Studio::bytes_of(const std::string& name) const {
  return read_bytes(folder.path() / name).value();
}

void Studio::write_settings(const std::string& table) const {
  folder.write("magnetar.toml", "[audio]\n" + table);
}

void Studio::write_scene(const std::string& entities) const {
  asset("Main", "scene", fmt::format(R"("entities": {{{}}})", entities));
}

void Studio::begin(const std::string& entities) {
  write_scene(entities);
  game = load("Main.scene.json");
  if (game == nullptr) throw std::runtime_error(logged);
  game->start();
}

Recording Studio::listen(int ticks) {
  heard = {};
  for (int tick = 0; tick < ticks; ++tick) game->tick();
  return heard;
}

Recording Studio::settled() {
  game->tick();
  return listen(10);
}

audio::SoundSource& Studio::source(const std::string& name) const {
  return *world().change<audio::SoundSource>(world().find(name));
}

Transform& Studio::transform(const std::string& name) const {
  return *world().change<Transform>(world().find(name));
}

std::string playing(const std::string& name, const std::string& sound, const std::string& fields) {
  return fmt::format(
      R"("{}": {{"components": {{"SoundSource": {{"sound": "{}", "plays_at_start": true, {}}}}}}})",
      name, sound, fields);
}

}  // namespace magnetar::testing
