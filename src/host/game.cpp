#include "magnetar/game.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "blueprint/native/native.hpp"
#include "blueprint/runtime/runtime.hpp"
#include "blueprint/runtime/saves/saved_games.hpp"
#include "blueprint/vm/vm.hpp"
#include "core/files.hpp"
#include "engine/saves/save_reader.hpp"
#include "engine/tick_loop.hpp"
#include "host/compile.hpp"
#include "host/note_graphs.hpp"
#include "host/save_folder.hpp"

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

void log_diagnostic(const GameOptions& options, const Diagnostic& diagnostic) {
  options.log(saves::as_message(diagnostic));
}

std::unexpected<std::string> error_in(const std::filesystem::path& file, std::string message,
                                      std::string hint = {}) {
  return std::unexpected(
      saves::as_message({Severity::error, {file.string()}, std::move(message), std::move(hint)}));
}

}  // namespace

struct Game::Parts {
  Parts(host::Target target, GameOptions game_options)
      : options(std::move(game_options)),
        project(std::move(target), options.libraries, {options.optimise}, diagnostics),
        world(project.catalogue),
        runtime(world, options.step_budget,
                [this](const Diagnostic& found) { log_diagnostic(options, found); }) {
    world.behaviours = &runtime;
    world.output = options.print;
    world.log_output = options.log;
    world.tick_rate = project.settings.tick_rate;
    world.seed = project.settings.seed;
    world.permissions = project.settings.permissions;
    world.permissions.project_folder = project.target.root;
    world.permissions.save_folder =
        options.save_folder.empty() ? host::default_save_folder(project.target, project.settings)
                                    : std::filesystem::absolute(options.save_folder);
    world.permissions.arguments = options.arguments;
    world.save_desk.find_asset = [this](std::string_view kind, std::string_view name) {
      return project.environment.literals.asset(kind, name).value_or(asset_id(name));
    };
    runtime.traces_events = options.trace_events;
  }

  // The compiled classes are kept only if a worker thread may need to link them too.
  template <class Class, class Install>
  void install(const std::shared_ptr<const std::vector<Class>>& classes,
               const Install& install_in) {
    if (const std::expected<void, std::string> installed = install_in(runtime); !installed) {
      return diagnostics.error({project.target.root.string()}, installed.error(), "");
    }
    std::vector<const TypeInfo*> types;
    for (const Class& compiled : *classes) {
      types.push_back(compiled.type);
      if (!std::ranges::contains(compiled.symbols.requests, Service::background, &Request::service))
        continue;
      runtime.install_again = [classes, install_in](runtime::Runtime& other) {
        if (const auto installed = install_in(other); !installed)
          throw std::runtime_error(installed.error());
      };
    }
    loop.emplace(world, types, world.delta_time());
  }

  void install_bytecode() {
    const auto classes =
        std::make_shared<const std::vector<vm::Bytecode>>(host::compile_to_bytecode(project));
    if (diagnostics.has_errors()) return;
    install(classes, [all = classes.get()](runtime::Runtime& in) { return vm::install(*all, in); });
  }

  void install_native() {
    const auto classes =
        std::make_shared<const std::vector<ir::Class>>(host::compile_to_ir(project));
    if (diagnostics.has_errors()) return;
    const auto program =
        native::build(*classes, project.catalogue, project.target.cache_folder() / "native");
    if (!program) {
      return diagnostics.error({project.target.root.string()}, program.error(),
                               "MAGNETAR_CXX chooses the compiler; --backend vm needs none");
    }
    install(classes, [all = classes.get(), built = *program](runtime::Runtime& in) {
      native::install(built, *all, in);
      return std::expected<void, std::string>();
    });
  }

  // In a project every file counts. Beside a loose file, only those that it uses do.
  void load() {
    if (project.target.has_settings) project.open_files(true);
    const Plan* start = project.start_plan();
    options.backend == Backend::vm ? install_bytecode() : install_native();
    if (!loop) return;
    for (const host::Project::Scene& scene : project.scenes()) {
      if (scene.asset->kind == AssetKind::prefab)
        world.prefabs[asset_id(scene.asset->name)] = &scene.file.plan;
    }
    world.load_scene(*start);
    saved_games.emplace(runtime, host::note_graphs(project));
    project.close();
  }

  void advance(void (TickLoop::*step)()) {
    struct Restore {
      bool& flag;
      bool value;
      ~Restore() { flag = value; }
    };
    const Restore restore{is_advancing, std::exchange(is_advancing, true)};
    has_started = true;
    (*loop.*step)();
    saved_games->serve_requests(step != &TickLoop::finish);
  }

  [[nodiscard]] bool is_between_ticks() const {
    return !is_advancing && !saved_games->is_any_running();
  }

  GameOptions options;
  Diagnostics diagnostics;
  host::Project project;
  GameWorld world;
  runtime::Runtime runtime;
  std::optional<TickLoop> loop;
  std::optional<runtime::SavedGames> saved_games;
  bool is_advancing = false;
  bool has_started = false;
  bool is_from_save = false;
};

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Game::~Game() = default;

std::unique_ptr<Game> Game::load(const std::filesystem::path& path, GameOptions options) {
  use_standard_streams(options);
  Outcome<host::Target> target = host::locate(path);
  if (!target) {
    log_diagnostic(options,
                   {Severity::error, {path.string()}, target.error().message, target.error().hint});
    return nullptr;
  }
  auto parts = std::make_unique<Parts>(std::move(*target), std::move(options));
  parts->load();
  for (const Diagnostic& diagnostic : parts->diagnostics.all())
    log_diagnostic(parts->options, diagnostic);
  return parts->loop ? std::unique_ptr<Game>(new Game(std::move(parts))) : nullptr;
}

World& Game::world() { return parts_->world; }

void Game::start() {
  if (!parts_->is_from_save) parts_->advance(&TickLoop::start);
}

void Game::tick() { parts_->advance(&TickLoop::tick); }

void Game::finish() {
  parts_->advance(&TickLoop::finish);
  parts_->runtime.faults.report_repeats();
}

std::expected<void, std::string> Game::save(const std::filesystem::path& file) {
  if (!parts_->is_between_ticks()) {
    return error_in(file, "a game cannot be saved while it runs a tick or an event",
                    "save between ticks, or use the node save_game");
  }
  if (!parts_->has_started) return error_in(file, "the game has not started", "call start first");
  const auto saved = parts_->saved_games->save().and_then([&](const std::string& text) {
    return write_atomically(file, text).transform_error([](const std::string& phrase) {
      return "the file " + phrase;
    });
  });
  return saved ? saved : error_in(file, saved.error());
}

std::expected<void, std::string> Game::load_save(const std::filesystem::path& file) {
  if (!parts_->is_between_ticks()) {
    return error_in(file, "a save cannot be loaded while the game runs a tick or an event",
                    "load between ticks, or use the node load_game");
  }
  const std::expected<std::string, std::string> text = read_text(file);
  if (!text) return error_in(file, "the file " + text.error());
  return parts_->saved_games->load(*text, file.string()).transform([&] {
    parts_->has_started = parts_->is_from_save = true;
  });
}

double Game::delta_time() const { return 1 / parts_->project.settings.tick_rate; }

bool Game::is_busy() const {
  return parts_->loop->is_busy() || !parts_->world.save_desk.requests.empty();
}

bool Game::wants_to_quit() const { return parts_->world.is_quitting; }
bool Game::had_errors() const { return parts_->runtime.faults.has_errors(); }
std::uint64_t Game::world_hash() const { return parts_->world.hash(); }

}  // namespace magnetar
