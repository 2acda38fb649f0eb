#include "differential/story.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "magnetar/detail/hash.hpp"
#include "support/nodes/sample_types.hpp"

namespace magnetar::testing::differential {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_line = 400;
constexpr std::string_view heading = "== ";

enum Status : int { played = 0, not_compiled = 40, miscounted };

template <class Watched>
std::uint64_t hash_of_changes(World& world) {
  std::vector<Entity> changed;
  world.take_changes<Watched>(changed);
  std::uint64_t hash = 0;
  for (const Entity entity : changed) hash = detail::hash_combine(hash, std::to_underlying(entity));
  return hash;
}

Status tell(Stage& stage, std::span<const Trial> trials, std::ofstream& file,
            std::ofstream& counts) {
  std::size_t lines = 0;
  stage.options.print = stage.options.log = [&](std::string_view line) {
    ++lines;
    file << line.substr(0, longest_line) << (line.size() > longest_line ? sha256(line) : "")
         << '\n';
  };
  const std::int64_t alive = sample::Census::alive;
  for (const auto [budget, ticks] : trials) {
    file << fmt::format("{}--ticks {} --step-budget {}\n", heading, ticks, budget) << std::flush;
    stage.options.step_budget = budget;
    lines = 0;
    const std::unique_ptr<Game> game = stage.load("Main.scene.json");
    if (game == nullptr || lines != 0) return not_compiled;
    for (int tick = 0; tick <= ticks; ++tick) {
      tick == 0 ? game->start() : game->tick();
      file << fmt::format("hash after tick {}: {:016x}, busy: {}\n", tick, game->world_hash(),
                          game->is_busy());
      file << fmt::format("marked after tick {}: {:016x} of Transform, {:016x} of Tank\n", tick,
                          hash_of_changes<Transform>(game->world()),
                          hash_of_changes<sample::Tank>(game->world()));
    }
    const auto [vectorised, handed_over, in_turn] =
        vectorize::statistics_of(runtime::Runtime::of({game->world(), Entity::none}));
    counts << fmt::format("{} {} {}\n", vectorised, handed_over, in_turn);
    game->finish();
  }
  return sample::Census::alive == alive && sample::Census::misplaced == 0 ? played : miscounted;
}

std::string describe(int status, std::string_view text) {
  if (WIFSIGNALED(status)) return fmt::format("it was killed: {}", strsignal(WTERMSIG(status)));
  switch (WEXITSTATUS(status)) {
    case played: return text.contains("bug in Magnetar") ? "it reported a bug in Magnetar" : "";
    case not_compiled:
      return fmt::format("it did not compile cleanly:\n{}",
                         text.substr(text.rfind(heading), 3 * longest_line));
    case miscounted: return "it leaked, misplaced or twice destroyed a C++ value";
    default: return fmt::format("it ended with status {}", WEXITSTATUS(status));
  }
}

std::string_view line_around(std::string_view text, std::size_t at) {
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return text.substr(start, text.find('\n', start) - start);
}

}  // namespace

std::string Way::name() const {
  return fmt::format("{}{}_workers_{}", mode.name, vectorise ? "" : "_no_batch", workers);
}

Story play(Stage& stage, const Way& way, std::span<const Trial> trials) {
  const Mode mode = way.mode;
  // A file in the cache's place keeps the unoptimised mode fresh. The others play their later
  // trials from the cache, which is thereby compared too.
  if (stage.options.backend != mode.backend || stage.options.optimise != mode.optimise)
    fs::remove_all(stage.folder.path() / ".magnetar");
  if (!mode.optimise) stage.folder.write(".magnetar", "");
  stage.options.backend = mode.backend;
  stage.options.optimise = mode.optimise;
  stage.options.vectorise = way.vectorise;
  stage.options.workers = way.workers;
  const fs::path path = stage.folder.path() / fmt::format("{}.txt", way.name());
  const fs::path counts_path = stage.saves.path() / "statistics.txt";

  std::fflush(nullptr);
  const pid_t child = ::fork();
  if (child == 0) {
    // The C++ compiler inherits the limit, and is slow with sanitizers.
    const rlim_t seconds = mode.backend == Backend::native ? 600 : 120;
    const rlimit limit{seconds, seconds + 1};
    ::setrlimit(RLIMIT_CPU, &limit);
    // An exception must end the child, not unwind into its copy of the test.
    const auto run = [&]() noexcept {
      std::ofstream file(path, std::ios::binary);
      std::ofstream counts(counts_path);
      return tell(stage, trials, file, counts);
    };
    std::exit(run());  // rather than _exit, which would skip the leak sanitizer
  }
  int status = 0;
  if (child < 0 || ::waitpid(child, &status, 0) != child) {
    throw std::system_error(errno, std::generic_category(), "cannot run a child process");
  }
  Story story{read_bytes(path).value_or("")};
  story.accident = describe(status, story.text);
  auto& [vectorised, handed_over, in_turn] = story.statistics;
  std::ifstream(counts_path) >> vectorised >> handed_over >> in_turn;
  return story;
}

std::string difference(const Story& expected, const Story& actual) {
  if (expected.text == actual.text) return "";
  const std::string_view text = expected.text;
  const auto at =
      static_cast<std::size_t>(std::ranges::mismatch(text, actual.text).in1 - text.begin());
  const std::size_t trial = text.rfind(heading, at);
  return fmt::format("line {} differs, under {}\n  expected: {}\n  but got:  {}",
                     std::ranges::count(text.substr(0, at), '\n') + 1,
                     line_around(text, trial == text.npos ? 0 : trial), line_around(text, at),
                     line_around(actual.text, at));
}

}  // namespace magnetar::testing::differential
