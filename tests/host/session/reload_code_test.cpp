// Edits to graphs: what runs afterwards, and what becomes of waits and bindings.

#include "core/files.hpp"
#include "host/session/live_stage.hpp"
#include "support/busy_game.hpp"

namespace magnetar::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* one_thing = R"("it": {"components": {"Thing": {}}})";

MAGNETAR_ON_EVERY_LIVE_BACKEND(Reloading);
class Reload : public ::testing::Test, public LiveStage {};

TEST_P(Reloading, TakesEffectInCallersAndHeirsWithoutBeginPlay) {
  const auto base = [&](std::string_view word) {
    graph("Base",
          fmt::format("fn word\nresult result string\nentry\n> return; result = \"{}\"", word));
  };
  base("old");
  graph("Thing", R"(
    with extends "Base"
    begin_play
    > print 'begin'
    on_tick
    > own: call:word
    > print $own.result)");
  scene(one_thing);
  open();
  step(1);
  base("new");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("begin old new"));
  EXPECT_EQ(noted + logged, "");
  EXPECT_EQ(tier_of("Thing"), GetParam().backend == Backend::native ? "native" : "bytecode");
}

TEST_P(Reloading, LetsWaitsGoOnInTheNewCodeAndCancelsThoseWithNoNode) {
  const auto write = [&](std::string_view word, std::string_view other) {
    graph("Thing", fmt::format(R"(
      begin_play
      > both: fork; started > {1}
      > loop: for_loop; end = 2; body > deep
      deep: call:slow; n < loop.index
      > print concat('{0}', to_string($deep.result))
      {1}: delay; seconds = 0.05
      > print 'never'
      fn slow
      param n int
      result result int
      entry
      > nap: delay; seconds = 0.05
      > return; result ~ n + 10)",
                               word, other));
  };
  write("old", "first");
  scene(one_thing);
  open();
  step(1);
  write("new", "second");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_THAT(noted, HasSubstr("Thing.bp.json: warning: node 'first': a wait is cancelled, since "
                               "the node 'first' is gone"));
  step(10);
  EXPECT_EQ(printed, lines("new10 new11"));
}

TEST_P(Reloading, AtEveryTickChangesNothingIfTheEditMeansNothing) {
  write_busy_game(*this);
  const std::unique_ptr<Game> undisturbed = start();
  run_ticks(*undisturbed, 40);
  const std::string expected = take_printed();

  open();
  for (int tick = 0; tick < 40; ++tick) {
    step(1);
    graph("Unused", fmt::format("var n int = {}", tick));
    ASSERT_TRUE(reload()) << noted;
    ASSERT_EQ(noted, "");
  }
  EXPECT_EQ(printed, expected);
  EXPECT_EQ(session->game()->world_hash(), undisturbed->world_hash());
}

TEST_F(Reload, IsAllOrNothing) {
  const auto write = [&](std::string_view word, std::string_view type) {
    graph("Thing", fmt::format("on_tick\n> print '{}'", word));
    graph("Other", fmt::format("var n int\non_tick\n> {} n + 1", type));
  };
  write("old", "set:n");
  scene(R"("it": {"components": {"Thing": {}, "Other": {}}})");
  open();
  step(1);
  write("new", "set:m");
  EXPECT_FALSE(reload());
  EXPECT_THAT(noted, HasSubstr("Other.bp.json"));
  step(1);
  folder.write("Other.bp.json", R"({"format": "blueprint/1", "variab)");
  EXPECT_FALSE(reload());
  step(1);
  write("new", "set:n");
  EXPECT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("old old old new"));
  EXPECT_EQ(property("it", "Other", "n"), "4");
  EXPECT_FALSE(session->had_errors());
}

TEST_F(Reload, LeavesNoOldHandlerBound) {
  const auto write = [&](std::string_view bind, std::string_view word) {
    graph("Thing", fmt::format(R"(
      with dispatchers {{"rang": {{}}}}
      begin_play
      > {0}
      on_tick
      > broadcast:rang
      event:A
      > print 'A{1}'
      event:B
      > print 'B{1}')",
                               bind, word));
  };
  write(R"(tie: bind:rang; handler : "A")", "1");
  scene(one_thing);
  open();
  step(1);
  write(R"(tie: bind:rang; handler : "A")", "2");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  write(R"(tie: bind:rang; handler : "B")", "3");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  write("print 'unbound'", "4");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_THAT(noted, HasSubstr("'B' is unbound from 'rang', since the node that bound it is gone"));
  step(1);
  EXPECT_EQ(printed, lines("A1 A2 B3"));
}

TEST_F(Reload, FollowsRenamedClassesFunctionsAndEvents) {
  graph("Thing", R"(
    var n int
    event:Ring
    begin_play
    > set:n 7
    > go: call:slow
    > print n
    fn slow
    entry
    > hear: wait:Ring
    > print 'heard')");
  scene(one_thing);
  open();
  step(1);
  std::filesystem::remove(folder.path() / "Thing.bp.json");
  graph("Item", R"(
    with was ["Thing"]
    var n int
    event:Chime; was : ["Ring"]
    on_tick
    > call:Chime
    begin_play
    > go: call:later
    > print n
    fn later
    with was ["slow"]
    entry
    > hear: wait:Chime
    > print 'heard')");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_EQ(noted, "");
  step(2);
  EXPECT_EQ(printed, lines("heard 7"));
}

TEST_F(Reload, SaysWhatAWaitDidNotKeep) {
  const auto write = [&](std::string_view said) {
    graph("Thing", fmt::format(R"(
      begin_play
      > draw: random_int; min = 5; max = 5
      > nap: delay; seconds = 0.05
      > print {})",
                               said));
  };
  write("1");
  scene(one_thing);
  open();
  step(1);
  write("$draw.result");
  ASSERT_TRUE(reload());
  EXPECT_THAT(noted, HasSubstr("node 'nap': what waits here did not keep 'draw.result'"));
  step(5);
  EXPECT_EQ(printed, lines("0"));
}

TEST_F(Reload, RunsAFunctionInTheBackgroundAgainWithTheNewCode) {
  const auto write = [&](int factor) {
    graph("Thing", fmt::format(R"(
      begin_play
      > work: background:times; n = 6
      > print $work.result
      fn times
      with pure true
      param n int
      result result int
      entry
      > return; result ~ n * {})",
                               factor));
  };
  write(2);
  scene(one_thing);
  open();
  step(0);
  write(7);
  ASSERT_TRUE(reload()) << noted;
  while (printed.empty() && logged.empty()) step(1);
  EXPECT_EQ(printed + logged, lines("42"));
}

TEST_F(Reload, BeforeTheStartGivesTheGameThatWouldBeLoadedThen) {
  graph("Thing", "var n int");
  scene(one_thing);
  open();
  graph("Thing", "begin_play\n> print self()");
  scene(R"("first": {"components": {"Thing": {}}}, "it": {"components": {"Thing": {}}})");
  ASSERT_TRUE(reload()) << noted;
  step(2);
  const std::string live_text = take_printed();
  const std::unique_ptr<Game> fresh = start();
  run_ticks(*fresh, 2);
  EXPECT_EQ(live_text, printed);
  EXPECT_EQ(session->game()->world_hash(), fresh->world_hash());
}

TEST_F(Reload, WarnsOnlyOfWhatIsNew) {
  const auto write = [&](int number) {
    graph("Thing", fmt::format(R"(
      var n int = {}
      on_tick
      > print; value < odd
      odd: formula; text : "1"; spare = 2)",
                               number));
  };
  write(1);
  scene(one_thing);
  open();
  EXPECT_THAT(noted, HasSubstr("does not use this pin"));
  write(2);
  ASSERT_TRUE(reload());
  EXPECT_THAT(noted, Not(HasSubstr("does not use this pin")));
}

TEST_F(Reload, LeavesOpenFilesAndTypesFlat) {
  write_busy_game(*this);
  open();
  step(5);
  const auto open_files = [] {
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd"));
  };
  const auto census = [&] {
    obey(live::AskCatalogue{});
    return std::pair(open_files(), last<live::CatalogueText>().json.size());
  };
  graph("Unused", "var n int");
  ASSERT_TRUE(reload());
  const auto before = census();
  for (int i = 0; i < 30; ++i) {
    graph("Unused", i % 3 == 0 ? "nonsense" : fmt::format("var n int = {}", i));
    folder.write("Main.scene.json", read_text(folder.path() / "Main.scene.json").value() + " ");
    ASSERT_TRUE(reload()) << noted;
    step(1);
  }
  EXPECT_EQ(census(), before);
}

TEST_P(Reloading, GivesEachBindingTheHandlerOfItsOwnNode) {
  const auto write = [&](std::string_view second) {
    graph("Thing", fmt::format(R"(
      var back ref<Door>
      var front ref<Door>
      begin_play
      > one: bind:Door.rang; handler : "A"; target ~ front
      {}
      event:A
      > print 'A'
      event:B
      > print 'B')",
                               second));
  };
  graph("Door", "with dispatchers {\"rang\": {}}\non_tick\n> broadcast:rang");
  write(R"(> two: bind:Door.rang; handler : "A"; target ~ back)");
  scene(R"("it": {"components": {"Thing": {"front": "f", "back": "b"}}},
           "f": {"components": {"Door": {}}}, "b": {"components": {"Door": {}}})");
  open();
  step(1);
  write(R"(> two: bind:Door.rang; handler : "B"; target ~ back)");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  write(R"(> two: bind:Door.rang; handler : "A"; target ~ back)");
  ASSERT_TRUE(reload()) << noted;
  write("");
  ASSERT_TRUE(reload()) << noted;
  step(1);
  EXPECT_EQ(printed, lines("A A A B A"));
}

TEST_P(Reloading, EndsALoopWhoseLiteralHasBecomeShorter) {
  const auto write = [&](std::string_view items) {
    graph("Thing", fmt::format(R"(
      begin_play
      > loop: for_each; array = {}; body > say; completed > end
      say: print $loop.element
      > nap: delay; seconds = 0
      end: print 'end')",
                               items));
  };
  write("[1, 2, 3, 4]");
  scene(one_thing);
  open();
  step(1);
  write("[10]");
  ASSERT_TRUE(reload()) << noted;
  step(3);
  EXPECT_EQ(printed + logged, lines("1 2 end"));
}

TEST_F(Reload, AndALoadCancelAWaitWhoseNodeIsNowOfAnotherType) {
  const auto write = [&](std::string_view node) {
    graph("Thing", fmt::format("begin_play\n> it: {}\n> print 'done'", node));
  };
  write("move_to; destination = [9, 0, 0]");
  scene(one_thing);
  open();
  step(1);
  obey(live::AskState{});
  const std::string save = last<live::State>().save.value_or("");
  write("lock; name = \"door\"");
  ASSERT_TRUE(reload()) << noted;
  EXPECT_THAT(noted,
              HasSubstr("node 'it': a wait is cancelled, since the node now waits in another way"));
  obey(live::Restore{save});
  step(3);
  EXPECT_THAT(logged, HasSubstr("is dropped, since the node now waits in another way"));
  EXPECT_EQ(printed, "");
}

}  // namespace
}  // namespace magnetar::testing
