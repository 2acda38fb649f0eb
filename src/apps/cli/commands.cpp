#include "apps/cli/commands.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "core/files.hpp"
#include "host/new_project.hpp"
#include "json/diagnostic_json.hpp"
#include "json/write.hpp"
#include "magnetar/game_thread.hpp"

namespace magnetar::cli {
namespace {

constinit std::atomic<bool> was_interrupted = false;

// The first Ctrl-C ends the game after its tick, and a second ends the process.
void finish_on_interrupt() {
  std::signal(SIGINT, [](int) {
    was_interrupted = true;
    std::signal(SIGINT, SIG_DFL);
  });
}

void write(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
}

bool succeeds(const std::expected<void, std::string>& result) {
  if (result) return true;
  std::fflush(stdout);
  write(stderr, result.error() + '\n');
  return false;
}

int conclude(const Diagnostics& diagnostics) {
  write(stderr, diagnostics.text());
  return diagnostics.has_errors() ? project_error : success;
}

json::Value report_of(const Diagnostics& diagnostics) {
  json::Value list = json::Value::array();
  for (const Diagnostic& diagnostic : diagnostics.all()) list.push(json::to_json(diagnostic));
  json::Value report = json::Value::object();
  report.add("format", json::Value::string("diagnostics/1"));
  report.add("diagnostics", std::move(list));
  return report;
}

void tick_to_the_end(Game& game, const Request& request) {
  std::int64_t done = 0;
  const auto goes_on = [&](const Game&) {
    std::fflush(stdout);
    return !was_interrupted && (request.ticks ? done++ < *request.ticks : game.is_busy());
  };
  GameThread(
      game,
      {.keeps_time = !request.is_headless, .time_scale = request.time_scale, .goes_on = goes_on})
      .join();
}

std::expected<void, std::string> write_snapshot(Game& game, const std::string& file) {
  return write_atomically(file, game.snapshot()).transform_error([&](const std::string& phrase) {
    return fmt::format("{}: error: the file {}", file, phrase);
  });
}

}  // namespace

int run(const Request& request) {
  GameOptions options = request.game;
  options.mode = request.is_headless ? RunMode::headless : RunMode::game;
  options.subsystem_options.emplace_back(request.input);
  const std::unique_ptr<Game> game = Game::load(request.path, std::move(options));
  if (game == nullptr) return project_error;
  finish_on_interrupt();
  if (request.load_file && !succeeds(game->load_save(*request.load_file))) return project_error;
  game->start();
  tick_to_the_end(*game, request);
  bool is_saved = !request.save_file || succeeds(game->save(*request.save_file));
  if (request.snapshot_file && !succeeds(write_snapshot(*game, *request.snapshot_file)))
    is_saved = false;
  game->finish();
  if (request.prints_hash) write(stdout, fmt::format("{:016x}\n", game->world_hash()));
  return game->had_errors() || !is_saved ? project_error : success;
}

int create(const Request& request) {
  Diagnostics diagnostics;
  host::create_project(request.path, diagnostics);
  if (!diagnostics.has_errors()) {
    write(stderr,
          fmt::format("made a project in {}; start it with `magnetar run`\n", request.path));
  }
  return conclude(diagnostics);
}

int check(const Request& request) {
  Diagnostics diagnostics;
  write(stdout, host::check(request.path, request.game.libraries, request.listing,
                            request.game.optimise, diagnostics));
  if (!request.as_json) return conclude(diagnostics);
  write(stdout, json::write_expanded(report_of(diagnostics), 2));
  return diagnostics.has_errors() ? project_error : success;
}

int test(const Request& request) {
  Diagnostics diagnostics;
  host::TestOptions options = request.tests;
  options.game = request.game;
  const auto report = [](std::string_view text) {
    write(stdout, text);
    std::fflush(stdout);
  };
  const bool passed = host::run_tests(request.path, options, report, diagnostics);
  return std::max(conclude(diagnostics), passed ? success : project_error);
}

int format(const Request& request) {
  Diagnostics diagnostics;
  for (const std::string& file : host::format(request.path, !request.only_checks, diagnostics)) {
    if (request.only_checks) {
      diagnostics.error({file}, "it is not in canonical form", "run `magnetar fmt` on it");
    } else {
      write(stderr, fmt::format("formatted {}\n", file));
    }
  }
  return conclude(diagnostics);
}

int list_nodes(const Request& request) {
  Diagnostics diagnostics;
  write(stdout, host::list_nodes(request.path, request.game.libraries,
                                 request.as_json       ? host::Style::json
                                 : request.as_markdown ? host::Style::markdown
                                                       : host::Style::text,
                                 diagnostics));
  return conclude(diagnostics);
}

}  // namespace magnetar::cli
