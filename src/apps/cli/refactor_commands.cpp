#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <memory>

#include "apps/cli/output.hpp"
#include "apps/cli/subcommands.hpp"
#include "authoring/refactor/renaming.hpp"
#include "core/large_thread.hpp"
#include "core/one_line.hpp"
#include "host/analysis/analyser.hpp"
#include "json/diagnostic_json.hpp"
#include "json/write.hpp"

namespace magnetar::cli {
namespace {

using namespace authoring;

struct Order {
  std::string path;
  std::string name;
  std::optional<std::string> new_name;
  bool is_dry_run = false;
  bool as_json = false;
};

struct Findings {
  std::string kind;
  std::string name;
  Renaming plan;
  Diagnostics diagnostics;
};

Outcome<ProjectView> view_of(const Target& target, std::span<const Library> libraries) {
  live::Analysis analysis = host::Analyser(target, libraries).answer({});
  if (analysis.lacks_code)
    return problem("the project's C++ or plugins cannot be loaded", "`magnetar check` says why");
  return ProjectView{.target = target,
                     .vocabulary = std::make_shared<Vocabulary>(std::move(*analysis.lexicon)),
                     .typings = std::move(analysis.typings)};
}

Outcome<Renaming> plan_for(const Order& order, ProjectNames& names, Findings& found) {
  const Outcome<const Symbol*> symbol = names.named(order.name);
  const std::string folder = order.name.substr(0, order.name.find_last_not_of('/') + 1);
  const bool is_folder =
      !folder.empty() && std::ranges::any_of(names.sources, [&](const SourceFile& source) {
        return is_within(folder_of(source.file), folder);
      });
  if (order.new_name && is_folder && !symbol) {
    found = {"folder", folder};
    return move_for(folder, false, *order.new_name).and_then([&](Relocation move) {
      return plan_moves(names, {std::move(move)});
    });
  }
  // It may be in a file that cannot be read.
  if (!symbol || !order.new_name) {
    for (Diagnostic& fault : names.faults()) {
      fault.severity = Severity::warning;
      fault.hint = "so what is found may not be all";
      found.diagnostics.add(std::move(fault));
    }
  }
  if (!symbol) return std::unexpected(symbol.error());
  found.kind = noun_of(**symbol);
  found.name = names.full_name_of(**symbol);
  if (order.new_name) return plan_rename(names, **symbol, *order.new_name);
  return Renaming{.references = names.references_to(**symbol),
                  .warnings = names.doubts_about(**symbol)};
}

Outcome<void> carry_out(const Order& order, std::span<const Library> libraries, Findings& found) {
  return locate(order.path)
      .and_then([&](const Target& target) { return view_of(target, libraries); })
      .and_then([&](ProjectView view) {
        ProjectNames names(std::move(view));
        return plan_for(order, names, found).and_then([&](Renaming plan) -> Outcome<void> {
          if (order.new_name && !order.is_dry_run) {
            // What is left is short, and must not be cut off half-way.
            for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
            if (auto done = authoring::carry_out(plan.revision, names.view.target); !done)
              return done;
          }
          found.plan = std::move(plan);
          return {};
        });
      });
}

Json report_of(const Findings& found, bool is_rename) {
  Json report = object_of({{"format", Json::string("references/1")},
                           {"kind", Json::string(found.kind)},
                           {"name", Json::string(found.name)}});
  const auto add_list = [&](const char* key, const auto& items, const auto& to_json) {
    Json list = Json::array();
    for (const auto& item : items) list.push(to_json(item));
    report.add(key, std::move(list));
  };
  add_list("references", found.plan.references, [](const Reference& one) {
    return object_of({{"file", Json::string(one.place.file)},
                      {"line", Json::integer(one.place.position.line)},
                      {"column", Json::integer(one.place.position.column)},
                      {"graph", Json::string(one.place.graph)},
                      {"node", Json::string(one.place.node)},
                      {"text", Json::string(one.text)},
                      {"definition", Json::boolean(one.is_definition)}});
  });
  if (is_rename) {
    add_list("changed", found.plan.revision.rewrites,
             [](const Rewrite& one) { return Json::string(one.file); });
    add_list("moved", found.plan.revision.moves, [](const Relocation& one) {
      return object_of({{"from", Json::string(one.from)}, {"to", Json::string(one.to)}});
    });
  }
  add_list("diagnostics", found.diagnostics.all(),
           [](const Diagnostic& one) { return json::to_json(one); });
  return report;
}

int obey(const Order& order, std::span<const Library> libraries) {
  Findings found;
  LargeThread([&] {
    if (const Outcome<void> done = carry_out(order, libraries, found); !done)
      found.diagnostics.error({order.path}, done.error().message, done.error().hint);
  }).join();
  for (const Diagnostic& warning : found.plan.warnings) found.diagnostics.add(warning);
  if (order.as_json) {
    terminal::print(json::write_expanded(report_of(found, order.new_name.has_value()), 2));
    return found.diagnostics.has_errors() ? play::project_error : play::success;
  }
  for (const auto& [place, text, is_definition] : found.plan.references) {
    terminal::print(as_one_line(
        fmt::format("{}: {}{}", to_text(place), is_definition ? "definition: " : "", text)));
  }
  const Revision& revision = found.plan.revision;
  for (const auto& [from, to] : revision.moves)
    terminal::print(as_one_line(fmt::format("{} -> {}", from, to)));
  std::fflush(stdout);
  if (order.new_name && !found.diagnostics.has_errors()) {
    terminal::log(as_one_line(fmt::format("{} the {} {}, which changes {} file{}",
                                          order.is_dry_run ? "would rename" : "renamed", found.kind,
                                          found.name, revision.rewrites.size(),
                                          revision.rewrites.size() == 1 ? "" : "s")));
  }
  return conclude(found.diagnostics);
}

}  // namespace

void add_refactor_commands(Subcommands& commands) {
  const auto order = std::make_shared<Order>();
  const auto add = [&](const char* name, const char* help) -> CLI::App& {
    CLI::App& command = commands.add(
        name, help, [order, libraries = commands.libraries] { return obey(*order, libraries); });
    add_path(command, order->path, "A project's folder, or any file in it")->required();
    command.add_option("NAME", order->name, "Such as Door, Door.speed or Door.open.force")
        ->required()
        ->type_name("");
    command.add_flag("--json", order->as_json, "Write all to standard output, as JSON");
    return command;
  };
  add("references", "List all that refers to a class, member, type or asset")
      .footer("Example: magnetar references . Door.open");
  CLI::App& rename = add("rename", "Rename one, and all that refers to it");
  rename
      .add_option_function<std::string>(
          "NEW", [order](const std::string& name) { order->new_name = name; },
          "The new name. For a file, a path moves it")
      ->required()
      ->type_name("");
  rename.add_flag("--dry-run", order->is_dry_run, "List what would change, and change nothing");
  rename.footer("Example: magnetar rename . Door.speed pace");
}

}  // namespace magnetar::cli
