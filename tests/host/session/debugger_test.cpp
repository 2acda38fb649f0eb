#include <fmt/ranges.h>

#include "host/session/live_stage.hpp"
#include "support/busy_game.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using live::Stride;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// A function that waits within a macro, called from an event that another has started.
constexpr const char* thing = R"(
  var total int
  start: begin_play
  > first: call:Work; amount = 3
  > after: print 'after'
  work: event:Work; params : {"amount": "int"}
  > twice: call:double; n < work.amount
  > store: set:total total + $twice.result
  > last: print total
  fn double
  param n int
  result result int
  local spare int = 7
  in: entry
  > rest: macro:nap; extra < in.n
  > out: return; result ~ n * 2 + spare - 7
  macro nap
  param extra int
  local naps int
  enter: entry
  > tally: set:naps extra + 1
  > doze: delay; seconds = 0.02
  > leave: return
)";

live::NodeName node(std::string graph, std::string id) {
  return {"Thing.bp.json", std::move(graph), std::move(id)};
}
live::NodeName event_node(std::string id) { return node(event_graph, std::move(id)); }

std::string spell(const std::vector<live::NamedValue>& values) {
  std::vector<std::string> all;
  all.reserve(values.size());
  for (const live::NamedValue& value : values) all.push_back(value.name + "=" + value.value);
  std::ranges::sort(all);
  return fmt::format("{}", fmt::join(all, " "));
}

std::string spell(const std::vector<live::StackFrame>& stack) {
  std::vector<std::string> all;
  all.reserve(stack.size());
  for (const live::StackFrame& frame : stack) all.push_back(frame.name + "@" + frame.at.node);
  return fmt::format("{}", fmt::join(all, " "));
}

class Debugging : public ::testing::Test, public LiveStage {
 public:
  Debugging() {
    at_stop = [this]() -> live::Order {
      if (std::holds_alternative<live::Stopped>(reports.back()) || stops.empty())
        stops.push_back(last<live::Stopped>());
      reports.emplace_back(live::Printed{});
      if (script.empty()) return live::Resume{otherwise};
      live::Order next = std::move(script.front());
      script.pop_front();
      return next;
    };
  }

  void open_thing(std::string_view lines = thing,
                  std::string_view entities = R"("it": {"components": {"Thing": {}}})") {
    graph("Thing", lines);
    scene(entities);
    open();
  }
  [[nodiscard]] std::string path() const {
    std::vector<std::string> nodes;
    nodes.reserve(stops.size());
    for (const live::Stopped& stop : stops) nodes.push_back(stop.stack.at(0).at.node);
    return fmt::format("{}", fmt::join(nodes, " "));
  }

  std::vector<live::Stopped> stops;
  std::deque<live::Order> script;
  Stride otherwise = Stride::run;
};

TEST_F(Debugging, ShowsTheStackAcrossEventsFunctionsAndMacros) {
  open_thing();
  obey(live::Debug{{{node("nap", "doze")}}});
  EXPECT_THAT(last<live::Debugging>().problems, ElementsAre(""));
  step(5);
  ASSERT_EQ(stops.size(), 1U);
  const std::vector<live::StackFrame>& stack = stops[0].stack;
  ASSERT_EQ(spell(stack), "nap@rest.doze double@rest Work@twice begin_play@first");
  EXPECT_EQ(stack[0].kind, live::StackFrame::Kind::macro);
  EXPECT_EQ(spell(stack[0].pins), "rest.doze.seconds=0.02");
  EXPECT_EQ(spell(stack[0].locals), "rest.naps=4");
  EXPECT_EQ(spell(stack[1].locals), "n=3 spare=7");
  EXPECT_EQ(spell(stack[2].pins), "twice.n=3 work.amount=3");
  EXPECT_EQ(spell(stack[2].variables), "total=0");
  EXPECT_EQ(stack[2].entity, entity("it"));
  EXPECT_EQ(printed, lines("after 6"));
}

TEST_F(Debugging, StopsInAGraphThatNamesAClassByItsPath) {
  graph("parts/Lamp", "var watts int = 60");
  open_thing("begin_play\n> say: print; value < read\nread: get:parts/Lamp.watts",
             R"("it": {"components": {"Thing": {}, "Lamp": {}}})");
  obey(live::Debug{{{event_node("say")}}});
  step(1);
  EXPECT_EQ(path(), "say");
  EXPECT_EQ(printed, lines("60"));
}

TEST_F(Debugging, ShowsTheCallersOfWhatHasWaited) {
  open_thing();
  obey(live::Debug{{{node("double", "out")}}});
  step(5);
  ASSERT_EQ(stops.size(), 1U);
  EXPECT_EQ(spell(stops[0].stack), "double@out Work@twice");
  EXPECT_TRUE(stops[0].stack[1].has_waited);
  EXPECT_EQ(spell(stops[0].stack[0].locals), "n=3 spare=7");
  EXPECT_THAT(spell(stops[0].stack[0].pins), HasSubstr("out.result=6"));
}

TEST_F(Debugging, StepsIntoEverythingAndFollowsAWait) {
  open_thing();
  obey(live::Debug{{{event_node("first")}}});
  otherwise = Stride::into;
  step(5);
  EXPECT_EQ(path(), "first work twice in rest rest.tally rest.doze out store last");
  EXPECT_EQ(stops.at(1).reason, live::Stopped::Reason::step);
  EXPECT_GT(stops.back().tick, stops.front().tick);
}

TEST_F(Debugging, StepsOverCallsMacrosAndWaits) {
  open_thing();
  obey(live::Debug{{{node("double", "in")}}});
  otherwise = Stride::over;
  step(5);
  EXPECT_EQ(path(), "in rest out store last");
}

TEST_F(Debugging, StepsOutOfAMacroAndAFunction) {
  open_thing();
  obey(live::Debug{{{node("double", "rest.tally")}}});
  otherwise = Stride::out;
  step(5);
  EXPECT_EQ(path(), "rest.tally out store");
}

TEST_F(Debugging, StepsIntoAnotherClassAndBackToItsCaller) {
  graph("Other", "ring: event:Ring\n> inner: print 'ring'");
  open_thing("begin_play\n> go: call:Other.Ring\n> back: print 'back'",
             R"("it": {"components": {"Thing": {}, "Other": {}}})");
  obey(live::Debug{{{event_node("go")}}});
  EXPECT_EQ(tier_of("Other"), "bytecode");
  otherwise = Stride::into;
  step(1);
  EXPECT_EQ(path(), "go ring inner back");
  EXPECT_EQ(tier_of("Other"), "bytecode");
}

TEST_F(Debugging, HeedsConditionsAndTheInstance) {
  open_thing(R"(
    var n int
    on_tick
    > count: set:n n + 1
    > call:show; given ~ n
    fn show
    param given int
    entry
    > say: print given * 10)",
             R"("a": {"components": {"Thing": {}}}, "b": {"components": {"Thing": {"n": 2}}})");
  obey(live::Debug{{{node("show", "say"), "value > 20 and given < 5 and n != 3"},
                    {event_node("count"), "", entity("a")},
                    {event_node("count"), "n +"},
                    {event_node("count"), "n + 1"},
                    {event_node("nowhere")}}});
  EXPECT_THAT(last<live::Debugging>().problems,
              ElementsAre("", "", HasSubstr("the condition is wrong"), HasSubstr("bool"),
                          HasSubstr("has no node 'nowhere'")));
  step(2);
  EXPECT_EQ(path(), "count count say");
  EXPECT_EQ(stops.at(1).stack.at(0).entity, entity("a"));
  EXPECT_EQ(stops.at(2).stack.at(0).entity, entity("b"));
  obey(live::AskCatalogue{});
  EXPECT_FALSE(last<live::CatalogueText>().json.contains("the condition."));
}

TEST_F(Debugging, StopsAtAConditionThatFailsAndLetsTheGameGoOn) {
  open_thing("var list array<int>\nbegin_play\n> say: print 'on'");
  obey(live::Debug{{{event_node("say"), "list[3] > 0"}}});
  step(1);
  EXPECT_THAT(stops.at(0).message, HasSubstr("the condition has failed: index 3 is out of range"));
  EXPECT_EQ(printed + logged, lines("on"));
  EXPECT_FALSE(session->had_errors());
}

TEST_F(Debugging, StopsAtADataNodeWithItsResult) {
  open_thing("begin_play\n> print; value < sum\nsum: add; a = 2; b = 3");
  obey(live::Debug{{{event_node("sum"), "result == 5"}}});
  step(1);
  EXPECT_EQ(spell(stops.at(0).stack.at(0).pins), "sum.a=2 sum.b=3 sum.result=5");
}

TEST_F(Debugging, WorksOutTheInputsAgainAfterAVariableOrLocalIsEdited) {
  open_thing(R"(
    var words array<string> = ["a text that is too long to lie within its string"]
    begin_play
    > call:show
    fn show
    local at int
    entry
    > say: print words[at])");
  obey(live::Debug{{{node("show", "say")}}});
  script = {live::SetProperty{entity("it"), "Thing", "words", R"(["b", "c"])"},
            live::SetLocal{0, "at", "1"}, live::SetLocal{0, "at", "true"},
            live::SetLocal{7, "at", "1"}};
  step(1);
  ASSERT_EQ(stops.size(), 3U);
  EXPECT_THAT(spell(stops[1].stack[0].pins), HasSubstr(R"(say.value="b")"));
  EXPECT_THAT(spell(stops[2].stack[0].pins), HasSubstr(R"(say.value="c")"));
  EXPECT_EQ(last<live::Refused>().why, "frame 7 has no locals that can be changed");
  EXPECT_EQ(printed, lines("c"));
}

TEST_F(Debugging, BreaksOnAnError) {
  open_thing(R"(
    var list array<int> = [1]
    on_tick
    > go: call:read; index = 4
    fn read
    param index int
    in: entry
    > print; value < item
    item: array_get; array ~ list; index < in.index)");
  obey(live::Debug{.breaks_on_error = true});
  step(2);
  ASSERT_EQ(stops.size(), 2U);
  EXPECT_EQ(stops[0].reason, live::Stopped::Reason::error);
  EXPECT_THAT(stops[0].message, HasSubstr("index 4 is out of range"));
  EXPECT_EQ(spell(stops[1].stack), "read@item on_tick@go");
  EXPECT_EQ(spell(stops[1].stack[0].locals), "index=4");
}

TEST_F(Debugging, ListsWhatWaitsWithoutChangingHowItRuns) {
  open_thing();
  step(0);
  obey(live::AskWaiting{});
  const live::Waiting waiting = last<live::Waiting>();
  ASSERT_EQ(waiting.count, 1U);
  EXPECT_EQ(waiting.oldest[0].wait, "delay");
  EXPECT_EQ(waiting.oldest[0].due, 2);
  EXPECT_EQ(spell(waiting.oldest[0].stack), "nap@rest.doze double@rest Work@twice");
  EXPECT_EQ(spell(waiting.oldest[0].stack[1].locals), "n=3 spare=7");
  EXPECT_EQ(tier_of("Thing"), "bytecode");
}

TEST_F(Debugging, RecordsTheNodesAndWiresThatOneInstanceHasPassed) {
  open_thing(
      R"(
    var is_up bool
    tick: on_tick
    > ask: branch; condition < state; true > up; false > down
    state: get:is_up
    up: print; value = "up"
    down: print; value = "down")",
      R"("a": {"components": {"Thing": {}}}, "b": {"components": {"Thing": {"is_up": true}}})");
  obey(live::Debug{.traced_files = {"Thing.bp.json"}, .traced_entity = entity("b")});
  step(3);
  obey(live::AskTrail{});
  std::vector<std::string> passed;
  for (const live::Passage& passage : last<live::Trail>().passages) {
    passed.push_back(passage.at.node + ">" + passage.exit);
    EXPECT_EQ(passage.count, 3U);
    EXPECT_EQ(passage.last_tick, 3);
  }
  EXPECT_THAT(passed,
              ElementsAre("tick>", "tick>then", "state>", "ask>", "ask>true", "up>", "up>then"));
  EXPECT_THAT(stops, IsEmpty());
}

TEST_F(Debugging, TakesAClassAndItsCallersFromNativeCodeAndGivesThemBack) {
  options.backend = Backend::native;
  graph("Caller", "on_tick\n> call:Thing.poke");
  graph("Bystander", "var n int\non_tick\n> set:n n + 1");
  open_thing("fn poke\nentry\n> say: print 'poked'",
             R"("it": {"components": {"Thing": {}, "Caller": {}, "Bystander": {}}})");
  const auto tiers = [&] {
    return fmt::format("{} {} {}", tier_of("Thing"), tier_of("Caller"), tier_of("Bystander"));
  };
  step(1);
  obey(live::Debug{{{node("poke", "say")}}});
  EXPECT_EQ(tiers(), "debugged debugged native");
  script = {live::Debug{}};
  step(2);
  EXPECT_EQ(tiers(), "native native native");
  EXPECT_EQ(path(), "say");
  EXPECT_EQ(printed, lines("poked poked poked"));
}

TEST_F(Debugging, PutsAnEditOffUntilTheTickEndsAndKeepsItsBreakpoints) {
  open_thing("on_tick\n> say: print 'old'");
  obey(live::Debug{{{event_node("say")}}});
  script = {live::Edit{9,
                       {{"Thing.bp.json", fmt::format(R"({{"format": "blueprint/1", {}}})",
                                                      sketch("on_tick\n> say: print 'new'"))}}}};
  step(2);
  EXPECT_EQ(path(), "say say");
  EXPECT_EQ(printed, lines("old new"));
  script = {live::Stop{}};
  step(5);
  EXPECT_EQ(last<live::Ended>().tick, 3);
}

TEST_F(Debugging, ChangesNothingInAGameThatIsSteppedThroughAtRandom) {
  write_busy_game(*this);
  const std::unique_ptr<Game> undisturbed = start();
  run_ticks(*undisturbed, 40);
  const std::string expected = take_printed();
  open();
  live::Debug debug;
  for (const char* id : {"count", "slow", "listen", "third", "rest", "flip"})
    debug.breakpoints.push_back({{"Director.bp.json", event_graph, id}});
  obey(debug);
  int stopped = 0;
  at_stop = [&, random = seeded(3)]() mutable -> live::Order {
    ++stopped;
    if (random() % 4 == 0) return live::AskWaiting{};
    return live::Resume{static_cast<Stride>(random() % 4)};
  };
  step(40);
  EXPECT_GT(stopped, 100);
  EXPECT_EQ(printed, expected);
  EXPECT_EQ(session->game()->world_hash(), undisturbed->world_hash());
}

}  // namespace
}  // namespace magnetar::testing
