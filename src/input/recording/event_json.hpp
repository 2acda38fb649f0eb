#pragma once

// One line of a recording's "events", in both directions.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "core/diagnostics.hpp"
#include "input/sources/input_event.hpp"
#include "json/value.hpp"

namespace magnetar::input {

// After the tick, the world was replaced by one whose count was `count`.
struct Load {
  std::int64_t count = 0;
};

struct Line {
  std::int64_t tick = 0;
  std::variant<InputEvent, Load> what;
};

json::Value to_json(const Line& line);
// Nothing if there is an error.
std::optional<Line> read_line(const json::Value& object, const std::string& file,
                              Diagnostics& diagnostics);

// The shortest number that `read_line` reads as the same 32 bits.
json::Value float_json(float value);

}  // namespace magnetar::input
