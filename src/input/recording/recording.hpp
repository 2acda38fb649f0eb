#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/diagnostics.hpp"
#include "input/sources/input_event.hpp"

namespace magnetar::input {

struct TimedEvent {
  std::int64_t tick = 0;
  InputEvent event;
};

// The ticks from the start, or from the loading of a saved game, up to the next load. Only within
// one of these does the tick count always rise.
struct Stretch {
  std::int64_t start = 0;  // the count before its first tick
  std::int64_t last_tick = 0;
  std::vector<TimedEvent> events;
};

struct Recording {
  std::optional<float> tick_rate;
  std::vector<Stretch> stretches;  // at least one
  bool has_ending = false;         // whether it states its last tick
};

// Nothing if there is an error. The format is described in docs/input.md.
std::optional<Recording> read_recording(const std::filesystem::path& file,
                                        Diagnostics& diagnostics);

}  // namespace magnetar::input
