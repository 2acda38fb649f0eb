// Random classes must do the same however they are compiled. For a longer search, set
// MAGNETAR_SEEDS to the first seed and a count, such as "1000 5000".

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <sstream>

#include "blueprint/compiler/random_class.hpp"
#include "support/nodes/sample_types.hpp"
#include "support/on_every_backend.hpp"

namespace magnetar::testing {
namespace {

struct Seeds {
  std::uint64_t first, count;
};

struct Story {
  std::string printed, logged;
  std::uint64_t hash = 0;
  bool operator==(const Story&) const = default;
};

std::string name_of(std::uint64_t seed) { return fmt::format("Seed{}", seed); }

void write_project(const Stage& stage, Seeds seeds) {
  std::vector<std::string> entities;
  for (std::uint64_t seed = seeds.first; seed < seeds.first + seeds.count; ++seed) {
    const std::string name = name_of(seed);
    stage.blueprint(name, random_class(name, seed));
    for (const int side : {0, 1}) {
      entities.push_back(fmt::format(
          R"("{0}_{1}": {{"components": {{"Tank": {{}}, "{0}": {{"peer": "{0}_{2}", "i1": {1}}}}}}})",
          name, side, 1 - side));
    }
  }
  stage.folder.write(
      "Main.scene.json",
      fmt::format(R"({{"format": "scene/1", "entities": {{{}}}}})", fmt::join(entities, ",\n")));
}

Story play(Stage& stage, Mode mode) {
  stage.options.backend = mode.backend;
  stage.options.optimise = mode.optimise;
  stage.options.step_budget = 60;
  std::uint64_t hash = 0;
  if (const auto game = stage.load("Main.scene.json")) {
    game->start();
    game->tick();
    game->tick();
    hash = game->world_hash();
    game->finish();
  } else {
    ADD_FAILURE() << mode.name << " did not load:\n" << stage.logged.substr(0, 2000);
  }
  return {std::exchange(stage.printed, {}), std::exchange(stage.logged, {}), hash};
}

// On a difference, narrows it down to one class.
void compare(Seeds seeds, Mode mode) {
  Stage stage(mode);
  write_project(stage, seeds);
  const Story expected = play(stage, every_mode[0]);
  const Story actual = play(stage, mode);
  if (actual == expected) return;
  if (seeds.count > 1) {
    const std::uint64_t half = seeds.count / 2;
    compare({seeds.first, half}, mode);
    if (!::testing::Test::HasFailure()) compare({seeds.first + half, seeds.count - half}, mode);
    ASSERT_TRUE(::testing::Test::HasFailure()) << "only together, from seed " << seeds.first;
    return;
  }
  SCOPED_TRACE(name_of(seeds.first));
  EXPECT_EQ(actual.printed, expected.printed);
  EXPECT_EQ(actual.logged, expected.logged);
  EXPECT_EQ(actual.hash, expected.hash);
  ADD_FAILURE() << random_class(name_of(seeds.first), seeds.first);
}

void search(Seeds seeds, Mode mode) {
  constexpr std::uint64_t batch = 20;
  if (const char* chosen = std::getenv("MAGNETAR_SEEDS")) {
    std::istringstream(chosen) >> seeds.first >> seeds.count;
  }
  const std::int64_t alive = sample::Census::alive;
  for (std::uint64_t done = 0; done < seeds.count && !::testing::Test::HasFailure();
       done += batch) {
    compare({seeds.first + done, std::min(batch, seeds.count - done)}, mode);
  }
  EXPECT_EQ(sample::Census::alive, alive);
  EXPECT_EQ(sample::Census::misplaced, 0);
}

TEST(Differential, OptimisingChangesNothing) { search({0, 160}, every_mode[1]); }

TEST(Differential, NativeCodeAgreesWithTheVm) { search({0, 8}, every_mode[2]); }

TEST(Differential, CachedBytecodeAgreesWithFresh) {
  Stage stage(every_mode[1]);
  write_project(stage, {200, 30});
  const Story fresh = play(stage, every_mode[1]);
  EXPECT_TRUE(play(stage, every_mode[1]) == fresh);
}

TEST(Differential, RandomClassesPrintAndFailInManyWays) {
  Stage stage(every_mode[0]);
  write_project(stage, {0, 40});
  const Story story = play(stage, every_mode[0]);
  EXPECT_GT(std::ranges::count(story.printed, '\n'), 2000);
  for (const char* fault : {"out of range", "budget", "division by zero", "the step is 0"}) {
    EXPECT_TRUE(story.logged.contains(fault)) << fault;
  }
}

}  // namespace
}  // namespace magnetar::testing
