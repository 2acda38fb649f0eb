#include "apps/play/flags.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdio>

#include "core/ascii.hpp"
#include "engine/workers.hpp"

namespace magnetar::play {

// Also drops leading zeros, which the parser would take for octal.
CLI::Validator count() {
  return {[](std::string& text) -> std::string {
            std::int64_t number = 0;
            const char* end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, number);
            if (error != std::errc() || stop != end || number < 0) {
              return fmt::format("'{}' is not a whole number from 0 to {}", text, INT64_MAX);
            }
            text = std::to_string(number);
            return "";
          },
          ""};
}

double read_decimal(const char* flag, const std::string& text, bool (*fits)(double),
                    std::string_view rule) {
  const std::optional<double> number = ascii::to_number<double>(text);
  if (number && fits(*number)) return *number;
  throw CLI::ValidationError(flag,
                             fmt::format("'{}' is not a number {}{}", text, rule,
                                         text.contains(',') ? "; write a point, not a comma" : ""));
}

void add_step_budget(CLI::App& command, GameOptions& options) {
  command
      .add_option("--step-budget", options.step_budget,
                  "The loop turns, backward wires and calls that one event may take; 0 is no limit")
      ->transform(count())
      ->type_name("N")
      ->capture_default_str();
}

void add_flags(CLI::App& command, playthrough::Request& request, bool has_display) {
  command.add_flag("--headless", request.is_headless,
                   "Open no device, and do not wait for the clock between ticks");
  command
      .add_option("--ticks", request.ticks,
                  "Exit after N ticks. Otherwise, at a quit node, when the window closes, or "
                  "with no window when nothing ticks or waits")
      ->transform(count())
      ->type_name("N");
  add_step_budget(command, request.game);
  command.add_flag_callback(
      "--no-batch", [&] { request.game.vectorise = false; },
      "Tick one instance at a time, with no vectorised ticks");
  command.add_flag("--print-hash", request.prints_hash, "End the output with a hash of the world");
  command.add_flag("--trace-events", request.game.trace_events,
                   "Log each custom event as it is sent");
  command
      .add_option("--load", request.load_file, "Go on from a saved game, instead of starting up")
      ->type_name("FILE");
  command.add_option("--save", request.save_file, "Save the game after its last tick")
      ->type_name("FILE");
  command
      .add_option("--save-folder", request.game.save_folder,
                  "Where graphs keep their slots and files. By default, among the user's data")
      ->type_name("FOLDER");
  command.add_option("--record", request.input.record, "Write all input to a file")
      ->type_name("FILE");
  command.add_option("--replay", request.input.replay, "Take input from such a file instead")
      ->type_name("FILE");
  command
      .add_option("--workers", request.game.workers,
                  "Threads beside the game's. Results do not depend on it")
      ->transform(count())
      ->check(CLI::Range(std::size_t{0}, Workers::most).description(""))
      ->type_name("N");
  const auto set_time_scale = [&request](const std::string& text) {
    request.time_scale =
        read_decimal("--time-scale", text, [](double x) { return x > 0; }, "above 0");
  };
  command
      .add_option_function<std::string>("--time-scale", set_time_scale,
                                        "Run so many times as fast as the clock")
      ->type_name("X");
  command
      .add_option("--snapshot", request.snapshot_file,
                  "Describe every entity after the last tick, as JSON")
      ->type_name("FILE");
  if (!has_display) return;
  command
      .add_option("--screenshot", request.screenshot_file,
                  "Write a picture of the game after its last tick. It needs no display")
      ->type_name("FILE.png");
}

// The parser would take a stray word for one of the game's too.
int take_arguments(int argc, const char* const* argv, GameOptions& options) {
  const char* const* end = argv + argc;
  const char* const* mark = std::find(argv, end, std::string_view("--"));
  if (mark != end) options.arguments.assign(mark + 1, end);
  return static_cast<int>(mark - argv);
}

int flush_output(int status) {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  std::fputs("magnetar: error: the output could not be written\n", stderr);
  return project_error;
}

}  // namespace magnetar::play
