#include "magnetar/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "apps/cli/commands.hpp"
#include "apps/cli/subcommands.hpp"
#include "apps/cli/watch_flags.hpp"
#include "apps/play/flags.hpp"
#include "core/suggest.hpp"
#include "core/terminal.hpp"
#include "watch/watch.hpp"

namespace magnetar {
namespace {

using cli::add_destination;
using cli::add_path;
using cli::Request;

template <class T>
CLI::Option* add_choice(CLI::App& command, const std::string& name, T& value,
                        const std::map<std::string, T>& choices, const std::string& help) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& [choice, meaning] : choices) names.push_back(choice);
  return command
      .add_option_function<std::string>(
          name, [&value, choices](const std::string& chosen) { value = choices.at(chosen); }, help)
      ->check(CLI::IsMember(names))
      ->type_name("");
}

void add_no_optimise(CLI::App& command, Request& request) {
  command.add_flag_callback(
      "--no-optimise", [&] { request.game.optimise = false; },
      "Compile each node as it is drawn. The results are the same.");
}

void describe_new(CLI::App& command, Request& request) {
  using host::Template;
  add_destination(command, "FOLDER", request.path, "Where to make it. No file in it is overwritten")
      ->type_name("");
  add_choice(command, "--template", request.kind,
             {{"blank", Template::blank}, {"graphs", Template::graphs}, {"cpp", Template::cpp}},
             "A bare scene, one with a blueprint, or that with C++ too. The default is graphs");
}

void describe_run(CLI::App& command, Request& request) {
  add_path(command, request.path,
           "A project's folder, a scene, or a blueprint to put on one entity")
      ->required();
  add_choice(command, "--backend", request.game.backend,
             {{"vm", Backend::vm}, {"native", Backend::native}},
             "Run as bytecode, or as generated C++. The default is vm, and native with --watch");
  play::add_flags(command, request, true);
  add_no_optimise(command, request);
  command
      .add_option("--profile", request.game.profile_file,
                  "Write a Chrome trace, with the time of each class and node")
      ->type_name("FILE");
  cli::add_watch_flags(command, request);
  command.footer(
      "Whatever follows -- is the game's own arguments.\n"
      "Example: magnetar run Main.scene.json --headless --ticks 600");
}

void describe_build(CLI::App& command, Request& request) {
  add_path(command, request.path, "A project's folder, or a scene or blueprint to start with")
      ->required();
  add_destination(command, "--out", request.out_folder,
                  "The game's folder: a new or empty one, or one that a build has made")
      ->type_name("FOLDER");
  command.add_flag("--server", request.is_for_server,
                   "Leave out the window, the renderer and sound output");
  // For the editor, so they are left out of the help.
  command.add_flag("--report", request.reports)->group("");
  command.add_flag_callback("--untrusted", [&] { request.service.is_trusted = false; })->group("");
  command.footer("Example: magnetar build . --out shipped");
}

void describe_check(CLI::App& command, Request& request) {
  using host::Listing;
  add_path(command, request.path, "A folder or file. What it uses is checked too")->required();
  CLI::Option* json = command.add_flag("--json", request.as_json,
                                       "Write the diagnostics to standard output, as JSON");
  CLI::Option* emit = add_choice(command, "--emit", request.listing,
                                 {{"ir", Listing::ir},
                                  {"bytecode", Listing::bytecode},
                                  {"cpp", Listing::cpp},
                                  {"kernel", Listing::kernel}},
                                 "Print what the graphs compile to")
                          ->excludes(json);
  command
      .add_flag_callback(
          "--explain", [&] { request.listing = Listing::explanation; },
          "Say of each class whether its on_tick is vectorised, and what prevents it")
      ->excludes(json, emit);
  add_no_optimise(command, request);
  command.footer("Example: magnetar check Door.bp.json --emit cpp");
}

void describe_test(CLI::App& command, Request& request) {
  add_path(command, request.path, "A project, or a folder or blueprint within one")->required();
  add_choice(command, "--backend", request.tests.backends,
             {{"vm", {Backend::vm}}, {"native", {Backend::native}}}, "Run on that back end alone");
  command
      .add_option("--filter", request.tests.filter,
                  "Run only the tests whose Class.Event holds this")
      ->type_name("TEXT");
  command.add_option("--ticks", request.tests.most_ticks, "How long a test may wait")
      ->transform(play::count())
      ->type_name("N")
      ->capture_default_str();
  play::add_step_budget(command, request.game);
  command.footer(
      "A test is a custom event with \"test\": true.\nExample: magnetar test . --filter Door");
}

int parse_and_run(int argc, const char* const* argv, Request& request) {
  CLI::App app("Makes, edits, runs and ships games of blueprints.", "magnetar");
  app.set_version_flag("--version", "magnetar " MAGNETAR_VERSION);
  app.require_subcommand(1);
  app.footer("Exit status: 0; 1 after any error in the project; 2 for a wrong call.");
  cli::Subcommands commands{app, request.game.libraries};
  int& status = commands.status;
  const auto add = [&](const char* name, const char* help,
                       int (*command)(const Request&)) -> CLI::App& {
    return commands.add(name, help, [&, command] { return command(request); });
  };

  describe_new(add("new", "Make a project that runs at once", cli::create), request);
  add_path(add("edit", "Open a project in the editor", cli::edit), request.path,
           "A project, a file in one or a magnetar:// link. By default this folder's, or else the "
           "launcher",
           true);
  describe_run(add("run", "Run a project, a scene or a blueprint", cli::run), request);
  describe_build(add("build", "Make a game that runs without the engine", cli::build), request);
  describe_check(add("check", "Report every error, and run nothing", cli::check), request);
  describe_test(add("test", "Run a project's test graphs on both back ends", cli::test), request);
  CLI::App& format = add("fmt", "Rewrite files in canonical form, keeping comments", cli::format);
  add_path(format, request.path, "A folder, or any asset")->required();
  format.add_flag("--check", request.only_checks,
                  "Change nothing, and fail if a file would change");
  CLI::App& nodes = add("nodes", "List the nodes that graphs can use", cli::list_nodes);
  add_path(nodes, request.path, "A project, to list the nodes of its blueprints too");
  CLI::Option* json =
      nodes.add_flag("--json", request.as_json, "Write the whole catalogue as JSON");
  nodes.add_flag("--markdown", request.as_markdown, "Write a reference page")->excludes(json);
  cli::add_review_commands(commands);
  cli::add_render_command(commands);
  cli::add_refactor_commands(commands);
  cli::add_schema_command(commands);
  cli::add_import_command(commands);
  add("desktop", "Put the editor on the desktop's menu, and have it open magnetar:// links",
      cli::tie_to_desktop)
      .add_flag("--remove", request.removes, "Take it off again");
  cli::add_completion_command(commands);

  // With no group it is left out of the help. It takes the very words that `run` was given.
  CLI::App& serve = *app.add_subcommand("serve", "Run a game for a controlling program");
  describe_run(*serve.group("")->callback([&] { status = cli::serve(request); }), request);
  serve.add_flag(watch::frames_flag, request.service.sends_frames,
                 "Publish a frame after each tick");
  CLI::App& analyse = *app.add_subcommand("analyse", "Compile for the editor, as the user edits");
  add_path(*analyse.group("")->callback([&] { status = cli::analyse(request); }), request.path, "")
      ->required();
  for (CLI::App* child : {&serve, &analyse}) {
    child->add_flag_callback(
        "--untrusted", [&] { request.service.is_trusted = false; },
        "Leave out the project's C++ and plugins, and grant it no permissions");
  }

  const std::string_view name = argc > 1 ? argv[1] : "-";
  if (name == "complete" && argc > 2) {
    cli::complete(app, {argv + 3, argv + argc});
    return play::success;
  }
  if (!name.starts_with('-') && name != "serve" && name != "analyse" &&
      !std::ranges::contains(commands.names, name)) {
    terminal::log(
        fmt::format("magnetar: error: unknown command '{}'\n  hint: {}\n", argv[1],
                    suggest(argv[1], commands.names, "`magnetar --help` lists the commands")));
    return play::wrong_call;
  }
  if (name == "run") request.child.command = cli::command_to_serve(argc, argv);
  if (name == "run" || name == "serve") argc = play::take_arguments(argc, argv, request.game);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? play::success : play::wrong_call;
  }
  return status;
}

}  // namespace

int run_command_line(int argc, const char* const* argv, std::vector<Library> libraries) {
  Request request;
  request.game.libraries = std::move(libraries);
  return play::flush_output(parse_and_run(argc, argv, request));
}

}  // namespace magnetar
