#include <gmock/gmock.h>

#include "apps/command.hpp"
#include "core/files.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class PhysicsExample : public ::testing::Test {
 public:
  PhysicsExample() {
    for (const auto& entry :
         fs::directory_iterator(fs::path(MAGNETAR_SOURCE_FOLDER) / "examples/physics")) {
      if (entry.is_regular_file()) fs::copy(entry.path(), folder.path());
    }
  }

  // What it prints, which ends with the world's hash.
  [[nodiscard]] std::string play(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"run", ".", "--headless", "--print-hash"});
    const Finished run = run_magnetar(folder.path(), flags);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
    return run.out;
  }

  TemporaryFolder folder;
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
