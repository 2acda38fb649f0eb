#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {

// Expects each line of a sketch to end in a run-time error with its text. Each has an event of its
// own, so that they make one game. `declarations` are the lines that come first.
inline void expect_failures(Stage& stage, const Stage::Results& failures,
                            std::string_view declarations = {}) {
  std::string calls = fmt::format("{}\nbegin_play\n", declarations);
  std::string events;
  for (std::size_t i = 0; i < failures.size(); ++i) {
    calls += fmt::format("> call:try{}\n", i);
    events += fmt::format("event:try{0}\n> line{0}: {1}\n> print 'after line {0}'\n", i,
                          failures[i].first);
  }
  stage.blueprint("Main", sketch(calls + events));
  EXPECT_FALSE(stage.play());
  EXPECT_EQ(stage.printed, "");
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const std::size_t start =
        std::min(stage.logged.find(fmt::format("node 'line{}", i)), stage.logged.size());
    const std::string line = stage.logged.substr(start, stage.logged.find('\n', start) - start);
    EXPECT_THAT(line, ::testing::HasSubstr(failures[i].second)) << failures[i].first << '\n'
                                                                << stage.logged;
  }
}

}  // namespace magnetar::testing
