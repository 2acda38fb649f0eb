#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "engine/samples/lights.hpp"
#include "magnetar/libraries/test_subsystems.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {

// A stage whose games have the sample subsystems.
class LitStage : public Stage {
 public:
  explicit LitStage(Mode mode = every_mode[1]) : Stage(mode) {
    options.libraries.push_back(libraries::test_subsystems());
    options.subsystem_options = {&journal};
  }

  // What has been noted since the last call, leaving out ticks unless they are asked for.
  std::string noted(bool with_ticks = false) {
    std::erase_if(journal.lines,
                  [&](const std::string& line) { return !with_ticks && line.ends_with(" tick"); });
    return fmt::format("{}", fmt::join(std::exchange(journal.lines, {}), ", "));
  }

  sample::Journal journal;
};

}  // namespace magnetar::testing

#define MAGNETAR_LIT_ON_EVERY_BACKEND(suite)                                              \
  class suite : public ::testing::TestWithParam<::magnetar::testing::Mode>,               \
                public ::magnetar::testing::LitStage {                                    \
   protected:                                                                             \
    suite() : LitStage(GetParam()) {}                                                     \
  };                                                                                      \
  INSTANTIATE_TEST_SUITE_P(, suite, ::testing::ValuesIn(::magnetar::testing::every_mode), \
                           [](const auto& test) { return test.param.name; })
