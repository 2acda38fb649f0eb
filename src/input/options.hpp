#pragma once

#include <filesystem>
#include <memory>

namespace magnetar::input {

struct Tape;

// For `GameOptions::subsystem_options`. See docs/input.md.
struct InputOptions {
  std::filesystem::path record;
  std::filesystem::path replay;

  // The subsystem's own. Each game has a copy of its options, which outlives a restart, so this is
  // where a recording and a replay keep their places.
  mutable std::shared_ptr<Tape> tape = nullptr;
};

}  // namespace magnetar::input
