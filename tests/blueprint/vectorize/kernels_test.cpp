// What a kernel does by itself.

#include <fmt/format.h>

#include "blueprint/vectorize/crowd.hpp"
#include "support/allocation_count.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(TickKernels);

std::string numbered(std::size_t i) { return fmt::format(R"("Bot": {{"n": {}}})", i); }

template <class T>
T read(Game& game, std::size_t number, std::string_view variable) {
  return game.world().read<T>(game.world().find(fmt::format("e{}", number)), variable).value();
}

TEST_P(TickKernels, BranchesGatesCallsAndShortLoopsGiveEachInstanceItsOwnResult) {
  asset("Sums", "library", sketch(R"(
    fn halve
    param n int
    result result int
    entry
    > branch; condition ~ n % 2 == 0; true > even; false > odd
    even: return; result ~ n / 2
    odd: return; result ~ 3 * n + 1)"));
  blueprint("Bot", sketch(R"(
    var n int
    var total int
    var once int
    var side float
    on_tick
    > sequence; 0 > loop; 1 > first; 2 > flip; 3 > next
    loop: for_loop; end = 5; body > test
    test: branch; condition ~ $loop.index > n; true > loop.break; false > sum
    sum: set:total total + $loop.index
    first: branch; condition ~ n < 20; true > gate
    gate: do_once
    > set:once once + 100 + n
    flip: flip_flop; a > left; b > right
    left: set:side side - 1
    right: set:side side + 0.25
    next: call:Sums.halve; n ~ n
    > set:n $next)"));
  scene(crowd(45, numbered));
  const vectorize::Statistics statistics = play_both_ways(*this, 3);
  EXPECT_EQ(statistics.vectorised, 3 * 45);
  EXPECT_EQ(statistics.handed_over, 0);

  const std::unique_ptr<Game> game = start();
  for (int tick = 0; tick < 3; ++tick) game->tick();
  // 2 goes to 1, 4 and 2; 44 to 22, 11 and 34.
  EXPECT_EQ(read<std::int64_t>(*game, 2, "Bot.total"), 3 + 1 + 10);
  EXPECT_EQ(read<std::int64_t>(*game, 2, "Bot.once"), 102);
  EXPECT_EQ(read<std::int64_t>(*game, 44, "Bot.n"), 34);
  EXPECT_EQ(read<std::int64_t>(*game, 44, "Bot.once"), 111);
  EXPECT_EQ(read<double>(*game, 44, "Bot.side"), -1.75);
}

TEST_P(TickKernels, NarrowFieldsSaturateAndOnlyWhatIsWrittenIsMarked) {
  blueprint("Bot", sketch(R"(
    var n int
    var seen float
    medium: get:Tank.medium
    huge: get:Tank.huge
    ratio: get:Tank.ratio
    on_tick
    > branch; condition ~ n % 3 == tick_count() % 3; true > fill
    fill: set:Tank.medium (n - 20) * 200000000
    > set:Tank.huge $huge - n * 500000000000000000
    > set:Tank.ratio $ratio * (n - 30) * 1e38
    > set:seen $medium + $ratio + $huge)"));
  // From the 32nd on, the tanks lie in another order than the bots.
  scene(crowd(70, numbered));
  const auto add_tanks = [](World& world) {
    GameWorld& all = whole(&world);
    Pool& tanks = all.pool_of(**all.catalogue.types.component("Tank"));
    for (int i = 0; i < 70; ++i)
      all.attach(world.find(fmt::format("e{}", i < 32 ? i : 32 + i * 3 % 38)), tanks, nullptr);
  };
  EXPECT_EQ(play_both_ways(*this, 4, add_tanks).vectorised, 4 * 70);
}

TEST_P(TickKernels, StructsEnumsAndOtherClassesOfTheEntityAreReachedInPlace) {
  asset("Mode", "enum", R"("values": ["idle", "busy"])");
  asset("Stats", "struct",
        R"("fields": {"on": {"type": "bool"}, "at": {"type": "vec2"}, "mode": {"type": "Mode"}})");
  blueprint("Fuel", sketch(R"(
    var left float = 3
    fn burn
    param amount float
    result is_empty bool
    entry
    > set:left max(left - amount, 0)
    > return; is_empty ~ left == 0)"));
  blueprint("Bot", sketch(R"(
    var n int
    var stats Stats
    var last Stats
    var changed bool
    stats: get:stats
    on_tick
    > set:last stats
    > burnt: call:Fuel.burn; amount ~ n * 0.1
    > branch; condition < burnt.is_empty; true > stop; false > go
    stop: set_member:Stats.mode Mode.idle; struct < stats; then > note
    go: set:stats $made; then > note
    made: make:Stats; on ~ not stats.on; at ~ stats.at + n; mode = "busy"
    note: set:changed stats != last)"));
  scene(crowd(33, [](std::size_t i) { return numbered(i) + R"(, "Fuel": {})"; }));
  EXPECT_EQ(play_both_ways(*this, 4).vectorised, 4 * 33);
}

TEST_P(TickKernels, ArraysAreReadWhereTheyLie) {
  blueprint("Bot", sketch(R"(
    var n int
    var route array<array<vec2>> = [[[1, 2]], [[3, 4], [5, 6]]]
    var sum float
    on_tick
    > set:sum route[1][n % array_length(route[1])].y + route[n / 39 * 2][0].x
    > loop: for_each; array = [10, 20]; body > add
    add: set:sum sum + $loop.element)"));
  scene(crowd(40, numbered));
  const vectorize::Statistics statistics = play_both_ways(*this, 1);
  EXPECT_EQ(statistics.vectorised, 39);
  EXPECT_NE(logged.find("index 2"), std::string::npos) << logged;

  const std::unique_ptr<Game> game = start();
  game->tick();
  EXPECT_EQ(read<double>(*game, 6, "Bot.sum"), 4 + 1 + 30);
  EXPECT_EQ(read<double>(*game, 7, "Bot.sum"), 6 + 1 + 30);
}

TEST_P(TickKernels, AnotherEntityIsReadUnlessItTicksToo) {
  blueprint("Bot", sketch(R"(
    var n int
    var goal entity
    there: get:Transform.position; target ~ select(n % 2 == 0, find_by_name('player'), goal)
    here: get:Transform.position
    on_tick
    > set:Transform.position move_towards($here, $there, n * 0.125))"));
  scene(crowd(200,
              [](std::size_t i) {
                return fmt::format(R"("Bot": {{"n": {}, "goal": "{}"}})", i,
                                   i == 51    ? "e50"
                                   : i == 101 ? "e150"
                                              : "player");
              }) +
        R"(, "player": {"components": {"Transform": {"position": [30, 40, 0]}}})");
  const vectorize::Statistics statistics = play_both_ways(*this, 3);
  EXPECT_EQ(statistics.vectorised, 3 * 198);
  EXPECT_EQ(statistics.in_turn, 3 * 2);
}

TEST_P(TickKernels, WhatNoTickWritesIsReadInOtherInstancesToo) {
  blueprint("Bot", sketch(R"(
    var n int
    var total int
    theirs: get:Bot.n; target ~ find_by_name('e7')
    on_tick
    > set:total total + $theirs)"));
  scene(crowd(40, numbered));
  EXPECT_EQ(play_both_ways(*this, 2).vectorised, 2 * 40);
}

TEST_P(TickKernels, AnHeirReachesItselfByItsParentsName) {
  blueprint("Base", sketch("var x int"));
  blueprint("Bot", sketch(R"(
    with extends "Base"
    var n int
    on_tick
    > set:x n
    > set:Base.x $old * 2
    > set:n n + x
    old: get:Base.x)"));
  scene(crowd(40, numbered));
  const auto add_base = [](World& world) {
    GameWorld& all = whole(&world);
    all.attach(world.find("e35"), all.pool_of(**all.catalogue.types.component("Base")), nullptr);
  };
  EXPECT_EQ(play_both_ways(*this, 2, add_base).vectorised, 2 * 39);
}

TEST_P(TickKernels, ANodeIsCalledOnlyForInstancesThatComeToIt) {
  blueprint("Bot", sketch(R"(
    var n int
    var nobody entity
    theirs: get:Bot.n; target ~ select(n == 3, nobody, find_by_name('e1'))
    boss: get:Bot.n; target ~ find_by_name('boss')
    on_tick
    > branch; condition ~ counter_get('players') > 0; true > same; false > next
    same: set:n share_of(counter_get('players'))
    next: branch; condition ~ n == 5; true > lost; false > other
    lost: set:n share_of($boss)
    other: branch; condition ~ n == 3 or n == 4; true > own
    own: set:n share_of($theirs))"));
  scene(crowd(40, numbered));
  EXPECT_EQ(play_both_ways(*this, 1).vectorised, 37);
}

TEST_P(TickKernels, OnlyThoseThatGoRoundALoopOfUnknownLengthAreHandedOver) {
  blueprint("Bot", sketch(R"(
    var n int
    on_tick
    > set:n n + 1
    > while_loop; condition ~ n > 38; body > less
    less: set:n n - 1)"));
  scene(crowd(40, numbered));
  EXPECT_EQ(play_both_ways(*this, 1).handed_over, 2);
}

TEST_P(TickKernels, ThreadsChangeNothingAndASteadyTickAllocatesNothing) {
  blueprint("Bot", sketch(R"(
    var n int
    here: get:Transform.position
    on_tick
    > set:Transform.position $here + make_vec3(sin(n), wrap_angle(n), 1)
    > branch; condition ~ n % 5000 == 7; true > say
    say: print n)"));
  folder.write("Bot.prefab.json", R"({"format": "prefab/1", "components": {"Bot": {}}})");
  blueprint("Main", sketch(R"(
    begin_play
    > loop: for_loop; end = 13001; body > made
    made: spawn; prefab = "Bot"
    > set:Bot.n $loop.index; target < made)"));
  scene(R"("main": {"components": {"Main": {}}})");
  const auto hash_with = [&](bool vectorises, std::size_t workers) {
    options.vectorise = vectorises;
    options.workers = workers;
    printed.clear();
    printed.reserve(1000);
    const std::unique_ptr<Game> game = start();
    for (int tick = 0; tick < 2; ++tick) game->tick();
    const std::size_t before = allocation_count();
    game->tick();
    if (workers == 0) EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(printed, lines("7 5007 10007 7 5007 10007 7 5007 10007"));
    return game->world_hash();
  };
  const std::uint64_t expected = hash_with(false, 0);
  EXPECT_EQ(hash_with(true, 0), expected);
  EXPECT_EQ(hash_with(true, 1), expected);
  EXPECT_EQ(hash_with(true, 7), expected);
}

TEST_P(TickKernels, ACrowdTooLargeForTheCacheIsFetchedAheadAndTicksTheSame) {
  blueprint("Bot", sketch(R"(
    var n int
    here: get:Transform.position
    on_tick
    > set:Transform.position $here + make_vec3(n, 2, 1)
    > set:n n * 3 + 1)"));
  EXPECT_THAT(listing(*this, host::Listing::cpp), ::testing::HasSubstr("prefetch(ahead[1], i, "));
  folder.write("Bot.prefab.json", R"({"format": "prefab/1", "components": {"Bot": {}}})");
  blueprint("Main", sketch(R"(
    begin_play
    > loop: for_loop; end = 60001; body > made
    made: spawn; prefab = "Bot"
    > set:Bot.n $loop.index; target < made)"));
  scene(R"("main": {"components": {"Main": {}}})");
  const auto hash_with = [&](bool vectorises) {
    options.vectorise = vectorises;
    const std::unique_ptr<Game> game = start();
    for (int tick = 0; tick < 3; ++tick) game->tick();
    const runtime::Runtime& runtime = runtime::Runtime::of({game->world(), Entity::none});
    EXPECT_EQ(vectorize::statistics_of(runtime).vectorised, vectorises ? 3 * 60001 : 0);
    return game->world_hash();
  };
  EXPECT_EQ(hash_with(true), hash_with(false));
}

}  // namespace
}  // namespace magnetar::testing
