// From a path to a game that is ready to run.

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "blueprint/native/native.hpp"
#include "blueprint/vectorize/vectorize.hpp"
#include "blueprint/vm/vm.hpp"
#include "engine/saves/save_reader.hpp"
#include "engine/scene_change.hpp"
#include "host/compile.hpp"
#include "host/game_parts.hpp"
#include "host/note_graphs.hpp"
#include "host/user_folders.hpp"

namespace magnetar {
namespace {

void write_line(std::FILE* stream, std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stream);
  std::fputc('\n', stream);
}

void use_standard_streams(GameOptions& options) {
  if (!options.print) options.print = [](std::string_view line) { write_line(stdout, line); };
  if (options.log) return;
  options.log = [](std::string_view line) {
    std::fflush(stdout);  // so that the two streams read in order
    write_line(stderr, line);
  };
}

}  // namespace

std::unique_ptr<Game> Game::load(const std::filesystem::path& path, GameOptions options) {
  use_standard_streams(options);
  Outcome<host::Target> target = host::locate(path);
  if (!target) {
    options.log(saves::as_message(
        {Severity::error, {path.string()}, target.error().message, target.error().hint}));
    return nullptr;
  }
  std::unique_ptr<Game> game(
      new Game(std::make_unique<Parts>(std::move(*target), std::move(options))));
  Parts& parts = *game->parts_;
  const bool can_run = parts.start_up();
  for (const Diagnostic& diagnostic : parts.diagnostics.all()) parts.log(diagnostic);
  return can_run ? std::move(game) : nullptr;
}

Game::Parts::Parts(host::Target target, GameOptions game_options)
    : options(std::move(game_options)), setup{std::move(target), options.config_folder} {
  if (!options.profile_file.empty()) recording.emplace();
}

void Game::Parts::log(const Diagnostic& diagnostic) const {
  options.log(saves::as_message(diagnostic));
}

bool Game::Parts::start_up() {
  std::vector<StartupTask> tasks = host::setup_tasks(setup, diagnostics);
  const auto add = [&](const char* name, std::vector<std::string> needs, bool is_here, auto step) {
    tasks.push_back({name, std::move(needs), std::move(step), false, is_here});
  };
  add("logging", {}, false, [this] {
    open_log();
    return true;
  });
  add("workers", {"settings"}, false, [this] {
    const auto count = options.workers.or_else([&] { return setup.settings.workers; });
    workers =
        std::make_unique<Workers>(std::min(count.value_or(Workers::usual_count()), Workers::most));
    return true;
  });
  add("project", {"logging", "plugins", "asset index"}, true, [this] { return load_project(); });
  add("context", {"project", "workers"}, true, [this] {
    fill_context();
    return true;
  });
  add("subsystems", {"context"}, true,
      [this] { return world->subsystems.start(context, diagnostics); });
  return run_startup(tasks, setup.target.root.string(), diagnostics);
}

// Subsystems may log from any thread, and the sink gets one line at a time.
void Game::Parts::open_log() {
  options.log = [this, sink = std::move(options.log)](std::string_view line) {
    const std::scoped_lock lock(log_mutex);
    sink(line);
  };
}

void Game::Parts::make_world() {
  const host::Settings& settings = setup.settings;
  world = std::make_unique<GameWorld>(project->catalogue);
  runtime = std::make_unique<runtime::Runtime>(*world, options.step_budget,
                                               [this](const Diagnostic& found) { log(found); });
  runtime->traces_events = options.trace_events;
  if (recording) runtime->node_times.emplace();
  world->behaviours = runtime.get();
  world->output = options.print;
  world->log_output = options.log;
  world->tick_rate = settings.tick_rate;
  world->seed = settings.seed;
  world->permissions = settings.permissions;
  world->permissions.project_folder = setup.target.root;
  world->permissions.save_folder = options.save_folder.empty()
                                       ? host::default_save_folder(setup.target, settings)
                                       : std::filesystem::absolute(options.save_folder);
  world->permissions.arguments = options.arguments;
  world->save_desk.find_asset = [this](std::string_view kind, std::string_view name) {
    return project->environment.literals.asset(kind, name).value_or(asset_id(name));
  };
}

// In a project every file counts. Beside a loose file, only those that it uses do.
bool Game::Parts::load_project() {
  if (setup.plugins.has_failed()) return false;
  project = std::make_unique<host::Project>(
      setup, options.libraries, compiler::Options{options.optimise, recording.has_value()},
      diagnostics);
  make_world();
  if (setup.target.has_settings) project->open_files(true);
  const Plan* start = project->start_plan();
  if (!(options.backend == Backend::vm ? install_bytecode() : install_native())) return false;

  for (const host::Project::Scene& scene : project->scenes()) {
    auto& plans = scene.asset->kind == AssetKind::prefab ? world->prefabs : world->scenes;
    plans[asset_id(scene.asset->name)] = &scene.file.plan;
  }
  for (const auto& [name, plan] : project->cpp_prefabs()) world->prefabs[asset_id(name)] = &plan;
  loop = std::make_unique<TickLoop>(*world);
  enter_scene(*world, *start);
  saved_games = std::make_unique<runtime::SavedGames>(*runtime, host::note_graphs(*project));
  project->close();
  options.vectorise
      ? vectorize::install(*runtime, host::compile_on_demand(*project), std::move(find_kernel_))
      : project->drop_graphs();
  return true;
}

void Game::Parts::fill_context() {
  const host::Settings& settings = setup.settings;
  const std::string name =
      settings.name.empty() ? setup.target.root.filename().string() : settings.name;
  context.project_info = {setup.target.root,     name,
                          settings.version,      settings.window,
                          settings.screen_width, settings.screen_height};
  if (settings.window.title.empty()) context.project_info.window.title = name;
  context.launch_info = {options.mode, options.arguments, options.subsystem_options};
  for (const TypeInfo& type : project->catalogue.types.all()) context.all_types.push_back(&type);
  context.subsystem_settings = std::move(project->subsystem_settings);
  context.media = &project->media;
  context.workers = workers.get();
  world->batch_threads = workers->count() + 1;
  context.log_output = options.log;
}

// The compiled classes are kept only if a worker thread may need to link them too.
template <class Class, class Install>
bool Game::Parts::install(const std::shared_ptr<const std::vector<Class>>& classes,
                          const Install& install_in) {
  const ProfileScope scope("link", "start-up");
  if (const std::expected<void, std::string> installed = install_in(*runtime); !installed) {
    diagnostics.error({setup.target.root.string()}, installed.error(), "");
    return false;
  }
  for (const Class& compiled : *classes) {
    if (!std::ranges::contains(compiled.symbols.requests, Service::background, &Request::service))
      continue;
    runtime->install_again = [classes, install_in](runtime::Runtime& other) {
      if (const auto installed = install_in(other); !installed)
        throw std::runtime_error(installed.error());
    };
  }
  return true;
}

bool Game::Parts::install_bytecode() {
  const auto classes =
      std::make_shared<const std::vector<vm::Bytecode>>(host::compile_to_bytecode(*project));
  return !diagnostics.has_errors() && install(classes, [all = classes.get()](runtime::Runtime& in) {
    return vm::install(*all, in);
  });
}

bool Game::Parts::install_native() {
  const auto classes =
      std::make_shared<const std::vector<ir::Class>>(host::compile_to_ir(*project));
  if (diagnostics.has_errors()) return false;
  const ProfileScope scope("native library", "start-up");
  const auto program =
      native::build(*classes, vectorize::kernel_sources(*classes), project->catalogue,
                    setup.target.cache_folder() / "native", setup.plugins.code());
  if (!program) {
    diagnostics.error({setup.target.root.string()}, program.error(),
                      "MAGNETAR_CXX chooses the compiler; --backend vm needs none");
    return false;
  }
  find_kernel_ = std::bind_front(native::find_kernel, *program);
  return install(classes, [all = classes.get(), built = *program](runtime::Runtime& in) {
    native::install(built, *all, in);
    return std::expected<void, std::string>();
  });
}

}  // namespace magnetar
