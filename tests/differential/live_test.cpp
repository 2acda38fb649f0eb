// Random programs that are edited and debugged as they run. MAGNETAR_SEEDS="FIRST COUNT" searches
// further.

#include <fmt/format.h>

#include <filesystem>
#include <ranges>

#include "differential/search.hpp"
#include "host/session/live_stage.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing::differential {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr int ticks = 14;

std::vector<std::uint64_t> seeds() { return seeds_or(1000, 40); }

class Edited : public LiveStage {
 public:
  explicit Edited(const Recipe& recipe) {
    options.step_budget = 100;
    write(recipe);
  }

  // In place of all that was there.
  void write(const Recipe& recipe) const {
    for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
      if (file.is_regular_file()) remove(file);
    }
    write_project(*this, {&recipe, 1});
  }
  [[nodiscard]] std::uint64_t hash() const { return session->game()->world_hash(); }
  std::string save() {
    obey(live::AskState{});
    return last<live::State>().save.value_or("");
  }
  std::string story_of(int count, const std::function<void()>& before_each = [] {}) {
    std::string story;
    for (int tick = 0; tick < count; ++tick) {
      before_each();
      step(1);
      story += fmt::format("{}hash {:016x}\n", take_printed(), hash());
    }
    EXPECT_THAT(logged, Not(HasSubstr("bug in Magnetar")));
    return story;
  }
};

Recipe recipe_for(std::uint64_t seed, std::size_t scale = 1) {
  return {.seed = seed, .scale = scale, .uses_samples = seed % 2 == 1};
}

std::string undisturbed(const Recipe& recipe) {
  Edited stage(recipe);
  stage.open();
  return stage.story_of(ticks);
}

TEST(RandomEdits, ThatMeanNothingOrAreRefusedChangeNothing) {
  for (const std::uint64_t seed : seeds()) {
    const Recipe recipe = recipe_for(seed, 2);
    const Program other = random_program(recipe_for(seed, 1));
    Edited stage(recipe);
    stage.open();
    int edits = 0;
    const auto edit = [&] {
      for (const auto& [name, text] : other.files) stage.folder.write(name, text);
      stage.graph("Broken", "begin_play\n> prnt");
      stage.scene(R"("it": {"components": {"Broken": {}}})");
      EXPECT_FALSE(stage.reload());
      stage.write(recipe);
      stage.graph("Unused", fmt::format("var n int = {}", ++edits));
      EXPECT_TRUE(stage.reload());
      EXPECT_EQ(stage.noted, "");
    };
    ASSERT_EQ(stage.story_of(ticks, edit), undisturbed(recipe)) << "seed " << seed;
  }
}

// The same seed at another scale gives much the same names to other types and graphs.
TEST(RandomEdits, LeaveAGameThatGoesOnAsItsSaveDoes) {
  std::size_t with_notes = 0;
  for (const std::uint64_t seed : seeds()) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Edited stage(recipe_for(seed));
    stage.open();
    for (const std::size_t scale : {2, 3, 1, 2}) {
      stage.story_of(3);
      stage.write(recipe_for(seed, scale));
      ASSERT_TRUE(stage.reload()) << stage.noted;
      with_notes += stage.noted.empty() ? 0 : 1;
    }
    stage.take_printed();
    Edited twin(recipe_for(seed, 2));
    twin.open();
    twin.obey(live::Restore{stage.save()});
    ASSERT_EQ(twin.save(), stage.save());
    ASSERT_EQ(twin.hash(), stage.hash());
    ASSERT_EQ(twin.story_of(ticks), stage.story_of(ticks));
  }
  EXPECT_GT(with_notes, seeds().size());
}

TEST(RandomDebugging, ChangesNothing) {
  std::size_t stops = 0;
  for (const std::uint64_t seed : seeds()) {
    const Recipe recipe = recipe_for(seed, 2);
    Edited stage(recipe);
    stage.open();
    std::mt19937_64 random = seeded(seed);
    stage.at_stop = [&]() -> live::Order {
      ++stops;
      stage.reports.clear();
      if (random() % 8 == 0) return live::AskWaiting{};
      return live::Resume{static_cast<live::Stride>(random() % 4)};
    };
    live::Debug debug;
    for (const auto& [file, text] : random_program(recipe).files)
      debug.traced_files.push_back(file);
    const auto change_breakpoints = [&] {
      stage.obey(live::AskTrail{});
      for (const live::Passage& passage : stage.last<live::Trail>().passages) {
        if (random() % 8 == 0) debug.breakpoints.push_back({passage.at});
      }
      debug.breaks_on_error = random() % 2 == 0;
      stage.obey(random() % 5 == 0 ? live::Debug{} : debug);
    };
    ASSERT_EQ(stage.story_of(ticks, change_breakpoints), undisturbed(recipe)) << "seed " << seed;
  }
  EXPECT_GT(stops, 20 * seeds().size());
}

}  // namespace
}  // namespace magnetar::testing::differential
