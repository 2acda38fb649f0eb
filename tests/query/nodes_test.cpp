#include <gmock/gmock.h>

#include "support/allocation_count.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(BatchNodes);

void set_out_movers(const Stage& stage) {
  stage.blueprint("Mover", sketch("var velocity vec3\nvar hits int"));
  stage.blueprint("Frozen", sketch("var since int"));
  stage.scene(R"("main": {"components": {"Main": {}}},
      "a": {"components": {"Mover": {"velocity": [60, 0, 0]}}},
      "b": {"components": {"Mover": {"velocity": [0, 120, 0], "hits": 5}}},
      "c": {"components": {"Mover": {"velocity": [9, 9, 9]}, "Frozen": {}}})");
}

TEST_P(BatchNodes, RunAndReduceWithTheirPinsAsInputs) {
  set_out_movers(*this);
  blueprint("Main", sketch(R"(
    tick: on_tick
    > move: run_batch; with : ["pos = Transform.position", "Mover"]; without : ["Frozen"]; text : "pos += Mover.velocity * dt + wind * gust\nMover.hits += where(counts, 1, 0);"; dt < tick.delta_time; wind = [0, 0, 1]; gust ~ tick_count(); counts = true
    > print $move.count
    > total: reduce_batch; reduce : "sum"; with : ["Mover"]; text : "Transform.position"
    > print $total
    > most: reduce_batch; reduce : "max"; with : "Mover"; text : "Mover.hits"
    > print $most / 2
    > mean: reduce_batch; reduce : "mean"; with : ["Mover"]; filter : "Mover.hits < top"; text : "Mover.hits"; top < most
    > print $mean + $mean.count
    > least: reduce_batch; reduce : "min"; with : ["Mover"]; text : "Mover.hits + 16777217.0"; precision : "f32"
    > print $least
    > all: reduce_batch; reduce : "count"
    > hit: reduce_batch; reduce : "count"; with : ["Mover"]; text : "Mover.hits > 1"
    > print $all * 10 + $hit)"));
  EXPECT_TRUE(play("Main.scene.json", 2)) << logged;
  EXPECT_EQ(printed, "2\n(1, 2, 2)\n3\n2.5\n16777216\n41\n2\n(2, 4, 6)\n3\n3\n16777216\n42\n");
}

TEST_P(BatchNodes, ChangeWhatTheGraphHasAlreadyReadAndSeeWhatItWrote) {
  blueprint("Main", R"("variables": {"own": {"type": "int", "private": true}}, )" + sketch(R"(
    place: get:Transform.position
    begin_play
    > loop: for_loop; end = 3; body > add; completed > done
    add: set:own own + 1
    > print own + $place .x
    > run_batch; with : ["Main"]; text : "Main.own *= 10\nTransform.position.x += 100"
    > print own + $place .x
    done: print own)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("1 110 111 310 311 1410 1110"));
}

TEST_P(BatchNodes, DrawAnewEachRunAlikeAfterALoadAndWithoutAllocating) {
  set_out_movers(*this);
  blueprint("Main", sketch(R"(
    var repeats int
    on_tick
    > loop: for_loop; end = 2; body > before
    before: reduce_batch; reduce : "sum"; with : ["Mover"]; text : "Mover.hits"
    > run_batch; with : ["Mover"]; text : "Mover.hits = random_int(0, 1000000000000) + 1"
    > after: reduce_batch; reduce : "sum"; with : ["Mover"]; text : "Mover.hits"
    > set:repeats repeats + select($before == $after, 1, 0))"));
  const std::unique_ptr<Game> game = start();
  game->tick();
  ASSERT_TRUE(game->save(saves.path() / "game.json"));
  const std::size_t before = allocation_count();
  game->tick();
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(game->world().read<std::int64_t>(game->world().find("main"), "Main.repeats"), 0);

  options.backend = Backend::vm;
  const std::unique_ptr<Game> loaded = start();
  ASSERT_TRUE(loaded->load_save(saves.path() / "game.json"));
  loaded->tick();
  EXPECT_EQ(loaded->world_hash(), game->world_hash());
}

TEST_P(BatchNodes, WorkInLibrariesAndKeepTheirOutputsOverAWait) {
  set_out_movers(*this);
  asset("Herd", "library", sketch(R"(
    fn strike
    param times int
    result result int
    entry
    > hit: run_batch; with : ["Mover"]; text : "Mover.hits += times"; times ~ times
    > return; result < hit.count)"));
  blueprint("Main", sketch(R"(
    begin_play
    > struck: call:Herd.strike; times = 10
    > total: reduce_batch; reduce : "sum"; with : ["Mover"]; text : "Mover.hits * count"; count < struck
    > delay
    > print $total + $total.count)"));
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  EXPECT_EQ(printed, lines("108"));
}

TEST(CachedBatchNodes, LoadTheirClassesAndNoticeWhenThoseChange) {
  Stage stage(every_mode[1]);
  stage.blueprint("Main", sketch(R"(
    begin_play
    > total: reduce_batch; reduce : "sum"; with : ["units/Mover"]; text : "`units/Mover`.speed"
    > print ($total + 1) / 2)"));
  stage.folder.write("magnetar.toml", "");
  stage.blueprint("units/Mover", sketch("var speed int"));
  EXPECT_TRUE(stage.play() && stage.play()) << stage.logged;
  stage.blueprint("units/Mover", sketch("var speed float"));
  EXPECT_TRUE(stage.play()) << stage.logged;
  EXPECT_EQ(stage.printed, lines("0 0 0.5"));
  stage.blueprint("units/Mover", sketch("var pace float"));
  EXPECT_EQ(stage.load(), nullptr);
  EXPECT_THAT(stage.logged, HasSubstr("Mover has no field 'speed'"));
}

TEST(CheckedBatchNodes, NameTheNodeAndThePositionInItsText) {
  Stage stage(every_mode[1]);
  stage.blueprint("Mover",
                  R"("variables": {"speed": "float", "secret": {"type": "int", "private": true}})");
  stage.blueprint("Main", sketch(R"(
    begin_play
    > a: run_batch; with : ["Mover"]; text : "Mover.speed = 1\nMover.sped += 1"
    > b: run_batch; with : ["Mover", "Movr"]; text : "1"
    > c: run_batch; with : ["Mover"]; filter : "Mover.secret > 0"; text : "Mover.speed = 1"
    > d: run_batch; text : "1 + 1"
    > e: reduce_batch; reduce : "sum"; text : "Transform.scale = 1"
    > f: reduce_batch; reduce : "median"; text : "1"
    > g: reduce_batch; reduce : "count"; text : "1"
    > h: run_batch; text : "Transform.scale = size"; size = "big"
    > i: run_batch; text : "Transform.scale = 1"; spare = 1; whith : []
    > j: run_batch; text : null
    > k: run_batch; with : [3]; text : "1"
    > l: reduce_batch; reduce : "sum"; text : "0.5"
    > m: for_loop; end < l
    fn quiet
    with pure true
    entry
    > n: reduce_batch; reduce : "count")"));
  EXPECT_EQ(stage.load(), nullptr);
  for (const char* expected :
       {"node 'a', pin 'text': line 2, column 7: Mover has no field 'sped'\n  hint: did you mean",
        "node 'b', pin 'with': entry 2, column 1: unknown component 'Movr'",
        "node 'c', pin 'filter': line 1, column 7: 'secret' is private to Mover",
        "node 'd', pin 'text': the text stores nothing",
        "node 'e', pin 'text': the text stores, so",
        "node 'f', pin 'reduce': \"reduce\" must be one of sum, mean, min, max, count",
        "node 'g', pin 'text': to be counted, the text must give a bool",
        "node 'h', pin 'size': an input cannot be the text \"big\"",
        "node 'i', pin 'spare': the text does not use this pin", "did you mean 'with'?",
        "node 'j', pin 'text': a batch node needs its text",
        "node 'k', pin 'with': \"with\" must be a list of names, not the number 3",
        "node 'm', pin 'end': expected int, got float from 'l'",
        "node 'n': 'quiet' is pure, but reduce_batch has effects"}) {
    EXPECT_THAT(stage.logged, HasSubstr(expected));
  }
}

}  // namespace
}  // namespace magnetar::testing
