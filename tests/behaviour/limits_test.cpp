// The limits on what a running game may hold. Each is met, and then passed by one.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/entity_limit.hpp"
#include "engine/game_world.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

// These are slow, so each back end runs them once.
class RunTimeLimits : public OnEveryBackend {};
INSTANTIATE_TEST_SUITE_P(, RunTimeLimits, ::testing::Values(every_mode[1], every_mode[2]),
                         [](const auto& test) { return test.param.name; });

TEST_P(RunTimeLimits, AFullArrayIsLeftAsItWas) {
  blueprint("Main", sketch(R"(
    var xs array<vec4>
    begin_play
    > array_resize; array ~ xs; length = 67108863
    > array_push; array ~ xs
    > more: array_push; array ~ xs
    > print 'never'
    end_play
    > print array_length(xs))"));
  EXPECT_FALSE(play());
  EXPECT_EQ(printed, lines("67108864"));
  EXPECT_EQ(
      logged,
      "Main.bp.json: error: node 'more': 67108865 elements would be larger than the limit of "
      "1 GiB for a container\n  hint: remove what is no longer needed, or keep it in parts\n");
}

TEST_P(RunTimeLimits, SpawningStopsWhenTheWorldIsFull) {
  asset("Pair", "prefab", R"("children": {"child": {}})");
  asset("One", "prefab", "");
  blueprint("Main", sketch(R"(
    begin_play
    > pair: spawn; prefab = "Pair"
    on_tick
    > one: spawn; prefab = "One"
    > print 'spawned')"));
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  GameWorld& world = whole(&game->world());
  for (std::size_t count = 2; count < most_entities; ++count) world.create_bare();
  game->start();
  game->tick();
  game->tick();
  EXPECT_EQ(printed, lines("spawned"));
  EXPECT_EQ(world.entities().size(), 10'000'000);
  for (const std::string node : {"pair", "one"}) {
    EXPECT_THAT(logged,
                HasSubstr("node '" + node +
                          "': the world would hold more than the limit of 10000000 entities"));
  }
}

TEST_P(RunTimeLimits, OnlySoManyActivationsWait) {
  blueprint("Main", sketch(R"(
    begin_play
    > for_loop; end = 4000000; body > timer; completed > say
    timer: set_timer; seconds = 9
    say: print 'full'
    > nap: delay
    > print 'never')"));
  EXPECT_FALSE(play());
  EXPECT_EQ(printed, lines("full"));
  EXPECT_THAT(logged, HasSubstr("node 'nap': the limit of 4000000 waiting activations is reached"));
}

TEST_P(RunTimeLimits, AFullQueueDropsTheNextCall) {
  blueprint("Main", sketch(R"(
    begin_play
    > for_loop; end = 1000001; body > ask
    ask: call:Work
    on_tick
    > call:Work
    event:Work; overlap : "queue"
    > delay; seconds = 9)"));
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  EXPECT_EQ(logged, "");
  game->tick();
  EXPECT_THAT(logged, HasSubstr("Main.bp.json: error: the queue of event 'Work' is at its limit of "
                                "1000000 calls"));
}

TEST_P(RunTimeLimits, AValueMayNestDeeperThanAStackCould) {
  asset("Link", "struct", R"("fields": {"rest": "array<Link>"})");
  blueprint("Main", sketch(R"(
    var chain Link
    var copy Link
    longer: make:Link; rest ~ make_array(chain)
    begin_play
    > for_loop; end = 100000; body > grow; completed > keep
    grow: set:chain; value < longer
    keep: set:copy chain
    > print chain == copy
    > print string_length(to_string(chain)))"));
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  EXPECT_EQ(printed, lines("true 1000010")) << logged;
  EXPECT_NE(game->world_hash(), 0);
  EXPECT_THAT(game->snapshot(), HasSubstr(R"("...")"));
}

}  // namespace
}  // namespace magnetar::testing
