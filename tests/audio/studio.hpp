#pragma once

// Makes sound files, runs a game that renders to memory, and measures what comes out.

#include <sndfile.h>

#include <memory>
#include <string>
#include <vector>

#include "audio/sound_source.hpp"
#include "support/on_every_backend.hpp"

namespace magnetar::testing {

inline constexpr int output_rate = 48000;
inline constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
inline constexpr int float_wav = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
inline constexpr int vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS;

// A sine in each channel. Tests use multiples of 60 Hz, of which a tick holds whole waves.
struct Tone {
  std::vector<double> hertz{600};
  double seconds = 1;
  int format = wav;
  int rate = output_rate;
  double amplitude = 0.25;
  // How much the frequency rises in each second.
  double rise = 0;
};

struct Channel {
  std::vector<float> samples;

  // The amplitude of that frequency.
  [[nodiscard]] double level(double hertz) const;
  [[nodiscard]] double peak() const;
  // Of a single tone, from where it crosses zero.
  [[nodiscard]] double frequency() const;
};

struct Recording {
  Channel left;
  Channel right;

  [[nodiscard]] double peak() const { return std::max(left.peak(), right.peak()); }
};

class Studio : public Stage {
 public:
  explicit Studio(Mode mode = every_mode[1]);

  void write_samples(const std::string& name, const Tone& shape,
                     const std::vector<float>& samples) const;
  void write_tone(const std::string& name, const Tone& tone = {}) const;
  [[nodiscard]] std::string bytes_of(const std::string& name) const;
  // `table` follows the line "[audio]".
  void write_settings(const std::string& table) const;
  void write_scene(const std::string& entities) const;
  // Loads and starts a scene with these entities. Throws if it does not load.
  void begin(const std::string& entities);

  // Runs the ticks, and gives what was heard in them.
  Recording listen(int ticks);
  // Likewise for ten ticks, after one in which a change fades in.
  Recording settled();

  [[nodiscard]] World& world() const { return game->world(); }
  [[nodiscard]] audio::SoundSource& source(const std::string& name = "a") const;
  [[nodiscard]] Transform& transform(const std::string& name) const;

  Recording heard;
  std::unique_ptr<Game> game;
};

// A scene's entity with a SoundSource that plays at start, and has these further fields.
std::string playing(const std::string& name, const std::string& sound,
                    const std::string& fields = {});

}  // namespace magnetar::testing
