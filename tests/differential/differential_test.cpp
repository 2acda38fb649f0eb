// Random programs must do the same however they are compiled. For a longer search, run
// `Differential.*` with these set:
//   MAGNETAR_SEEDS="FIRST COUNT"
//   MAGNETAR_MODES=vm      leaves out native code
//   MAGNETAR_SCALE=4       makes programs about that many times as large
//   MAGNETAR_SAMPLES=1     has them use the C++ nodes of tests/support too
//   MAGNETAR_CROWDS=1      makes them crowds, for vectorised ticks

#include <fmt/format.h>

#include <cstdlib>
#include <ranges>
#include <sstream>

#include "differential/search.hpp"
#include "differential/story.hpp"

namespace magnetar::testing::differential {
namespace {

constexpr std::uint64_t usual_seeds = 300;
constexpr std::uint64_t first_crowd = 400;

std::string setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? otherwise : value;
}

std::vector<Search> searches() {
  const bool includes_native = setting("MAGNETAR_MODES") != "vm";
  if (setting("MAGNETAR_SEEDS").empty()) {
    return {{{0}, 100, includes_native},
            {{100}, 100, includes_native},
            {{200}, 100, includes_native},
            {{.seed = 300, .uses_samples = true}, 20, includes_native},
            {{.seed = 320, .scale = 4, .uses_samples = true}, 50, false},
            {{.seed = first_crowd, .is_crowd = true}, 25, includes_native},
            {{.seed = first_crowd + 25, .is_crowd = true}, 50, false}};
  }
  Search search{.includes_native = includes_native};
  std::istringstream(setting("MAGNETAR_SEEDS")) >> search.first.seed >> search.count;
  std::istringstream(setting("MAGNETAR_SCALE", "1")) >> search.first.scale;
  search.first.uses_samples = setting("MAGNETAR_SAMPLES", "0") != "0";
  search.first.is_crowd = setting("MAGNETAR_CROWDS", "0") != "0";
  return {search};
}

class Differential : public ::testing::TestWithParam<Search> {};
INSTANTIATE_TEST_SUITE_P(, Differential, ::testing::ValuesIn(searches()), [](const auto& test) {
  return fmt::format("from_{}", test.param.first.seed);
});

TEST_P(Differential, EveryModeAgrees) {
  ASSERT_GT(GetParam().count, 0U) << R"(write MAGNETAR_SEEDS like "1000 5000")";
  ASSERT_GT(GetParam().first.scale, 0U) << "MAGNETAR_SCALE is a number from 1 up";
  compare_modes(GetParam());
}

std::vector<Recipe> usual_recipes() {
  std::vector<Recipe> recipes(usual_seeds);
  for (std::uint64_t seed = 0; Recipe& recipe : recipes) recipe.seed = seed++;
  return recipes;
}

std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(RandomPrograms, HoldEveryKindOfNodeAndFile) {
  std::map<std::string, std::size_t> counts;
  std::string text;
  std::size_t nodes = 0;
  for (const Recipe& recipe : usual_recipes()) {
    const Program program = random_program(recipe);
    for (const auto& [name, content] : program.files) text += content;
    for (const auto& [type, count] : program.node_types) {
      counts[type] += count;
      nodes += count;
    }
  }
  RecordProperty("nodes_per_program", std::to_string(nodes / usual_seeds));
  EXPECT_GE(nodes / usual_seeds, 30U);
  constexpr std::string_view types =
      "main begin_play end_play on_tick event: entry return get: set: call: call_parent: macro: "
      "branch sequence for_loop while_loop for_each do_once do_n flip_flop gate multi_gate "
      "multi_branch switch switch_range reroute cast: has: delay retriggerable_delay wait_until "
      "wait: fork set_timer cancel: broadcast: bind: unbind: unbind_all: send_event "
      "send_event_to_all spawn destroy make: break: set_member: table: row: literal format "
      "make_array array_push array_set map_set";
  for (const auto type : types | std::views::split(' ')) {
    EXPECT_GE(counts[std::string(std::string_view(type))], 2U) << std::string_view(type);
  }
  for (const char* part :
       {"library/1", "interface/1", "struct/1", "enum/1", "alias/1", "table/1", "prefab/1",
        R"("extends")", R"("implements")", R"("pure")", R"("private")", R"("any")", R"("entries")",
        R"("exits")", ".break", ".reset", "*/ int main("}) {
    EXPECT_GE(count_of(part, text), 5U) << part;
  }
}

TEST(RandomPrograms, WaitAndFailInManyWays) {
  Stage stage(every_mode[0]);
  write_project(stage, usual_recipes());
  const Story story = play(stage);
  ASSERT_EQ(story.accident, "");
  for (const char* mark :
       {"delay in event", "delay in function", "delay in macro", "delay in parallel event",
        "delay in ignore event", "delay in restart event", "delay in queue event",
        "retriggerable_delay", "wait_until", "timed_out", "wait for event", "wait for dispatcher",
        "missed", "fork", "timer", "handler", "spawn", "destroy", "call_parent"}) {
    EXPECT_GE(count_of(fmt::format("\n{}{}\n", mark_prefix, mark), story.text), 10U) << mark;
  }
  for (const char* fault :
       {"out of range", "steps is used up", "depth limit", "division by zero", "the step is 0",
        "it is null", "it was destroyed", "the entity has no"}) {
    EXPECT_TRUE(story.text.contains(fault)) << fault;
  }
}

TEST(RandomCrowds, RunAsKernelsAndAreHandedOverInBothWays) {
  constexpr std::size_t crowds = 75;
  std::size_t mostly_vectorised = 0, afterwards = 0, in_turn = 0, threaded = 0, scalar = 0;
  for (std::uint64_t seed = first_crowd; seed < first_crowd + crowds; ++seed) {
    Stage stage(every_mode[0]);
    write_project(stage, std::array{Recipe{.seed = seed, .is_crowd = true}});
    const Trial trial{crowd_trials[0].step_budget, 4};
    const Story story = play(stage, {every_mode[1], true}, {&trial, 1});
    ASSERT_EQ(story.accident, "") << seed;
    const vectorize::Statistics& ticks = story.statistics;
    mostly_vectorised += ticks.vectorised > ticks.handed_over ? 1 : 0;
    afterwards += ticks.handed_over > ticks.in_turn ? 1 : 0;
    in_turn += ticks.in_turn > 0 ? 1 : 0;
    threaded += ticks.vectorised > 20'000 && ticks.in_turn == 0 ? 1 : 0;
    scalar += ticks.vectorised == 0 ? 1 : 0;
  }
  EXPECT_GE(mostly_vectorised, crowds * 2 / 3);
  EXPECT_GE(afterwards, crowds / 6);
  EXPECT_GE(in_turn, crowds / 6);
  EXPECT_GE(threaded, 1U);
  EXPECT_GE(scalar, 1U);
}

TEST(RandomPrograms, AreToldApartByTheirStories) {
  std::vector<Story> stories;
  for (const std::uint64_t seed : {1, 1, 2}) {
    Stage stage(every_mode[0]);
    write_project(stage, std::array{Recipe{seed}});
    stories.push_back(play(stage));
  }
  EXPECT_EQ(difference(stories[0], stories[1]), "");
  EXPECT_NE(difference(stories[0], stories[2]), "");
}

TEST(RandomPrograms, ThatDoNotCompileAreAccidents) {
  Stage stage(every_mode[0]);
  write_project(stage, std::array{Recipe{1}});
  stage.blueprint("Broken", R"("nodes": {"a": {"type": "no such node"}})");
  EXPECT_TRUE(play(stage).accident.contains("no such node"));
}

}  // namespace
}  // namespace magnetar::testing::differential
