#include "input/recording/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <string>

#include "core/files.hpp"
#include "input/recording/event_json.hpp"
#include "json/outline.hpp"
#include "json/read.hpp"

namespace magnetar::input {
namespace {

// One slip in a generated file may be on every line, and finding a line's number takes a while.
constexpr std::size_t most_diagnostics = 20;

class Reader {
 public:
  Reader(const json::Outline& outline, const std::string& file, Diagnostics& diagnostics)
      : outline_(outline), file_(file), diagnostics_(diagnostics) {}

  Recording read() {
    const json::Value& top = outline_.top();
    json::warn_of_unknown_keys(top, {"format", "tick_rate", "events", "last_tick"}, {file_},
                               diagnostics_);
    if (const json::Value* rate = top.find("tick_rate")) read_tick_rate(*rate);
    if (const json::Value* events = top.find("events")) {
      read_events(*events);
    } else {
      diagnostics_.error({file_, top.position}, R"(the recording has no "events")",
                         R"(add "events": [])");
    }
    if (const json::Value* last = top.find("last_tick")) read_last_tick(*last);
    return std::move(recording_);
  }

 private:
  void refuse(const json::Value& given, std::string_view rule) {
    diagnostics_.error({file_, given.position}, fmt::format("{}, not {}", rule, given.describe()));
  }

  void read_tick_rate(const json::Value& given) {
    const double rate = given.to_real().value_or(0);
    if (rate <= 0 || rate > std::numeric_limits<float>::max()) {
      return refuse(given, R"("tick_rate" must be a number above 0)");
    }
    recording_.tick_rate = static_cast<float>(rate);
  }

  void read_last_tick(const json::Value& given) {
    const std::int64_t tick = given.to_integer().value_or(-1);
    if (tick < 0) return refuse(given, R"("last_tick" must be a whole number of ticks)");
    Stretch& last = recording_.stretches.back();
    last.last_tick = std::max(last.last_tick, tick);
    recording_.has_ending = true;
  }

  void read_events(const json::Value& events) {
    if (events.kind != json::Kind::array) return refuse(events, R"("events" must be a list)");
    for (const json::Value& item : events.items) {
      if (item.kind != json::Kind::object) return refuse(item, "an event must be an object");
    }
    for (const std::string_view record : outline_.records_of(events)) {
      Diagnostics found;
      if (const std::optional<json::Value> object = json::parse(record, file_, found)) {
        if (const std::optional<Line> line = read_line(*object, file_, found)) {
          add(*line, {file_, object->position}, found);
        }
      }
      for (Diagnostic diagnostic : found.all()) {
        const bool is_error = diagnostic.severity == Severity::error;
        if (!is_error && diagnostics_.all().size() >= most_diagnostics) continue;
        diagnostic.location.position = outline_.locate(record, diagnostic.location.position);
        diagnostics_.add(std::move(diagnostic));
      }
      if (diagnostics_.error_count() >= most_diagnostics) return;
    }
  }

  void add(const Line& line, const Location& where, Diagnostics& found) {
    Stretch& stretch = recording_.stretches.back();
    if (line.tick < stretch.last_tick) {
      return found.error(where,
                         fmt::format("tick {} comes after tick {}", line.tick, stretch.last_tick),
                         "put the events in the order of their ticks");
    }
    stretch.last_tick = line.tick;
    if (const auto* load = std::get_if<Load>(&line.what)) {
      recording_.stretches.push_back({load->count, load->count});
    } else if (line.tick == stretch.start) {
      found.error(where, fmt::format("tick {} is over before any input can come", line.tick),
                  fmt::format("the first is tick {}", static_cast<std::uint64_t>(line.tick) + 1));
    } else {
      stretch.events.push_back({line.tick, std::get<InputEvent>(line.what)});
    }
  }

  const json::Outline& outline_;
  const std::string& file_;
  Diagnostics& diagnostics_;
  Recording recording_{.stretches = {Stretch()}};
};

}  // namespace

std::optional<Recording> read_recording(const std::filesystem::path& file,
                                        Diagnostics& diagnostics) {
  const std::string name = file.string();
  const std::expected<std::string, std::string> text = read_text(file);
  if (!text) {
    diagnostics.error({name}, "the file " + text.error());
    return std::nullopt;
  }
  const std::size_t earlier_errors = diagnostics.error_count();
  const std::optional<json::Outline> outline = json::Outline::of(*text, name, diagnostics);
  if (!outline || !json::check_format(outline->top(), "input", 1, name, diagnostics))
    return std::nullopt;
  Recording recording = Reader(*outline, name, diagnostics).read();
  if (diagnostics.error_count() != earlier_errors) return std::nullopt;
  return recording;
}

}  // namespace magnetar::input
