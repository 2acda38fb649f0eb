#include "engine/startup.hpp"

#include <gmock/gmock.h>

#include <latch>
#include <mutex>
#include <thread>

#include "core/profiler.hpp"
#include "engine/pacer.hpp"

namespace magnetar {
namespace {

using ::testing::HasSubstr;
using namespace std::chrono_literals;

class Startup : public ::testing::Test {
 public:
  StartupTask& add(const std::string& name, std::vector<std::string> needs, bool throws = false) {
    return tasks.emplace_back(name, std::move(needs), [this, name, throws] {
      if (throws) throw std::runtime_error("no room");
      const std::scoped_lock lock(mutex);
      ran += name;
      return true;
    });
  }
  bool run() { return run_startup(tasks, "game", diagnostics); }

  std::vector<StartupTask> tasks;
  Diagnostics diagnostics;
  std::mutex mutex;
  std::string ran;
};

TEST_F(Startup, RunsEachTaskAfterItsNeedsAndProfilesIt) {
  add("d", {"c", "a"});
  add("c", {"b"}).is_on_this_thread = true;
  add("b", {"a"});
  add("a", {}).is_on_this_thread = true;
  ProfileRecording recording;
  EXPECT_TRUE(run());
  EXPECT_EQ(ran, "abcd");
  const Profile profile = recording.finish().value();
  ASSERT_EQ(profile.spans.size(), 4);
  EXPECT_EQ(profile.totals[profile.spans[3].total].name, "d");
  EXPECT_EQ(profile.totals[0].category, "start-up");
  EXPECT_EQ(profile.spans[0].thread, profile.spans[2].thread);
  EXPECT_NE(profile.spans[0].thread, profile.spans[1].thread);
}

// It would hang if they ran one after the other.
TEST_F(Startup, RunsIndependentTasksAtOnce) {
  std::latch all_running(3);
  for (const char* name : {"a", "b", "c"}) {
    add(name, {}).run = [&] {
      all_running.arrive_and_wait();
      return true;
    };
  }
  tasks[0].is_on_this_thread = true;
  EXPECT_TRUE(run());
}

TEST_F(Startup, AnOptionalTaskMayFail) {
  add("a", {}, true).is_optional = true;
  add("b", {"a"});
  EXPECT_TRUE(run());
  EXPECT_EQ(ran, "b");
  EXPECT_EQ(diagnostics.text(), "game: warning: the start-up task 'a' failed: no room\n");
}

TEST_F(Startup, AFailureStopsOnlyWhatNeedsIt) {
  add("a", {}, true);
  add("b", {"a"}).is_optional = true;
  add("c", {"b"});
  add("d", {});
  EXPECT_FALSE(run());
  EXPECT_EQ(ran, "d");
  EXPECT_EQ(diagnostics.text(), "game: error: the start-up task 'a' failed: no room\n");
}

TEST_F(Startup, ACycleRunsNothing) {
  add("a", {"b"});
  add("b", {"a"});
  add("c", {});
  EXPECT_FALSE(run());
  EXPECT_EQ(ran, "");
  EXPECT_THAT(diagnostics.text(), HasSubstr("start-up tasks need one another in a cycle: a, b"));
}

TEST(Pacer, KeepsItsRateThroughLateTicksButGivesUpALongDebt) {
  const Pacer::Time start{1h};
  Pacer pacer;
  pacer.restart(start);
  EXPECT_EQ(pacer.due(0.01), start + 10ms);
  pacer.begin_tick(start + 17ms, 0.01);
  EXPECT_EQ(pacer.due(0.01), start + 20ms);
  EXPECT_EQ(pacer.due(0.005), start + 15ms) << "twice as fast";
  pacer.begin_tick(start + 10s, 0.01);
  EXPECT_EQ(pacer.due(0.01), start + 10s - Pacer::longest_catch_up + 10ms);
  EXPECT_GT(pacer.due(1e300), start + 24h);
}

}  // namespace
}  // namespace magnetar
