#include <gmock/gmock.h>

#include "apps/example.hpp"

namespace magnetar::testing {
namespace {

using ::testing::ContainsRegex;

class SwarmExample : public Example {
 public:
  SwarmExample() : Example("swarm") {}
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
