#include <future>

#include "playground.hpp"

namespace magnetar::testing {
namespace {

std::uint64_t hash_of_playground(Mode mode, std::size_t workers) {
  PhysicsStage stage(mode);
  stage.options.workers = workers;
  // Enough for Jolt to split the pile among threads.
  put_playground(stage, 200);
  stage.start_game();
  stage.run(150);
  EXPECT_EQ(stage.logged, "");
  EXPECT_GT(stage.world().read<std::int64_t>(stage.entity("floor"), "Diary.events").value(), 20000);
  return stage.game->world_hash();
}

TEST(PhysicsRepeats, OnEveryBackEndAndWithAnyNumberOfWorkers) {
  const std::uint64_t hash = hash_of_playground(every_mode[1], 0);
  EXPECT_EQ(hash_of_playground(every_mode[1], 1), hash);
  EXPECT_EQ(hash_of_playground(every_mode[1], 2), hash);
  EXPECT_EQ(hash_of_playground(every_mode[0], 1), hash);
  EXPECT_EQ(hash_of_playground(every_mode[2], 2), hash);
}

TEST(PhysicsRepeats, InGamesOnSeveralThreadsAtOnce) {
  auto first = std::async(std::launch::async, hash_of_playground, every_mode[1], 1);
  auto second = std::async(std::launch::async, hash_of_playground, every_mode[1], 0);
  EXPECT_EQ(first.get(), second.get());
}

TEST(PhysicsRepeats, WhileTheOnlyWorkerIsBusyElsewhere) {
  PhysicsStage stage;
  stage.put("stone", {}, R"("Collider": {}, "RigidBody": {"damping": 0})");
  stage.start_game();
  std::atomic<bool> may_end = false;
  stage.game->context().run_on_worker(
      [](void* flag) { static_cast<std::atomic<bool>*>(flag)->wait(false); }, &may_end);
  stage.run(600);
  EXPECT_NEAR(stage.get<RigidBody>("stone").velocity.y, -10 * gravity, 1e-2);
  may_end = true;
  may_end.notify_all();
  stage.game.reset();
}

}  // namespace
}  // namespace magnetar::testing
