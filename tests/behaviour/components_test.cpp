#include <gmock/gmock.h>

#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Components);

constexpr const char* burning = R"(
  var heat int = 5
  begin_play
  > print 'lit'
  > delay; seconds = 10
  > print 'never'
  on_tick
  > print 'burn'
  end_play
  > print 'out')";

TEST_P(Components, AnAddedOneIsUsableAtOnceAndARemovedOneGoesAtTheEndOfTheTick) {
  blueprint("Burning", sketch(burning));
  blueprint("Main", sketch(R"(
    heat: get:Burning.heat
    has: has:Burning
    on_tick
    > switch tick_count(); 1 > add; 3 > remove; 4 > after
    add: add:Burning
    > set:Burning.heat $heat + 1
    > add:Burning
    > print $heat
    remove: remove:Burning
    > remove:Burning
    > print $has
    > print $heat
    > again: add:Burning
    after: print $has)"));
  asset("Thing", "prefab", R"("graph": "Main")");
  scene(R"("a": {"prefab": "Thing"})");
  const std::unique_ptr<Game> game = start();
  for (int tick = 0; tick < 4; ++tick) game->tick();
  game->finish();
  EXPECT_EQ(printed, lines("6 lit burn burn false 6 out false"));
  EXPECT_THAT(logged, HasSubstr("node 'again': its Burning is being removed"));
}

TEST_P(Components, AreFoundByClassHeirOrInterface) {
  blueprint("Animal", sketch("var legs int = 4"));
  blueprint("Bird", sketch("with extends \"Animal\"\nwith defaults {\"legs\": 2}"));
  blueprint("Main", sketch(R"(
    first: find:Animal
    all: find_all:Animal
    buckets: find_all:Fillable
    legs: get:Animal.legs; target < first
    begin_play
    > print $legs
    > print $all
    > print $buckets
    > add:Animal; target < first
    > remove:Animal; target < first
    > print $legs
    > print $all
    > destroy; target < first
    > print is_valid($first))"));
  scene(R"("main": {"components": {"Main": {}, "Bucket": {}}}, "hen": {"components": {"Bird": {}}},
           "cow": {"components": {"Animal": {}}})");
  EXPECT_TRUE(play("Main.scene.json", 1)) << logged;
  EXPECT_EQ(printed, "2\n[entity 2, entity 3]\n[entity 1]\n4\n[entity 3]\nfalse\n");
}

TEST_P(Components, AddingASecondHeirIsSeenByTheNextLookUp) {
  blueprint("Weapon", sketch("var damage int"));
  blueprint("Sword", sketch("with extends \"Weapon\"\nwith defaults {\"damage\": 1}"));
  blueprint("Axe", sketch("with extends \"Weapon\"\nwith defaults {\"damage\": 2}"));
  blueprint("Main", sketch(R"(
    damage: get:Weapon.damage
    begin_play
    > add:Sword
    > print $damage
    > add:Axe
    > print $damage)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("1 2"));
}

TEST_P(Components, ACallThroughAnInterfaceMissesNoneWhenOneIsRemovedDuringItsWait) {
  asset("Usable", "interface", R"("functions": {"use": {}})");
  const std::string user = "with implements [\"Usable\"]\nfn use\nentry\n";
  blueprint("A", sketch(user + "> remove:Tags\n> delay; seconds = 0.03\n> print 'A'"));
  blueprint("B", sketch(user + "> print 'B'"));
  blueprint("Main", sketch("begin_play\n> call:Usable.use\n> print 'done'"));
  scene(R"("it": {"components": {"Tags": {}, "A": {}, "B": {}, "Main": {}}})");
  EXPECT_TRUE(play("Main.scene.json", 3)) << logged;
  EXPECT_EQ(printed, lines("A B done"));
}

TEST_P(Components, CannotBeSearchedForInTheBackground) {
  for (const std::string node : {"find:Tags", "find_all:Tags"}) {
    blueprint(
        "Main",
        sketch("begin_play\n> background:look\nfn look\nwith pure true\nresult result string\n"
               "entry\n> return; result ~ to_string($found)\nfound: " +
               node));
    EXPECT_EQ(load(), nullptr);
    EXPECT_THAT(std::exchange(logged, {}), HasSubstr("reads the world"));
  }
}

TEST_P(Components, EachGetsOneEndPlayHoweverItGoes) {
  blueprint("Burning", sketch(burning));
  blueprint("Main", sketch(R"(
    begin_play
    > add:Burning
    > remove:Burning
    on_tick
    > switch tick_count(); 2 > both
    both: add:Burning
    > remove:Burning
    > destroy
    end_play
    > add:Burning
    > print 'end')"));
  EXPECT_TRUE(play("Main.bp.json", 4)) << logged;
  EXPECT_EQ(printed, lines("out out end"));
}

// Every event of every instance spawns, destroys, adds, removes and re-parents at random.
TEST(ComponentChurn, InsideAnyEventIsSafeAndAlikeOnEveryBackEnd) {
  std::vector<std::pair<std::uint64_t, std::string>> endings;
  for (const Mode& mode : every_mode) {
    Stage stage(mode);
    constexpr const char* meddler = R"(
      var items array<string> = ["some text that is too long to lie inline"]
      all: find_all:Transform
      begin_play
      > call:meddle
      > delay; seconds = 0.03
      > call:meddle
      on_tick
      > call:meddle
      end_play
      > call:meddle
      on_ping
      > call:meddle
      event:meddle
      > other: random_element; array < all
      > deed: random_int; min = 0; max = 9
      > switch $deed; 0 > kill; 1 > shed; 2 > strip; 3 > graft; 4 > adopt; 5 > age; default > breed
      kill: destroy; target < other
      shed: remove:A
      strip: remove:B; target < other
      graft: add:B; target < other
      adopt: set_parent; parent < other
      age: add:Lifetime; target < other
      breed: branch; condition ~ array_length($all) < 60; true > make
      make: spawn; prefab = "Cell"
      > array_push; array < items_; value = "x"
      items_: get:items)";
    stage.blueprint("A", sketch(meddler));
    stage.blueprint("B", sketch(meddler));
    stage.asset("Cell", "prefab",
                R"("components": {"A": {}}, "children": {"bud": {"components": {"B": {}}}})");
    stage.scene(
        R"("a": {"prefab": "Cell"}, "b": {"prefab": "Cell"}, "c": {"prefab": "Cell"}, "d": {"prefab": "Cell"})");
    const std::unique_ptr<Game> game = stage.start();
    const std::filesystem::path file = stage.saves.path() / "game.json";
    for (int tick = 0; tick < 150; ++tick) {
      game->tick();
      game->world().send_to_all(Event<double>{"on_ping"}, 1);
      if (!mode.optimise && tick % 10 == 0) {
        ASSERT_EQ(game->save(file).and_then([&] { return game->load_save(file); }).error_or(""),
                  "");
      }
    }
    EXPECT_GT(game->world().serial_of(game->world().create()), 500) << "it did churn";
    game->finish();
    endings.emplace_back(game->world_hash(), stage.logged);
  }
  EXPECT_THAT(endings, ::testing::Each(endings[0]));
}

}  // namespace
}  // namespace magnetar::testing
