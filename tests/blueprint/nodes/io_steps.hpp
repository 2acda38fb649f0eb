#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/on_every_backend.hpp"

namespace magnetar::testing {

// A node with the exits `then` and `failed`, as a line of a sketch; some of its outputs, apart by
// spaces; and what comes of it: "ok" or its error, and then those outputs, all apart by " | ".
struct Step {
  std::string node;
  std::string outputs;
  ::testing::Matcher<std::string> expected;
};

// Runs the steps one after another, in one game.
void expect_steps(Stage& stage, const std::vector<Step>& steps);

// Makes the stage a project, with these lines under [permissions].
void permit(const Stage& stage, std::string_view lines);

// The game of a sketch, started. Throws if it does not load.
std::unique_ptr<Game> start_sketch(Stage& stage, std::string_view text);

// The one entity of such a game.
Entity entity_of(Game& game);

// These give up after a minute, and then give false.
[[nodiscard]] bool eventually(const std::function<bool()>& holds);
[[nodiscard]] bool tick_until(Game& game, const std::function<bool()>& holds);
[[nodiscard]] bool tick_until_idle(Game& game);

// Sets or unsets a real environment variable for a scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::optional<std::string>& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

}  // namespace magnetar::testing
