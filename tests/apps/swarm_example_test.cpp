#include <gmock/gmock.h>

#include "apps/command.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ContainsRegex;

class SwarmExample : public ::testing::Test {
 public:
  SwarmExample() {
    for (const auto& entry :
         fs::directory_iterator(fs::path(MAGNETAR_SOURCE_FOLDER) / "examples/swarm")) {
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

TEST_F(SwarmExample, AMillionGiveOneHashWithAndWithoutBatch) {
  const std::string expected = play({"--ticks", "5", "--no-batch"});
  EXPECT_THAT(expected, ::testing::StartsWith("1000000 bees"));
  EXPECT_EQ(play({"--ticks", "5"}), expected);
  EXPECT_THAT(run_magnetar(folder.path(), {"check", ".", "--explain"}).out,
              ContainsRegex("Bee[^\n]*: vectorised"));
}

TEST_F(SwarmExample, GivesOneHashOnBothBackEndsWithAnyWorkers) {
  // So few would seldom find the usual hole.
  folder.write("Bee.prefab.json", R"({"format": "prefab/1", "components": {"Bee": {"hole": 8}}})");
  const std::string expected = play({"--no-batch", "--", "9001"});
  EXPECT_THAT(expected, ContainsRegex("^9001 bees.*\ntick [0-9]+: a bee escaped after [0-9]+ "
                                      "bounces\n.*\n8[0-9]{3} bees are left"));
  EXPECT_EQ(play({"--backend", "native", "--no-batch", "--", "9001"}), expected);
  for (const char* backend : {"vm", "native"}) {
    for (const char* workers : {"0", "1"}) {
      EXPECT_EQ(play({"--backend", backend, "--workers", workers, "--", "9001"}), expected)
          << backend << " with " << workers;
    }
  }
}

}  // namespace
}  // namespace magnetar::testing
