#include "differential/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>

#include "differential/story.hpp"

namespace magnetar::testing::differential {
namespace {

namespace fs = std::filesystem;

// Enough that the C++ compiler's time for the headers hardly counts.
constexpr std::size_t programs_in_library = 200;
constexpr std::size_t crowds_in_library = 25;

// Only crowds have instances enough for vectorising, or workers, to matter.
std::vector<Way> ways_of(Backend backend, bool is_crowd) {
  const Mode mode = every_mode[backend == Backend::vm ? 1 : 2];
  if (!is_crowd) return {{mode, true}};
  std::vector<Way> ways{{mode, false}, {mode, true, 0}, {mode, true, 1}};
  if (backend == Backend::vm) ways.push_back({every_mode[0], true});
  return ways;
}

// Programs that are played together.
class Batch {
 public:
  explicit Batch(std::span<const Recipe> recipes) : recipes_(recipes), stage_(every_mode[0]) {
    write_project(stage_, recipes);
    expected_ = play(stage_, {}, trials());
  }

  // Reports the smallest parts that fail, and adds their seeds to `failed`.
  void check(Backend backend, std::set<std::uint64_t>& failed) {
    std::string fault;
    for (const Way& way : ways_of(backend, recipes_[0].is_crowd)) {
      if (fault.empty()) fault = fault_in(way);
    }
    if (fault.empty()) return;
    const std::size_t known = failed.size();
    if (const std::size_t half = recipes_.size() / 2; half != 0) {
      Batch(recipes_.first(half)).check(backend, failed);
      Batch(recipes_.subspan(half)).check(backend, failed);
    }
    if (failed.size() != known) return;
    for (const Recipe& recipe : recipes_) failed.insert(recipe.seed);
    report(fault);
  }

 private:
  [[nodiscard]] std::span<const Trial> trials() const {
    if (recipes_[0].is_crowd) return crowd_trials;
    return usual_trials;
  }

  std::string fault_in(const Way& way) {
    if (!expected_.accident.empty())
      return fmt::format("{}: {}", every_mode[0].name, expected_.accident);
    const Story actual = play(stage_, way, trials());
    const std::string fault =
        actual.accident.empty() ? difference(expected_, actual) : actual.accident;
    // A few may all be scalar, but a comparison of so many would then prove nothing.
    if (fault.empty() && recipes_[0].is_crowd && recipes_.size() == crowds_in_library &&
        way.vectorise != (actual.statistics.vectorised != 0)) {
      ADD_FAILURE() << way.name() << " vectorised " << actual.statistics.vectorised << " ticks";
    }
    return fault.empty() ? "" : fmt::format("{}: {}", way.name(), fault);
  }

  void report(const std::string& fault) const {
    const std::string seeds =
        recipes_.size() == 1
            ? fmt::format("seed-{}", recipes_[0].seed)
            : fmt::format("seeds-{}-to-{}", recipes_.front().seed, recipes_.back().seed);
    const fs::path kept = fmt::format("{}-{}", stage_.folder.path().string(), seeds);
    fs::remove_all(stage_.folder.path() / ".magnetar");
    fs::copy(stage_.folder.path(), kept, fs::copy_options::recursive);
    ADD_FAILURE() << fmt::format("{} on {}\nThe project, and what it said in each way, is in {}",
                                 seeds, fault, kept.string());
  }

  std::span<const Recipe> recipes_;
  Stage stage_;
  Story expected_;
};

}  // namespace

void write_project(const Stage& stage, std::span<const Recipe> recipes) {
  std::vector<std::string> entities;
  for (const Recipe& recipe : recipes) {
    const Program program = random_program(recipe);
    for (const auto& [name, text] : program.files) stage.folder.write(name, text);
    entities.push_back(program.entities);
  }
  stage.folder.write("magnetar.toml", "start_scene = \"Main\"\n");
  stage.asset("Main", "scene", fmt::format("\"entities\": {{\n{}}}", fmt::join(entities, ",\n")));
}

void compare_modes(const Search& search) {
  const std::size_t batch =
      search.first.is_crowd ? crowds_in_library
                            : std::max<std::size_t>(1, programs_in_library / search.first.scale);
  std::set<std::uint64_t> failed;
  for (std::uint64_t done = 0; done < search.count;) {
    std::vector<Recipe> recipes(std::min(batch, search.count - done), search.first);
    for (Recipe& recipe : recipes) recipe.seed += done++;
    std::optional<Batch> together(recipes);
    together->check(Backend::vm, failed);
    // Those that have failed would only be found again, at the C++ compiler's pace.
    const auto has_failed = [&](const Recipe& recipe) { return failed.contains(recipe.seed); };
    if (search.includes_native && std::erase_if(recipes, has_failed) != 0)
      together.emplace(recipes);
    if (search.includes_native && !recipes.empty()) together->check(Backend::native, failed);
    if (search.count <= batch) continue;
    fmt::println("{} of {} seeds compared, {} failed", done, search.count, failed.size());
    std::fflush(stdout);
  }
}

}  // namespace magnetar::testing::differential
