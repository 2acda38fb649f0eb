// magnetar_fuzz [TARGET] [SECONDS] [-LIBFUZZER_FLAG...]   fuzzes each target, or one
// magnetar_fuzz TARGET FILE... [-LIBFUZZER_FLAG...]       runs inputs again
//
// The seconds are of CPU time. Each target has a folder in build/fuzz-work for its corpus, its
// findings and its last log, so a run goes on from the one before. runs.log there has a line for
// each.

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <ranges>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/driver/json_mutator.hpp"
#include "fuzz/target.hpp"

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): libFuzzer's names
extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments,
                                   int (*run)(const std::uint8_t* data, std::size_t size));
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

namespace magnetar::testing::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr const char* work_folder = "build/fuzz-work";
constexpr int usual_seconds = 60;

const Target* chosen = nullptr;
std::vector<std::string> words;

std::string_view view_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// Gives 0 if it has made nothing that fits.
std::size_t mutate_json(std::string_view input, std::string_view donor, std::uint8_t* out,
                        std::size_t most, unsigned seed) {
  if (!chosen->is_json) return 0;
  const std::string text = JsonMutator(words, seed).mutate(input, donor).value_or("");
  return text.size() <= most ? text.copy(reinterpret_cast<char*>(out), most) : 0;
}

// It does not return.
int drive(std::vector<std::string> flags) {
  flags.insert(flags.begin(), "magnetar_fuzz");
  std::vector<char*> pointers;
  pointers.reserve(flags.size() + 1);
  for (std::string& flag : flags) pointers.push_back(flag.data());
  int count = static_cast<int>(pointers.size());
  pointers.push_back(nullptr);
  char** arguments = pointers.data();
  return LLVMFuzzerRunDriver(&count, &arguments, [](const std::uint8_t* data, std::size_t size) {
    std::ignore = chosen->run(view_of(data, size));
    return 0;
  });
}

// libFuzzer ends in good order at SIGUSR1.
void stop_after(int cpu_seconds) {
  sigevent event{.sigev_signo = SIGUSR1, .sigev_notify = SIGEV_SIGNAL};
  timer_t timer{};
  const itimerspec when{.it_value = {cpu_seconds}};
  promise(::timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0 &&
              ::timer_settime(timer, 0, &when, nullptr) == 0,
          "a timer can be set");
}

int fuzz(const fs::path& folder, int seconds, const std::vector<std::string>& flags) {
  ::dup2(::open((folder / "log").c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666), STDERR_FILENO);
  std::vector<std::string> seeds = kept_seeds(chosen->name);
  seeds.append_range(chosen->seeds());
  // Or else a target could be broken, and refuse all that it is given.
  promise(
      std::ranges::any_of(seeds, [](const auto& seed) { return chosen->run(seed).has_value(); }),
      "some seed is accepted");
  for (const std::string& seed : seeds)
    std::ofstream(folder / "corpus" / sha256(seed).substr(0, 16), std::ios::binary) << seed;
  words = words_in(chosen->sources);
  std::ofstream dictionary(folder / "words.dict");
  for (const std::string& word : words) dictionary << '"' << word << "\"\n";
  dictionary << R"("\xff\xff\xff\xff")" << '\n' << std::flush;

  std::vector<std::string> all{"-dict=" + (folder / "words.dict").string(),
                               "-artifact_prefix=" + (folder / "found" / "").string(),
                               "-max_len=20000",
                               "-timeout=60",
                               "-rss_limit_mb=3000",
                               "-entropic_scale_per_exec_time=1",
                               "-print_funcs=0",
                               "-print_final_stats=1"};
  all.append_range(flags);
  all.push_back(folder / "corpus");
  stop_after(seconds);
  return drive(std::move(all));
}

std::string number_after(std::string_view log, std::string_view label) {
  const std::size_t at = log.rfind(label);
  if (at == std::string_view::npos) return "0";
  log.remove_prefix(at + label.size());
  return std::string(log.substr(0, log.find_first_not_of("0123456789")));
}

// In a child, since libFuzzer ends its process. Gives whether nothing was found.
bool fuzz_and_report(int seconds, const std::vector<std::string>& flags) {
  const fs::path folder = fs::path(work_folder) / chosen->name;
  fs::create_directories(folder / "corpus");
  fs::create_directories(folder / "found");
  const pid_t child = ::fork();
  if (child == 0) ::_exit(fuzz(folder, seconds, flags));
  int status = 0;
  rusage used{};
  const bool is_clean = child > 0 && ::wait4(child, &status, 0, &used) == child && status == 0;

  const std::string log = read_bytes(folder / "log").value_or("");
  const std::string line =
      fmt::format("{}: {} s of CPU, {} inputs, {} edges, {}\n", chosen->name,
                  used.ru_utime.tv_sec + used.ru_stime.tv_sec,
                  number_after(log, "executed_units: "), number_after(log, " cov: "),
                  is_clean ? "nothing found" : "FAILED: see " + (folder / "log").string());
  std::ofstream(fs::path(work_folder) / "runs.log", std::ios::app) << line;
  fmt::print("{}", line);
  std::fflush(stdout);
  return is_clean;
}

int run_command(std::span<char*> arguments) {
  int seconds = usual_seconds;
  std::vector<std::string> flags;
  bool has_files = false;
  for (const std::string argument : arguments) {
    if (const auto named = std::ranges::find(targets(), argument, &Target::name);
        named != targets().end()) {
      chosen = &*named;
    } else if (!argument.empty() && argument.find_first_not_of("0123456789") == std::string::npos) {
      seconds = std::max(std::stoi(argument), 1);
    } else if (argument.starts_with('-') || (chosen != nullptr && fs::exists(argument))) {
      has_files |= !argument.starts_with('-');
      flags.push_back(argument);
    } else {
      fmt::print(stderr, "fuzz: error: no target or file '{}'\n  hint: the targets are", argument);
      for (const Target& target : targets()) fmt::print(stderr, " {}", target.name);
      fmt::print(stderr, "\n");
      return 2;
    }
  }
  if (has_files) return drive(std::move(flags));
  if (chosen != nullptr) return fuzz_and_report(seconds, flags) ? 0 : 1;
  bool are_clean = true;
  for (const Target& target : targets()) {
    chosen = &target;
    are_clean &= fuzz_and_report(seconds, flags);
  }
  return are_clean ? 0 : 1;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): libFuzzer's names
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  constexpr unsigned bytes_one_time_in = 8;
  const std::size_t made =
      seed % bytes_one_time_in == 0 ? 0 : mutate_json(view_of(data, size), {}, data, most, seed);
  return made != 0 ? made : LLVMFuzzerMutate(data, size, most);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t most,
                                                 unsigned seed) {
  return mutate_json(view_of(data, size), view_of(donor, donor_size), out, most, seed);
}

// Failed asserts are findings too. Long stacks for each allocation would halve the speed.
extern "C" const char* __asan_default_options() {
  return "handle_abort=1:malloc_context_size=8:quarantine_size_mb=32";
}
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

}  // namespace magnetar::testing::fuzz

int main(int count, char** arguments) {
  return magnetar::testing::fuzz::run_command({arguments + 1, arguments + count});
}
