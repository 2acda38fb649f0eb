#include <gmock/gmock.h>

#include "apps/example.hpp"
#include "core/files.hpp"

namespace magnetar::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class PhysicsExample : public Example {
 public:
  PhysicsExample() : Example("physics") {}
};

TEST_F(PhysicsExample, ItsRecordingGivesOneHashOnBothBackEndsWithAnyWorkers) {
  const std::string expected =
      play({"--replay", "round.input.json", "--record", "again.json", "--workers", "0"});
  EXPECT_THAT(expected, HasSubstr("a ball hit a crate"));
  EXPECT_THAT(expected, ContainsRegex("\n[1-9][0-9]* crates fell into the pit\n[0-9a-f]{16}\n$"));
  for (const char* backend : {"vm", "native"}) {
    for (const char* workers : {"1", "2"}) {
      EXPECT_EQ(play({"--replay", "round.input.json", "--backend", backend, "--workers", workers}),
                expected)
          << backend << " with " << workers;
    }
  }
  EXPECT_EQ(play({"--replay", "again.json"}), expected);
  EXPECT_THAT(play({}), ::testing::StartsWith("0 crates fell")) << "it is the input that does it";
}

TEST_F(PhysicsExample, SavedInTheMiddleOfACollapseGoesOnInAnotherProcess) {
  const std::string expected = play({"--replay", "round.input.json"});
  const std::string first =
      play({"--replay", "round.input.json", "--ticks", "160", "--save", "game.json"});
  const std::string rest =
      play({"--replay", "round.input.json", "--load", "game.json", "--workers", "2"});
  EXPECT_EQ(first.substr(0, first.size() - 17) + rest, expected);
  EXPECT_THAT(first, HasSubstr("a ball hit a crate"));
}

}  // namespace
}  // namespace magnetar::testing
