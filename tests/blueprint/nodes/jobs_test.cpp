#include "blueprint/runtime/jobs.hpp"

#include "blueprint/nodes/io_steps.hpp"

namespace magnetar::testing {
namespace {

using runtime::Jobs;

struct Calling final : runtime::Job {
  explicit Calling(std::function<void()> to_call) : function(std::move(to_call)) {}
  void run(const std::stop_token&) override { function(); }
  std::function<void()> function;
};

TEST(Jobs, ASignalCanBeUsedAgainWhileItsAbandonedJobRuns) {
  std::atomic<bool> may_end = false;
  std::string order;
  Jobs jobs;
  const Signal signal{1};
  jobs.start(signal, std::make_unique<Calling>([&] {
               if (eventually([&] { return may_end.load(); })) order += "old ";
             }),
             Jobs::Kind::takes_turns);
  jobs.abandon_all();
  EXPECT_FALSE(jobs.is_any_wanted());
  jobs.start(signal, std::make_unique<Calling>([&] { order += "new"; }), Jobs::Kind::takes_turns);
  may_end = true;

  std::vector<Signal> finished;
  ASSERT_TRUE(eventually([&] {
    jobs.collect(finished);
    return !finished.empty();
  }));
  EXPECT_EQ(finished, std::vector{signal});
  EXPECT_EQ(order, "old new");
  EXPECT_NE(jobs.take(signal), nullptr);
  EXPECT_EQ(jobs.take(signal), nullptr);
}

}  // namespace
}  // namespace magnetar::testing
