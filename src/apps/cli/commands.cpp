#include "apps/cli/commands.hpp"

#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

#include "json/diagnostic_json.hpp"
#include "json/write.hpp"

namespace magnetar::cli {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

// The first Ctrl-C ends the game after its tick, and a second ends the process.
void finish_on_interrupt() {
  std::signal(SIGINT, [](int) {
    was_interrupted = 1;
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

}  // namespace

int run(const Request& request) {
  const std::unique_ptr<Game> game = Game::load(request.path, request.game);
  if (game == nullptr) return project_error;
  finish_on_interrupt();
  if (request.load_file && !succeeds(game->load_save(*request.load_file))) return project_error;
  game->start();
  const auto started = std::chrono::steady_clock::now();
  for (std::int64_t done = 0; request.ticks ? done < *request.ticks : game->is_busy(); ++done) {
    if (game->wants_to_quit() || was_interrupted != 0) break;
    std::fflush(stdout);
    if (!request.is_headless) {
      std::this_thread::sleep_until(
          started +
          std::chrono::duration<double>(game->delta_time() * static_cast<double>(done + 1)));
    }
    game->tick();
  }
  const bool is_saved = !request.save_file || succeeds(game->save(*request.save_file));
  game->finish();
  if (request.prints_hash) write(stdout, fmt::format("{:016x}\n", game->world_hash()));
  return game->had_errors() || !is_saved ? project_error : success;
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
