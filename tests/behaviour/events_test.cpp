#include <fmt/format.h>
#include <gmock/gmock.h>

#include "blueprint/runtime/runtime.hpp"
#include "support/nodes/sample_roles.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;

MAGNETAR_ON_EVERY_BACKEND(Events);

constexpr std::string_view bell = R"(
    with dispatchers {"rung": {"params": {"times": "int", "tune": "string"}}}
    var times int
    fn ring
    entry
    > set:times times + 1
    > broadcast:rung; times ~ times; tune = "ding")";

TEST_P(Events, ListenersHearABroadcastInTheOrderThatTheyWereBound) {
  blueprint("Bell", sketch(bell));
  asset("Bell", "prefab", R"("components": {"Bell": {}})");
  blueprint("Main", sketch(R"(
    var bell ref<Bell>
    begin_play
    > made: spawn; prefab = "Bell"
    > set:bell; value < made
    > bind:Bell.rung; target ~ bell; handler : "Loud"
    > bind:Bell.rung; target ~ bell; handler : "quiet"
    > bind:Bell.rung; target ~ bell; handler : "Loud"
    > call:Bell.ring; target ~ bell
    > call:Bell.ring; target ~ bell
    > broadcast:Bell.rung; target ~ bell; times = 9; tune = "dong"
    > unbind_all:Bell.rung; target ~ bell
    > call:Bell.ring; target ~ bell
    loud: event:Loud; params : {"n": "int", "what": "string"}
    > set:Bell.times; target ~ bell; value = 5
    > print concat($loud.what, to_string($loud.n))
    > branch; condition ~ $loud.n == 6; true > leave
    leave: unbind:Bell.rung; target ~ bell; handler : "quiet"
    fn quiet
    param n int
    entry
    > print n)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("ding1 1 ding6 dong9"));
}

TEST_P(Events, AWaiterGetsTheEventAtOnceOrMissesIt) {
  blueprint("Bell", sketch(bell));
  asset("Bell", "prefab", R"("components": {"Bell": {}})");
  blueprint("Main", sketch(R"(
    begin_play
    > made: spawn; prefab = "Bell"
    > fork; started > heard
    > fork; started > own
    > call:Bell.ring; target < made
    > call:Bell.ring; target < made
    > call:Go; n = 4
    > delay; seconds = 0.1
    > destroy; target < made
    heard: wait:Bell.rung; target < made; missed > gone
    > print $heard.times; then > heard
    gone: print concat('gone', to_string(tick_count()))
    own: wait:Go; timeout = 0.05; missed > late
    > print $own.n; then > own
    late: print concat('late', to_string(tick_count()))
    event:Go; params : {"n": "int"}
    > print 'go')"));
  EXPECT_TRUE(play("Main.bp.json", 10)) << logged;
  EXPECT_EQ(printed, lines("1 2 go 4 late3 gone7"));
}

TEST_P(Events, WhatEndsOrIsDestroyedLeavesNoListenerBehind) {
  blueprint("Bell", sketch(bell));
  blueprint("Ear", sketch(R"(
    var bell entity
    begin_play
    > bind:Bell.rung; target ~ bell; handler : "Hear"
    > set_timer; seconds = 50; repeats = true
    > call:Hear
    > call:Hear
    event:Hear; overlap : "queue"
    > wait:Bell.rung; target ~ bell; timeout = 99
    > print 'heard')"));
  asset("Main", "scene", R"("entities": {"bell": {"components": {"Bell": {}}},
      "ear": {"components": {"Ear": {"bell": "bell"}}}})");
  const std::unique_ptr<Game> game = load("Main.scene.json");
  ASSERT_NE(game, nullptr) << logged;
  World& world = game->world();
  const runtime::Runtime& runtime = runtime::Runtime::of({world, Entity::none});
  game->start();
  EXPECT_EQ(runtime.waiters.count(), 2);
  EXPECT_EQ(runtime.listeners.count(), 1);
  EXPECT_EQ(runtime.queued.size(), 1);

  world.destroy(world.find("ear"));
  world.call(world.find("bell"), "Bell.ring").value();
  game->tick();
  EXPECT_EQ(printed, "");
  EXPECT_EQ(runtime.waiters.count() + runtime.listeners.count() + runtime.queued.size() +
                runtime.named.size(),
            0);
  EXPECT_FALSE(runtime.waiters.is_any_watching());
  EXPECT_FALSE(game->is_busy());
}

TEST_P(Events, AreSentByNameToOneOrToAll) {
  blueprint("Cat", sketch(R"(
    var name string
    hail: event:Greet; params : {"word": "string", "n": {"type": "int", "default": 3}}; was : ["Hail"]
    > print concat(concat(name, $hail.word), to_string($hail.n))
    event:Secret; private : true
    > print 'never')"));
  blueprint("Dog", sketch(R"(
    greet: event:Greet; params : {"n": "int"}
    > print $greet.n)"));
  blueprint("Main", sketch(R"(
    var pet entity
    var names array<string> = ["Secret", "Nothing", "Hail"]
    begin_play
    > send_event_to_all; name = "Greet"; params : {"n": "int", "word": "string"}; n = 1; word = "!"
    > each: for_each; array ~ names; body > one; completed > wrong
    one: send_event; name < each.element; target ~ pet
    wrong: send_event; name = "Greet"; target ~ pet; params : {"n": "float"})"));
  asset("Main", "scene", R"("entities": {"a": {"components": {"Dog": {}, "Cat": {"name": "a"}}},
      "b": {"components": {"Cat": {"name": "b"}}}, "main": {"components": {"Main": {"pet": "b"}}}})");
  EXPECT_FALSE(play("Main.scene.json"));
  EXPECT_EQ(printed, lines("1 a!1 b!1 b3"));
  EXPECT_THAT(logged, HasSubstr("node 'wrong': Cat.Greet takes 'n' as int, not as float"));
}

TEST_P(Events, ListenersThatAnswerEachOtherAreStopped) {
  options.step_budget = 5000;
  blueprint("Main", sketch(R"(
    with dispatchers {"echo": {}}
    begin_play
    > bind:echo; handler : "A"
    > bind:echo; handler : "B"
    > broadcast:echo
    event:A
    > broadcast:echo
    event:B
    > broadcast:echo)"));
  EXPECT_FALSE(play());
  EXPECT_THAT(logged, HasSubstr("the budget of 5000 steps is used up"));
}

TEST_P(Events, OneFromCppCanBeWaitedFor) {
  blueprint("Main", sketch(R"(
    begin_play
    > hit: wait:on_ping
    > print $hit.strength)"));
  const std::unique_ptr<Game> game = load();
  ASSERT_NE(game, nullptr) << logged;
  game->start();
  for (const double strength : {2.5, 9.0})
    game->world().send(game->world().find("Main"), sample::on_ping, strength);
  EXPECT_EQ(printed, lines("2.5"));
}

}  // namespace
}  // namespace magnetar::testing
