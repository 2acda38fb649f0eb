#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

constexpr int length = 100'000;

class LargeGraphs : public ::testing::Test, public Stage {
 protected:
  LargeGraphs() : Stage({"vm", Backend::vm, true}) {}

  // In `link`, {0} is the link's number and {1} the next one's.
  bool play_chain(std::string text, fmt::format_string<int, int> link, std::string_view last) {
    for (int i = 0; i < length; ++i) text += fmt::format(link, i + 0, i + 1) + '\n';
    blueprint("Main", sketch(fmt::format("var n int\n{}c{}: {}", text, length, last)));
    return play();
  }
};

TEST_F(LargeGraphs, ADataChainRuns) {
  EXPECT_TRUE(play_chain("begin_play\n> print $c0\n", "c{0}: add; a < c{1}; b = 1", "get:n"))
      << logged;
  EXPECT_EQ(printed, "100000\n");
}

TEST_F(LargeGraphs, AnExecutionChainRuns) {
  EXPECT_TRUE(play_chain("now: get:n\nmore: add; a < now; b = 1\nbegin_play; then > c0\n",
                         "c{0}: set:n; value < more; then > c{1}", "print n"))
      << logged;
  EXPECT_EQ(printed, "100000\n");
}

TEST_F(LargeGraphs, NestedSequencesRun) {
  EXPECT_TRUE(play_chain("count: set:n n + 1\nend_play\n> print n\nbegin_play; then > c0\n",
                         "c{0}: sequence; 0 > c{1}; 1 > count", "print n"))
      << logged;
  EXPECT_EQ(printed, lines("0 100000"));
}

TEST_F(LargeGraphs, ALongDataCycleIsOneError) {
  EXPECT_FALSE(play_chain("", "c{0}: negate; value < c{1}", "negate; value < c0"));
  EXPECT_THAT(logged, ::testing::HasSubstr("'c99999'"));
  EXPECT_EQ(logged.find("error:"), logged.rfind("error:"));
}

}  // namespace
}  // namespace magnetar::testing
