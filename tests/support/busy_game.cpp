#include "support/busy_game.hpp"

#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

constexpr const char* director = R"(
  with dispatchers {"rang": {"params": {"count": "int"}}}
  var rings int
  var brood array<entity>
  var bag Bag
  begin_play
  > parts: sequence; 0 > clock; 1 > first; 2 > second; 3 > third
  clock: set_timer; seconds = 0.05; repeats = true; fired > count
  count: set:rings rings + 1
  > broadcast:rang; count ~ rings
  > call:Chore; number ~ rings
  > flip: flip_flop; a > hatch; b > again
  hatch: spawn; prefab = "Nest"
  > set:Bird.keeper; target < hatch; value ~ self()
  > array_push; array ~ brood; value < hatch
  again: retriggerable_delay; seconds = 0.15
  > print 'never'

  first: fork; started > rounds
  rounds: for_loop; end = 1000000; body > each
  each: for_each; array ~ bag.sizes; body > slow
  slow: call:Slow.echo; text ~ concat(to_string($rounds.index), to_string($each.element))
  > print $slow.result

  second: fork; started > listen
  listen: wait:rang; timeout = 0.03; then > heard; missed > unheard
  heard: print concat('heard ', to_string($listen.count)); then > listen
  unheard: print 'unheard'; then > listen

  third: wait_until; condition ~ rings > 12; timeout = 5
  > print brood
  > once: do_once
  > print 'once'; then > third

  chore: event:Chore; params : {"number": "int"}; overlap : "queue"
  > rest: delay; seconds = 0.07
  > print concat('chore ', to_string($chore.number))
)";

constexpr const char* animal = R"(
  var keeper entity
  var age int
  on_tick
  > set:age age + 1
  > draw: random_int; max = 99
  > few: do_n; n = 2
  > print concat(to_string(self()), to_string($draw.result))
  end_play
  > print concat('bye ', to_string(find_child('egg')))
  fn live
  param ticks int
  result result int
  start: entry
  > nap: delay; seconds ~ to_float(ticks) / 60
  > return; result ~ ticks + age
)";

constexpr const char* bird = R"(
  with extends "Animal"
  begin_play
  > bind:Director.rang; target ~ keeper; handler : "Hear"
  > span: random_int; min = 2; max = 14
  > lived: call:Mortal.live; ticks < span
  > print concat('lived ', to_string($lived.result))
  > destroy
  with implements ["Mortal"]
  hear: event:Hear; params : {"count": "int"}
  > turn: flip_flop; a > sing
  sing: print concat(to_string(self()), to_string($hear.count))
  fn live
  param ticks int
  result result int
  start: entry
  > above: call_parent:live; ticks ~ ticks
  > return; result ~ $above.result * 100 + ticks
)";

constexpr const char* slow = R"(
  fn echo
  param text string
  result result string
  start: entry
  > nap: delay; seconds = 0.06
  > return; result ~ concat('echo ', text)
)";

::testing::AssertionResult outcome(const std::expected<void, std::string>& result) {
  return result ? ::testing::AssertionSuccess() : ::testing::AssertionFailure() << result.error();
}

}  // namespace

void write_busy_game(const Stage& stage) {
  stage.blueprint("Director", sketch(director));
  stage.blueprint("Animal", sketch(animal));
  stage.blueprint("Bird", sketch(bird));
  stage.asset("Slow", "library", sketch(slow));
  stage.asset(
      "Mortal", "interface",
      R"("functions": {"live": {"params": {"ticks": "int"}, "returns": {"result": "int"}}})");
  stage.asset("Bag", "struct",
              R"("fields": {"sizes": {"type": "array<float>", "default": [0.1, -0.0, 3]}})");
  stage.asset("Nest", "prefab", R"("components": {"Bird": {}}, "children": {"egg": {}})");
  stage.asset("Main", "scene", R"("entities": {"director": {"components": {"Director": {}}}})");
}

void run_ticks(Game& game, int count) {
  for (int tick = 0; tick < count; ++tick) game.tick();
}

::testing::AssertionResult saves_to(Game& game, const std::filesystem::path& file) {
  return outcome(game.save(file));
}

::testing::AssertionResult loads_from(Game& game, const std::filesystem::path& file) {
  return outcome(game.load_save(file));
}

}  // namespace magnetar::testing
