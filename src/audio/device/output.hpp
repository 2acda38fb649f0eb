#pragma once

// All that the rest of the subsystem knows of this folder. A build with no sound device needs only
// another `open_output`.

#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "audio/files/sound_file.hpp"
#include "magnetar/engine_context.hpp"
#include "magnetar/entity.hpp"
#include "magnetar/vectors.hpp"

namespace magnetar::audio {

// What one voice is to do for a tick.
struct Cue {
  static constexpr float highest_gain = 16;

  std::uint64_t id = 0;  // never 0, and the same for as long as the voice is to go on
  Entity entity = Entity::none;
  const SoundFile* file = nullptr;
  double time = 0;  // where to start, if the id is new
  float gain = 1;
  float pitch = 1;
  bool loops = false;
  std::optional<Vec3> direction;  // as the listener faces, if the sound has a place
};

// A file that turned out not to be playable.
struct Failure {
  Entity entity;
  const SoundFile* file;
  std::string fault;
};

class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  // Once a tick, with the cues in the order of their ids. Whatever has no cue stops.
  virtual std::span<const Failure> play(std::span<const Cue> cues, double seconds) = 0;
};

// Memory if the game was launched with `RenderToMemory`, or else the system's default device.
std::expected<std::unique_ptr<Output>, std::string> open_output(EngineContext& context,
                                                                std::size_t voices);

}  // namespace magnetar::audio
