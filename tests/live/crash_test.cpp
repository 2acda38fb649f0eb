#include <gmock/gmock.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "live/control/autopsy.hpp"
#include "live/game_end.hpp"
#include "live/puppeteer.hpp"
#include "support/seeded.hpp"

namespace magnetar::live::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;
using Cause = Crash::Cause;

const NodeName swing{"Door.bp.json", "open", "swing"};
const Controller::Options impatient{.patience = 1s};

void expect_fresh_child(Puppeteer& game) {
  game.next<Loaded>();
  game.send(Step{2});
  EXPECT_EQ(game.next<Status>().phase, Status::Phase::ready);
  EXPECT_EQ(game.next<Status>().tick, 2);
}

struct Fault {
  const char* name;
  const char* trick;
  Cause cause;
  int code;
  const char* message;
  const char* function;
};

class LiveFault : public ::testing::TestWithParam<Fault> {};

TEST_P(LiveFault, IsReportedWithItsStackAndNode) {
  const Fault& fault = GetParam();
  Controller::Options options = fault.cause == Cause::hang ? impatient : Controller::Options();
  if (fault.cause == Cause::memory) options.memory_cap = 128 << 20;
  Puppeteer game({}, options);
  const int first = game.process_id();
  const Crash crash = game.crash_by(fault.trick);
  EXPECT_EQ(crash.cause, fault.cause);
  EXPECT_EQ(crash.code, fault.code);
  EXPECT_THAT(crash.message, HasSubstr(fault.message));
  EXPECT_THAT(crash.stack, Contains(HasSubstr(fault.function)));
  EXPECT_THAT(crash.stack, Not(Contains(HasSubstr("finish_record"))));
  EXPECT_EQ(crash.at, swing);
  EXPECT_THAT(game.lines, Contains(std::string("about to ") + fault.trick));
  EXPECT_NE(game.process_id(), first);
  expect_fresh_child(game);
}

const Fault faults[] = {
    {"Segfault", "segfault", Cause::signal, SIGSEGV, "access at 0x0", "::write_to_null()"},
    {"Abort", "abort", Cause::signal, SIGABRT, "SIGABRT", "::give_up()"},
    {"Exception", "throw", Cause::signal, SIGABRT, "exception: out of\\ncheese", "::throw_up()"},
    {"Overflow", "overflow", Cause::signal, SIGSEGV, "stack overflow", "::recurse(int) ("},
    {"NullCall", "call null", Cause::signal, SIGSEGV, "access at 0x0", "::call_null()"},
    {"OtherThread", "segfault on a thread", Cause::signal, SIGSEGV, "on another thread",
     "::write_to_null()"},
    {"Library", "fall in a library", Cause::signal, SIGSEGV, "SIGSEGV", "::fall_within_library("},
    {"Exit", "exit", Cause::exit, 3, "with status 3", "::walk_out()"},
    {"EndlessLoop", "spin", Cause::hang, 0, "did not respond for 1 s", "::spin()"},
    {"EndlessPrinting", "flood", Cause::hang, 0, "hung", "::print_lines("},
    {"Allocation", "hoard", Cause::memory, 0, "cap of 128 MiB", "::hoard()"}};
INSTANTIATE_TEST_SUITE_P(, LiveFault, ::testing::ValuesIn(faults),
                         [](const auto& info) { return info.param.name; });

TEST(LiveCrash, ReadsAsAnError) {
  EXPECT_THAT(
      to_text(Puppeteer().crash_by("segfault")),
      StartsWith("Door.bp.json: error: graph 'open', node 'swing': the game crashed: "
                 "SIGSEGV (bad memory access at 0x0)\n"
                 "  while running Door.on_tick for entity 7\n"
                 "    at magnetar::live::testing::(anonymous namespace)::write_to_null()\n"));
  EXPECT_EQ(to_text(Crash{.message = "the game hung"}), "error: the game hung");
}

TEST(LiveCrash, AFaultInLocatingCostsOnlyTheNode) {
  Puppeteer game;
  game.perform("lose the way");
  const Crash crash = game.crash_by("abort");
  EXPECT_EQ(crash.code, SIGABRT);
  EXPECT_THAT(crash.stack, Contains(HasSubstr("give_up")));
  EXPECT_EQ(crash.at, NodeName());
}

TEST(LiveCrash, AllThatWasPrintedComesFirst) {
  Puppeteer game;
  game.perform("print a lot");
  game.crash_by("segfault");
  EXPECT_THAT(game.lines, Contains("4999"));
  EXPECT_EQ(game.lines.back(), "about to segfault");
}

TEST(LiveCrash, AKillInTheMiddleOfAMessageIsAKill) {
  Puppeteer game;
  game.perform("half a message");
  game.line_starting("about to");
  ::kill(game.process_id(), SIGKILL);
  const auto crash = game.next<Crash>();
  EXPECT_EQ(crash.cause, Cause::signal);
  EXPECT_EQ(crash.code, SIGKILL);
  EXPECT_THAT(crash.stack, IsEmpty());
  expect_fresh_child(game);
}

TEST(LiveCrash, AKillInTheMiddleOfAnEditLosesNothing) {
  Puppeteer game;
  game.next<Status>();
  ::kill(game.process_id(), SIGSTOP);
  const std::uint64_t number = game.edit({{"large", std::string(8 << 20, 'x')}});
  ::kill(game.process_id(), SIGKILL);
  game.next<Crash>();
  EXPECT_EQ(game.next<Edited>().number, 0U);
  const auto edited = game.next<Edited>();
  EXPECT_EQ(edited.number, number);
  EXPECT_TRUE(edited.is_taken);
}

TEST(LiveHang, AStoppedProcessHasHung) {
  Puppeteer game({}, impatient);
  game.next<Status>();
  ::kill(game.process_id(), SIGSTOP);
  const auto crash = game.next<Crash>();
  EXPECT_EQ(crash.cause, Cause::hang);
  EXPECT_EQ(crash.at, swing);
}

TEST(LiveHang, OneThatHeedsNoSignalIsKilled) {
  Puppeteer game({}, impatient);
  game.perform("block signals");
  EXPECT_EQ(game.crash_by("spin").cause, Cause::hang);
  expect_fresh_child(game);
}

TEST(LiveHang, ToWaitForAToolOrAnOrderIsNone) {
  Puppeteer game({}, impatient);
  game.perform("wait for a tool");
  game.line_starting("did");
  const auto end = Controller::Clock::now() + 1500ms;
  while (Controller::Clock::now() < end) {
    game.await(100ms);
    ASSERT_TRUE(game.poll().empty());
  }
}

TEST(LiveNonsense, ABrokenMessageEndsTheChild) {
  for (const auto& [trick, fault] : {std::pair{"no such message", "a choice is out of range"},
                                     {"vast message", "the limit is"},
                                     {"answer no edit", "it answers no edit"},
                                     {"scribble on the board", "overwritten the memory"}}) {
    Puppeteer game;
    game.next<Status>();
    const int first = game.process_id();
    const Crash crash = game.crash_by(trick);
    EXPECT_EQ(crash.cause, Cause::nonsense);
    EXPECT_THAT(crash.message, HasSubstr(fault));
    expect_fresh_child(game);
    wait_until([&] { return is_gone(first); });
  }
}

TEST(LiveNonsense, GarbageInAFrameLeavesTheLastGoodOne) {
  Puppeteer game;
  game.perform("publish");
  game.line_starting("did publish");
  ASSERT_NE(game.picture({}).frame, nullptr);
  game.perform("scribble on a frame");
  game.line_starting("did scribble");
  EXPECT_EQ(game.picture({}).frame->camera.exposure, 1);
  EXPECT_THAT(game.next<Crash>().message, HasSubstr("broken frame"));
  expect_fresh_child(game);
  EXPECT_EQ(game.picture({}).frame->resources.meshes.at(0)->indices.size(), 3U);
}

TEST(LiveNonsense, TheMemoryCannotBeShrunk) {
  Puppeteer game;
  game.perform("shrink the memory");
  EXPECT_EQ(game.line_starting("s"), "sealed");
}

TEST(LiveNonsense, AnyBlackBoxCanBeShown) {
  auto random = magnetar::testing::seeded(1);
  const auto box = std::make_unique<BlackBox>();
  std::vector<std::uint64_t> noise(sizeof(BlackBox) / 8);
  for (int round = 0; round < 10; ++round) {
    for (std::uint64_t& word : noise) word = random() | (round % 2 * 0x0101'0101'0101'0101U);
    std::memcpy(box.get(), noise.data(), sizeof(BlackBox));
    box->mark = BlackBox::written;
    const Crash crash = autopsy({.signal = SIGKILL}, *box, 0);
    EXPECT_LE(crash.stack.size(), box->calls.size() + 1);
    EXPECT_FALSE(to_text(crash).contains('\x1B'));
  }
}

TEST(LiveLaunch, AnotherVersionIsNamed) {
  Puppeteer game({}, {.command = {MAGNETAR_PUPPET, "newer"}});
  const auto crash = game.next<Crash>();
  EXPECT_EQ(crash.cause, Cause::nonsense);
  EXPECT_THAT(crash.message, HasSubstr(fmt::format("speaks version {}", protocol_version + 1)));
  EXPECT_EQ(game.process_id(), 0);
}

TEST(LiveLaunch, AMissingProgramIsNamed) {
  Puppeteer game({}, {.command = {MAGNETAR_PUPPET "-missing"}});
  const auto crash = game.next<Crash>();
  EXPECT_EQ(crash.cause, Cause::no_launch);
  EXPECT_THAT(crash.message, HasSubstr("-missing': No such file"));
  game.send(Play());
  EXPECT_EQ(game.next<Refused>().why, "no game is running");
}

TEST(LiveLaunch, AGameNeedsAController) {
  EXPECT_THAT(GameEnd::connect().error(), HasSubstr("not started by a controller"));
}

}  // namespace
}  // namespace magnetar::live::testing
