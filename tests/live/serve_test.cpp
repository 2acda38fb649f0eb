// The real game at the other end, as an editor would drive it.

#include <gmock/gmock.h>

#include <csignal>

#include "live/puppeteer.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::live::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::_;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::VariantWith;

constexpr const char* counter =
    R"({"format": "blueprint/1", "variables": {"count": "int"}, "nodes": {
  "tick": {"type": "on_tick", "next": {"then": "add"}},
  "more": {"type": "formula", "text": "count + 1"},
  "add": {"type": "set:count", "wires": {"value": "more"}, "next": {"then": "say"}},
  "now": {"type": "get:count"},
  "say": {"type": "print", "wires": {"value": "now"}}}})";

TEST(LiveServe, DebugsADocumentThatIsNotOnDiskAndAgainAfterACrash) {
  const magnetar::testing::TemporaryFolder folder;
  folder.write("magnetar.toml", "");
  Puppeteer game({{"Main.bp.json", counter}}, {.command = {MAGNETAR_COMMAND, "serve", folder.path(),
                                                           "--headless", "--backend", "vm"},
                                               .patience = 2s});
  game.send(Debug{{{{"Main.bp.json", event_graph, "say"}, "count == 3"}}});
  game.send(AskCatalogue());
  EXPECT_THAT(game.next<CatalogueText>().json, HasSubstr("on_tick"));
  game.send(Play());
  const StackFrame top = game.next<Stopped>().stack.at(0);
  EXPECT_THAT(top.variables, Contains(NamedValue{"count", "int", "3"}));

  // To stand at a breakpoint is no hang.
  const auto until = Controller::Clock::now() + 2500ms;
  for (; Controller::Clock::now() < until; game.await(50ms))
    ASSERT_THAT(game.poll(), Each(Not(VariantWith<Crash>(_))));
  game.send(SetProperty{top.entity, "Main", "count", "40"});
  game.send(Resume());
  game.line_starting("41");
  EXPECT_THAT(game.lines, ElementsAre("1", "2", "40", "41"));

  ::kill(game.process_id(), SIGKILL);
  EXPECT_EQ(game.next<Crash>().code, SIGKILL);
  game.send(Play());
  EXPECT_EQ(game.next<Stopped>().tick, 3);
  game.send(Stop());
  EXPECT_FALSE(game.next<Ended>().had_errors);
}

}  // namespace
}  // namespace magnetar::live::testing
