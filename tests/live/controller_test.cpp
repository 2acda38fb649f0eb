#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "live/puppeteer.hpp"

namespace magnetar::live::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Phase = Status::Phase;

Edited answer_to(Puppeteer& game, std::uint64_t number) {
  while (true) {
    if (auto edited = game.next<Edited>(); edited.number == number) return edited;
  }
}

bool takes(Puppeteer& game, const std::string& file, std::optional<std::string> text) {
  return answer_to(game, game.edit({{file, std::move(text)}})).is_taken;
}

// Once every order so far has been obeyed.
std::vector<std::string> lines_from_now(Puppeteer& game) {
  game.lines.clear();
  game.perform("publish");
  game.line_starting("about to publish");
  return {game.lines.begin(), game.lines.end() - 1};
}

void play_at(Puppeteer& game, std::int64_t tick) {
  game.send(Step{tick});
  game.send(Play());
  while (game.next<Status>().phase != Phase::playing) continue;
}

void expect_status(Puppeteer& game, Phase phase, std::int64_t tick) {
  const auto status = game.next<Status>();
  EXPECT_EQ(status.phase, phase);
  EXPECT_EQ(status.tick, tick);
}

TEST(LiveController, AGameThatIsStoppedLeavesItsFrameAndNoChild) {
  Puppeteer game;
  EXPECT_EQ(game.picture({}).frame, nullptr);
  game.send(Step{5});
  game.perform("publish");
  game.send(Stop());
  EXPECT_EQ(game.next<Ended>().tick, 5);
  EXPECT_EQ(game.process_id(), 0);
  ASSERT_NE(game.picture({}).frame, nullptr);
  EXPECT_EQ(game.picture({}).frame->letters, "Score");
  EXPECT_TRUE(takes(game, "a", "1"));
}

TEST(LiveController, AnEditJustAfterStopGoesToAFreshChild) {
  Puppeteer game({{"a", "1"}});
  game.send(Stop());
  game.edit({{"b", "2"}});
  game.next<Ended>();
  EXPECT_EQ(game.line_starting("edit"), "edit 1: a=1 b=2");
}

TEST(LiveController, AFrameThatWasNeverDrawnOutlivesACrash) {
  Puppeteer game;
  game.perform("publish");
  game.crash_by("segfault");
  ASSERT_NE(game.picture({}).frame, nullptr);
  EXPECT_EQ(game.picture({}).frame->resources.fonts.at(0)->name, "Serif");
}

TEST(LiveController, OneCallReadsOnlySoMuchOfAFlood) {
  Puppeteer game;
  game.perform("flood");
  game.line_starting("1");
  for (int round = 0; round < 5; ++round) EXPECT_LT(game.poll().size(), 200'000U);
}

TEST(LiveRelaunch, GivesTheGoodSetThenLaterEditsThenStandingOrders) {
  Puppeteer game({{"a", "1"}, {"b", "1"}});
  EXPECT_TRUE(takes(game, "b", std::nullopt));
  EXPECT_FALSE(takes(game, "a", "bad"));
  EXPECT_FALSE(takes(game, "c", "1"));
  EXPECT_FALSE(takes(game, "c", "2"));
  game.send(Watch{{Entity{1}}});
  game.send(Watch{{Entity{1}, Entity{2}}});
  game.send(UseNative());
  game.send(Debug());
  game.crash_by("abort");
  EXPECT_THAT(lines_from_now(game), ElementsAre("edit 0: a=1 b=deleted", "edit 4: a=bad c=2",
                                                "watch 2", "native true", "debug 0"));
  EXPECT_TRUE(takes(game, "a", "2"));
  game.crash_by("abort");
  EXPECT_EQ(game.line_starting("edit"), "edit 0: a=2 b=deleted c=2");
}

TEST(LiveRelaunch, EveryEditThatACrashCutOffIsAnswered) {
  Puppeteer game;
  game.perform("segfault");
  game.edit({{"a", "1"}});
  game.edit({{"a", "2"}});
  game.next<Crash>();
  for (const std::uint64_t number : {0, 1, 2}) EXPECT_EQ(game.next<Edited>().number, number);
}

TEST(LiveRelaunch, ACrashWhileLoadingWaitsForAnEdit) {
  Puppeteer game({{"a", "fatal"}});
  game.next<Crash>();
  EXPECT_EQ(game.process_id(), 0);
  const std::uint64_t number = game.edit({{"b", "1"}});
  game.next<Crash>();
  EXPECT_FALSE(answer_to(game, number).is_taken);
  EXPECT_EQ(game.process_id(), 0);
  EXPECT_TRUE(takes(game, "a", "1"));
}

TEST(LiveRelaunch, AGoodSetThatNoLongerLoadsIsTriedWithTheLaterEdits) {
  Puppeteer game;
  EXPECT_TRUE(takes(game, "a", "fatal to load"));
  game.perform("abort");
  const std::uint64_t number = game.edit({{"a", "1"}});
  game.next<Crash>();
  game.next<Crash>();
  EXPECT_TRUE(answer_to(game, number).is_taken);
}

TEST(LiveRelaunch, AnEditThatCrashesTwiceIsHeldBackUntilTheNext) {
  Puppeteer game({{"a", "1"}});
  const std::uint64_t number = game.edit({{"a", "fatal"}, {"b", "1"}});
  game.next<Crash>();
  game.next<Crash>();
  EXPECT_THAT(answer_to(game, number).diagnostics.at(0).message, HasSubstr("lost twice"));
  EXPECT_THAT(lines_from_now(game), ElementsAre("edit 0: a=1"));
  game.edit({{"a", "2"}});
  EXPECT_EQ(game.line_starting("edit"), "edit 2: a=2 b=1");
}

TEST(LiveRelaunch, EndsWhenChildrenKeepDyingUnprompted) {
  Puppeteer game;
  int losses = 0;
  for (; game.process_id() != 0 && losses < 10; ++losses) game.crash_by("abort");
  EXPECT_EQ(losses, 4);
  EXPECT_TRUE(takes(game, "a", "1"));
}

TEST(LiveRestart, CarriesOverTheWorldAndThePhase) {
  Puppeteer game({{"a", "1"}});
  game.send(UseNative());
  play_at(game, 5);
  const int old = game.process_id();
  game.restart();
  EXPECT_EQ(game.process_id(), old);
  EXPECT_TRUE(game.next<Restarted>().has_succeeded);
  EXPECT_NE(game.process_id(), old);
  EXPECT_EQ(game.next<Printed>().line, "native true");
  expect_status(game, Phase::playing, 5);
  wait_until([&] { return is_gone(old); });

  game.send(Pause());
  game.restart();
  EXPECT_TRUE(game.next<Restarted>().has_succeeded);
  game.send(Step{1});
  expect_status(game, Phase::paused, 6);
  EXPECT_THAT(game.lines, Not(Contains("end_play")));
}

TEST(LiveRestart, NeedsNoWorldAndNoChild) {
  Puppeteer game({{"a", "bad"}});
  game.next<Edited>();
  ::kill(game.process_id(), SIGKILL);
  game.next<Crash>();
  game.restart();
  game.edit({{"a", "1"}});
  game.send(Step{3});
  EXPECT_TRUE(answer_to(game, 1).is_taken);
  EXPECT_TRUE(game.next<Restarted>().has_succeeded);
  expect_status(game, Phase::paused, 3);
}

TEST(LiveRestart, AGameThatHasNotBegunStaysReady) {
  Puppeteer game;
  game.next<Status>();
  game.restart();
  game.next<Loaded>();
  expect_status(game, Phase::ready, 0);
  EXPECT_NE(game.process_id(), 0);
}

TEST(LiveRestart, AfterAnyFailureTheOldChildPlaysOn) {
  for (const std::string text :
       {"bad to load", "fatal to load", "bad world", "fatal world", "unsavable"}) {
    SCOPED_TRACE(text);
    Puppeteer game;
    play_at(game, 5);
    const int old = game.process_id();
    ASSERT_TRUE(takes(game, "a", text));
    game.restart();
    const bool is_fatal = text.starts_with("fatal");
    EXPECT_TRUE(!is_fatal || game.next<Crash>().was_successor);
    const auto restarted = game.next<Restarted>();
    EXPECT_FALSE(restarted.has_succeeded);
    EXPECT_EQ(restarted.diagnostics.empty(), is_fatal);
    if (!text.ends_with("load")) expect_status(game, Phase::playing, 5);
    game.send(Step{1});
    expect_status(game, Phase::paused, 6);
    EXPECT_EQ(game.process_id(), old);
  }
}

// The old child is held still, so that it is asked for its world but does not answer.
void restart_halfway(Puppeteer& game) {
  ::kill(game.process_id(), SIGSTOP);
  game.restart();
  game.edit({});
  game.line_starting("edit 1");
  for (int round = 0; round < 5; ++round) {
    game.await(std::chrono::milliseconds(10));
    game.poll();
  }
}

TEST(LiveRestart, OrdersWaitForTheWorld) {
  Puppeteer game;
  play_at(game, 5);
  restart_halfway(game);
  game.send(Step{2});
  ::kill(game.process_id(), SIGCONT);
  EXPECT_TRUE(game.next<Restarted>().has_succeeded);
  game.send(AskState());
  EXPECT_EQ(game.next<State>().save, "7");
}

TEST(LiveRestart, ALaterOneWins) {
  Puppeteer game;
  play_at(game, 5);
  restart_halfway(game);
  game.send(Step{2});
  game.restart();
  ::kill(game.process_id(), SIGCONT);
  EXPECT_TRUE(game.next<Restarted>().has_succeeded);
  game.send(AskState());
  EXPECT_EQ(game.next<State>().save, "7");
}

TEST(LiveRestart, TheSuccessorStandsInForAChildThatCrashes) {
  Puppeteer game;
  play_at(game, 5);
  restart_halfway(game);
  ::kill(game.process_id(), SIGKILL);
  EXPECT_FALSE(game.next<Crash>().was_successor);
  EXPECT_TRUE(game.next<Restarted>().has_succeeded);
  game.send(AskState());
  EXPECT_EQ(game.next<State>().save, std::nullopt);
}

TEST(LiveRestart, StopCallsItOff) {
  Puppeteer game;
  play_at(game, 5);
  game.restart();
  game.send(Stop());
  EXPECT_FALSE(game.next<Restarted>().has_succeeded);
  EXPECT_EQ(game.next<Ended>().tick, 5);
  EXPECT_EQ(game.process_id(), 0);
}

TEST(LiveLifetime, WhatTheChildStartedGoesWithIt) {
  std::optional<Puppeteer> game(std::in_place);
  game->perform("start a compiler");
  const int first = game->next_process();
  game->crash_by("segfault");
  wait_until([&] { return is_gone(first); });

  game->perform("start a compiler");
  game->perform("spin");
  const int second = game->next_process();
  const int child = game->process_id();
  game.reset();
  EXPECT_TRUE(is_gone(child));
  wait_until([&] { return is_gone(second); });
}

TEST(LiveLifetime, AHungOrStoppedChildEndsWhenItsParentIsKilled) {
  for (const int signal : {0, SIGSTOP}) {
    Puppeteer parent;
    parent.perform("adopt");
    const int child = parent.next_process();
    const int compiler = parent.next_process();
    parent.line_starting("about to spin");
    ::kill(child, signal);
    ::kill(parent.process_id(), SIGKILL);
    wait_until([&] { return is_gone(child) && is_gone(compiler); });
  }
}

TEST(LiveLifetime, SoDoesOneThatHasNotConnected) {
  Puppeteer parent;
  parent.perform("adopt a mute");
  const int child = parent.next_process();
  ::kill(parent.process_id(), SIGKILL);
  wait_until([&] { return is_gone(child); });
}

TEST(LiveLifetime, TheChildOutlivesTheThreadThatLaunchedIt) {
  std::optional<Puppeteer> game;
  std::thread([&] { game.emplace().next<Status>(); }).join();
  EXPECT_TRUE(takes(*game, "a", "1"));
}

TEST(LiveLifetime, RelaunchesLeaveNothingBehind) {
  const auto holdings = [] {
    int mappings = 0;
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) mappings += line.contains("magnetar-live");
    return std::pair(std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}),
                     mappings);
  };
  const auto before = holdings();
  {
    Puppeteer game;
    const auto with_one_child = holdings();
    std::vector<int> lost;
    for (int round = 0; round < 15; ++round) {
      game.perform("publish");
      lost.push_back(game.process_id());
      game.crash_by("segfault");
      lost.push_back(game.process_id());
      game.restart();
      ASSERT_TRUE(game.next<Restarted>().has_succeeded);
    }
    wait_until([&] {
      game.poll();
      return holdings() == with_one_child;
    });
    for (const int id : lost) EXPECT_EQ(::waitpid(id, nullptr, WNOHANG), -1);
  }
  EXPECT_EQ(holdings(), before);
}

}  // namespace
}  // namespace magnetar::live::testing
