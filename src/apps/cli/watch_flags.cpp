#include "apps/cli/watch_flags.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <functional>

#include "apps/play/flags.hpp"
#include "core/installation.hpp"

namespace magnetar::cli {
namespace {

constexpr double most_seconds = 1e6;
constexpr std::size_t most_megabytes = 1 << 30;

void set_patience(Request& request, const std::string& text) {
  const double seconds = play::read_decimal(
      "--patience", text, [](double x) { return x >= 0 && x <= most_seconds; },
      fmt::format("from 0 to {}", most_seconds));
  request.child.patience =
      std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
}

void refuse(const CLI::App& command, const std::string& flag, const char* why) {
  if (command.count(flag) == 0) return;
  throw CLI::ValidationError(fmt::format("{} does not go with --watch, since {}", flag, why));
}

}  // namespace

void add_watch_flags(CLI::App& command, Request& request) {
  const auto begin_to_watch = [&] {
    refuse(command, "--record", "a game that has been edited would not replay alike");
    refuse(command, "--profile", "the times of old and new code would be mixed");
    if (command.count("--backend") == 0) request.game.backend = Backend::native;
    request.watches = true;
  };
  CLI::Option* watch = command.add_flag_callback(
      "--watch", begin_to_watch, "Reload files as they are saved, and survive the game's crashes");
  command
      .add_option_function<std::string>(
          "--patience", std::bind_front(set_patience, std::ref(request)),
          "How long a tick may take before it counts as a hang; 0 is no limit")
      ->default_str(fmt::format("{}", request.child.patience / std::chrono::seconds(1)))
      ->type_name("SECONDS")
      ->needs(watch);
  command
      .add_option_function<std::size_t>(
          "--memory-cap",
          [&](std::size_t megabytes) { request.child.memory_cap = megabytes << 20; },
          "Stop a game that takes more. By default, half of the machine's memory")
      ->transform(play::count())
      ->check(CLI::Range(std::size_t{1}, most_megabytes).description(""))
      ->type_name("MB")
      ->needs(watch);
}

std::vector<std::string> command_to_serve(int argc, const char* const* argv) {
  std::vector<std::string> command(argv, argv + argc);
  if (const std::filesystem::path program = this_program(); !program.empty()) command[0] = program;
  command[1] = "serve";
  return command;
}

}  // namespace magnetar::cli
