#include "apps/cli/commands.hpp"

#include <fmt/format.h>

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "apps/cli/output.hpp"
#include "core/installation.hpp"
#include "core/one_line.hpp"
#include "host/analysis/analyser.hpp"
#include "host/desktop_entry.hpp"
#include "json/diagnostic_json.hpp"
#include "json/write.hpp"
#include "player/player.hpp"
#include "ship/report.hpp"
#include "watch/watch.hpp"

namespace magnetar::cli {
namespace {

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
  if (request.watches)
    return watch::run(request.path, request, request.child) ? success : project_error;
  const auto load = [&](GameOptions options) {
    return Game::load(request.path, std::move(options));
  };
  return playthrough::run(request, load, player::make_display().get()) ? success : project_error;
}

int serve(const Request& request) {
  const auto link = live::GameEnd::connect();
  if (!link) {
    terminal::log(
        fmt::format("magnetar: error: there is nobody to serve: {}\n"
                    "  hint: `magnetar run --watch` starts this command by itself\n",
                    link.error()));
    return play::wrong_call;
  }
  return watch::serve(request.path, request, request.service, **link) ? success : project_error;
}

int become_editor(std::vector<std::string> arguments) {
  const std::filesystem::path editor = engine_program("magnetar-editor");
  arguments.insert(arguments.begin(), editor);
  std::vector<char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
  ::execv(editor.c_str(), words.data());
  terminal::log(
      fmt::format("magnetar: error: the editor cannot be started: {}\n"
                  "  hint: magnetar-editor belongs beside magnetar, from the same build\n",
                  std::strerror(errno)));
  return project_error;
}

int edit(const Request& request) { return become_editor({this_program(), request.path}); }

int analyse(const Request& request) {
  Outcome<Target> target = locate(request.path);
  if (!target) return play::wrong_call;
  target->is_trusted = request.service.is_trusted;
  return host::answer_inquiries(*target, request.game.libraries) ? success : play::wrong_call;
}

int build(const Request& request) {
  Diagnostics diagnostics;
  const auto say = [](std::string_view line) { terminal::log(as_one_line(line)); };
  ship::Order order{request.path, request.out_folder, request.is_for_server, request.game.libraries,
                    say};
  order.is_trusted = request.service.is_trusted;
  if (request.reports) {
    ship::build_and_report(order, diagnostics);
    return diagnostics.has_errors() ? project_error : success;
  }
  ship::build(order, diagnostics);
  return conclude(diagnostics);
}

int create(const Request& request) {
  Diagnostics diagnostics;
  host::create_project(request.path, request.kind, diagnostics);
  if (!diagnostics.has_errors()) {
    terminal::log(fmt::format(
        "made a project in {}; open it with `magnetar edit`, or start it with `magnetar run`\n",
        request.path));
  }
  return conclude(diagnostics);
}

int tie_to_desktop(const Request& request) {
  Diagnostics diagnostics;
  request.removes ? host::remove_desktop_entry(diagnostics)
                  : host::install_desktop_entry(this_program(), diagnostics);
  if (!diagnostics.has_errors()) {
    terminal::log(request.removes
                      ? "the editor is off the desktop's menu, and opens no magnetar:// links\n"
                      : "the editor is on the desktop's menu, and opens magnetar:// links\n");
  }
  return conclude(diagnostics);
}

int check(const Request& request) {
  Diagnostics diagnostics;
  terminal::print(host::check(request.path, request.game.libraries, request.listing,
                              request.game.optimise, diagnostics));
  if (!request.as_json) return conclude(diagnostics);
  terminal::print(json::write_expanded(report_of(diagnostics), 2));
  return diagnostics.has_errors() ? project_error : success;
}

int test(const Request& request) {
  Diagnostics diagnostics;
  host::TestOptions options = request.tests;
  options.game = request.game;
  const auto report = [](std::string_view text) {
    terminal::print(text);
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
      terminal::log(fmt::format("formatted {}\n", file));
    }
  }
  return conclude(diagnostics);
}

int list_nodes(const Request& request) {
  Diagnostics diagnostics;
  terminal::print(host::list_nodes(request.path, request.game.libraries,
                                   request.as_json       ? host::Style::json
                                   : request.as_markdown ? host::Style::markdown
                                                         : host::Style::text,
                                   diagnostics));
  return conclude(diagnostics);
}

}  // namespace magnetar::cli
