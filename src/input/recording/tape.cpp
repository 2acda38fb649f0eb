#include "input/recording/tape.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <system_error>
#include <utility>

namespace magnetar::input {
namespace {

Recording read_or_throw(const std::filesystem::path& file, World& world) {
  Diagnostics diagnostics;
  std::optional<Recording> recording = read_recording(file, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    std::string text = to_text(diagnostic);
    text.pop_back();
    world.log(text);
  }
  if (recording) return std::move(*recording);
  throw std::runtime_error(fmt::format("the recording '{}' cannot be replayed", file.string()));
}

}  // namespace

Tape::Tape(const InputOptions& options, World& world) {
  if (!options.replay.empty()) {
    replay.emplace(read_or_throw(options.replay, world), options.replay.string(), world);
  }
  if (options.record.empty()) return;
  // Writing it again would drop its comments, and whatever this run does not reach.
  std::error_code is_missing;
  if (replay && std::filesystem::equivalent(options.record, options.replay, is_missing)) {
    world.report_warning(Entity::none,
                         fmt::format("the recording '{}' is being replayed, so it is left as it is",
                                     options.record.string()),
                         "record to another file");
    return;
  }
  recorder.emplace(options.record, world);
}

}  // namespace magnetar::input
