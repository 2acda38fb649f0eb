#include <gmock/gmock.h>

#include "blueprint/vectorize/crowd.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

std::string explain(std::string_view graph) {
  Stage stage(every_mode[1]);
  stage.blueprint("Bot", sketch(graph));
  return listing(stage, host::Listing::explanation);
}

TEST(Explain, SaysThatAClassIsVectorised) {
  EXPECT_EQ(explain("var n int\non_tick\n> set:n n + 1"), "Bot: vectorised\n");
  EXPECT_EQ(explain("begin_play\n> print 1"), "Bot: has no on_tick\n");
}

TEST(Explain, NamesTheNodeThatPreventsIt) {
  EXPECT_EQ(explain("on_tick\n> say: print 1"),
            "Bot: not vectorised, since node 'say' has effects\n");
  EXPECT_EQ(
      explain(
          "var n int\non_tick\n> branch; condition ~ n > 0; true > rest\nrest: delay; seconds = 1"),
      "Bot: not vectorised, since node 'rest' may wait\n");
  EXPECT_EQ(
      explain("var xs array<int>\non_tick\n> grow: array_push; array < xs; value = 1\nxs: get:xs"),
      "Bot: not vectorised, since node 'grow' changes an array, or uses a map or set\n");
  EXPECT_EQ(explain("var at vec3\non_tick\n> call:look\nfn look\nentry\n> set:at $where\nwhere: "
                    "world_position"),
            "Bot: not vectorised, since node 'where' in graph 'look' reads what an instance's tick "
            "might change\n");
  EXPECT_EQ(explain("var other entity\non_tick\n> push: set:Transform.position; target ~ other"),
            "Bot: not vectorised, since node 'push' changes another entity\n");
}

TEST(Explain, NamesEachNodeThatStopsAPath) {
  EXPECT_EQ(explain(R"(
    var n int
    on_tick
    > branch; condition ~ n > 0; true > say; false > end
    say: print 1
    end: destroy)"),
            "Bot: not vectorised, since every path comes to one of these\n"
            "  node 'say' has effects\n"
            "  node 'end' has effects\n");
}

TEST(Explain, DoesNotBlameAShortLoopForALongTick) {
  std::string graph =
      "var n int\non_tick\n> for_loop; end = 2; body > add; completed > on\nadd: set:n n + 1\non: "
      "set:n n * 3\n";
  for (int i = 0; i < 1400; ++i) graph += "> set:n (n * n + 1) * n\n";
  EXPECT_EQ(explain(graph),
            "Bot: not vectorised, since its on_tick takes more than 4000 operations\n");
}

TEST(Explain, ListsWhereInstancesAreHandedOver) {
  EXPECT_EQ(explain(R"(
    var n int
    var other entity
    on_tick
    > branch; condition ~ n > 0; true > kill
    kill: destroy; target ~ other)"),
            "Bot: vectorised on one thread, since node 'kill' may destroy another entity\n"
            "  hands an instance over where node 'kill' has effects\n");
  EXPECT_THAT(
      explain(R"(
    var n int
    on_tick
    > while_loop; condition ~ n > 10; body > less
    less: set:n n - 10)"),
      ::testing::HasSubstr("Bot: vectorised\n  hands an instance over where node 'less' goes round "
                           "a loop that is not known to take at most 32 short turns"));
}

TEST(Explain, ARecursiveCallIsLeftToTheBackEnd) {
  EXPECT_THAT(explain(R"(
    var n int
    on_tick
    > call:drain
    fn drain
    entry
    > branch; condition ~ n > 0; true > less
    less: set:n n - 1
    > again: call:drain)"),
              ::testing::HasSubstr("node 'again' in graph 'drain' is a recursive call"));
}

}  // namespace
}  // namespace magnetar::testing
