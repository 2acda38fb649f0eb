// Prints, as JSON, the time of batch expressions and of vectorised ticks beside hand-written C++.
//
// A case has a name such as "move_xyz/10k/f64". With arguments, only the cases whose names hold all
// of them are run: `magnetar_measure_batch seek 1m`.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <span>
#include <stdexcept>

#include "cases.hpp"
#include "core/files.hpp"
#include "core/profiler.hpp"
#include "magnetar/libraries/batch_bench.hpp"
#include "magnetar/libraries/standard.hpp"

namespace magnetar::measure {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<const char*, std::size_t> sizes[] = {{"10k", 10'000}, {"1m", 1'000'000}};

double seconds_a_pass(const std::function<void()>& pass, std::size_t passes) {
  const std::int64_t began = profile_clock();
  for (std::size_t i = 0; i < passes; ++i) pass();
  return static_cast<double>(profile_clock() - began) / 1e9 / static_cast<double>(passes);
}

void print_cases(std::span<char* const> words) {
  std::vector<Case> cases = expression_cases();
  cases.append_range(seek_cases());
  std::size_t printed = 0;
  for (const Case& next : cases) {
    for (const auto& [size, entities] : sizes) {
      const std::string name = fmt::format("{}/{}/{}", next.work, size, next.variant);
      if (!std::ranges::all_of(words, [&](const char* word) { return name.contains(word); }))
        continue;
      const auto [ours, cpp] = next.run(entities);
      fmt::print(R"({}"{}": {{"Magnetar": {:.3e}, "C++": {:.3e}, "ratio": {:.2f}}})",
                 printed++ == 0 ? "{" : ",\n ", name, ours, cpp, ours / cpp);
      std::fflush(stdout);
    }
  }
  if (printed == 0) throw std::runtime_error("no case has such a name");
  fmt::println("}}");
}

}  // namespace

std::unique_ptr<Game> empty_game(GameOptions options) {
  const fs::path folder = fs::path(SCRATCH_FOLDER) / "project";
  fs::create_directories(folder);
  fs::copy_file(GRAPH_FOLDER "/Seek.bp.json", folder / "Seek.bp.json",
                fs::copy_options::overwrite_existing);
  write_atomically(folder / "Seek.prefab.json",
                   R"({"format": "prefab/1", "components": {"Seek": {}}})")
      .value();
  write_atomically(folder / "Main.scene.json", R"({"format": "scene/1", "entities": {}})").value();
  write_atomically(folder / "magnetar.toml", "start_scene = \"Main\"\n").value();
  options.libraries = {libraries::standard(), libraries::batch_bench()};
  std::unique_ptr<Game> game = Game::load(folder, std::move(options));
  if (game == nullptr) throw std::runtime_error("the project does not load");
  game->start();
  return game;
}

// A turn is about two million entities' worth, so that few entities are timed in a warm cache.
Race race(std::size_t entities, const std::function<void()>& ours,
          const std::function<void()>& cpp) {
  constexpr int turns = 15;
  const std::size_t passes = std::max<std::size_t>(1, 2'000'000 / entities);
  Race best{1e9, 1e9};
  for (int turn = 0; turn < turns; ++turn) {
    best.ours = std::min(best.ours, seconds_a_pass(ours, passes));
    best.cpp = std::min(best.cpp, seconds_a_pass(cpp, passes));
  }
  return best;
}

}  // namespace magnetar::measure

int main(int argc, char** argv) {
  try {
    magnetar::measure::print_cases({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "\nmagnetar_measure_batch: error: %s\n", error.what());
    return 1;
  }
}
