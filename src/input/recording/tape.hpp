#pragma once

#include <optional>

#include "input/options.hpp"
#include "input/recording/recorder.hpp"
#include "input/recording/replay.hpp"

namespace magnetar::input {

// What a run replays and records, if anything.
struct Tape {
  // Throws if the one cannot be read or the other cannot be written.
  Tape(const InputOptions& options, World& world);

  std::optional<Replay> replay;
  std::optional<Recorder> recorder;
};

}  // namespace magnetar::input
