// A game that is loaded from a project, whose graphs are compiled as it starts.

#include <stdexcept>
#include <utility>

#include "blueprint/native/native.hpp"
#include "blueprint/vectorize/vectorize.hpp"
#include "blueprint/vm/vm.hpp"
#include "engine/saves/save_reader.hpp"
#include "game/game_parts.hpp"
#include "host/compile.hpp"
#include "host/note_graphs.hpp"
#include "host/rules.hpp"

namespace magnetar {
namespace host {
namespace {

class ProjectContent final : public game::Content {
 public:
  ProjectContent(Target target, std::filesystem::path config_folder)
      : setup_{std::move(target), std::move(config_folder)} {}

  [[nodiscard]] const std::filesystem::path& folder() const override { return setup_.target.root; }
  std::vector<StartupTask> preparations(Diagnostics& diagnostics) override {
    return setup_tasks(setup_, diagnostics);
  }
  [[nodiscard]] std::optional<std::size_t> workers() const override {
    return setup_.settings.workers;
  }
  [[nodiscard]] game::Rules rules() const override {
    return rules_of(setup_.target, setup_.settings);
  }
  AssetId find_asset(std::string_view kind, std::string_view name) override {
    return project_->environment.literals.asset(kind, name).value_or(asset_id(name));
  }

  Catalogue* open(const GameOptions& options, Diagnostics& diagnostics) override {
    if (setup_.plugins.has_failed()) return nullptr;
    const compiler::Options compiling{options.optimise, !options.profile_file.empty()};
    return &project_.emplace(setup_, options.libraries, compiling, diagnostics).catalogue;
  }

  // In a project every file counts. Beside a loose file, only those that it uses do.
  std::optional<Installed> install(runtime::Runtime& runtime, const GameOptions& options,
                                   Diagnostics& diagnostics) override {
    Project& project = *project_;
    project.uses_placeholders = true;
    if (setup_.target.has_settings) project.open_files(true);
    const Plan* start = project.start_plan();
    if (!(options.backend == Backend::vm ? install_bytecode(runtime, diagnostics)
                                         : install_native(runtime, diagnostics))) {
      return std::nullopt;
    }
    GameWorld& world = runtime.world;
    if (project.media_missed() > 0) report_missing_media(world, options);
    for (const Project::Scene& scene : project.scenes()) {
      auto& plans = scene.asset->kind == AssetKind::prefab ? world.prefabs : world.scenes;
      plans[asset_id(scene.asset->name)] = &scene.file.plan;
    }
    for (const auto& [name, plan] : project.cpp_prefabs()) world.prefabs[asset_id(name)] = &plan;
    Installed installed{start, note_graphs(project), std::move(project.subsystem_settings),
                        &project.media};
    project.close();
    options.vectorise
        ? vectorize::install(runtime, compile_on_demand(project), std::move(find_kernel_))
        : project.drop_graphs();
    return installed;
  }

 private:
  // Only those who read a literal know its place, so the project is read again as `check` does.
  void report_missing_media(GameWorld& world, const GameOptions& options) const {
    Diagnostics found;
    Project strict(setup_, options.libraries, {}, found);
    if (setup_.target.has_settings) strict.open_files(true);
    strict.start_plan();
    compile_to_ir(strict);
    for (const Diagnostic& diagnostic : found.all()) {
      if (diagnostic.severity == Severity::error) world.report(diagnostic);
    }
  }

  // The compiled classes are kept only if a worker thread may need to link them too.
  template <class Class, class Install>
  bool link(const std::shared_ptr<const std::vector<Class>>& classes, runtime::Runtime& runtime,
            Diagnostics& diagnostics, const Install& install_in) const {
    const ProfileScope scope("link", "start-up");
    if (const std::expected<void, std::string> installed = install_in(runtime); !installed) {
      diagnostics.error({folder().string()}, installed.error(), "");
      return false;
    }
    for (const Class& compiled : *classes) {
      if (!game::works_in_background(compiled.symbols.requests)) continue;
      runtime.install_again = [classes, install_in](runtime::Runtime& other) {
        if (const auto installed = install_in(other); !installed)
          throw std::runtime_error(installed.error());
      };
    }
    return true;
  }

  bool install_bytecode(runtime::Runtime& runtime, Diagnostics& diagnostics) {
    const auto classes =
        std::make_shared<const std::vector<vm::Bytecode>>(compile_to_bytecode(*project_));
    return !diagnostics.has_errors() &&
           link(classes, runtime, diagnostics,
                [all = classes.get()](runtime::Runtime& in) { return vm::install(*all, in); });
  }

  bool install_native(runtime::Runtime& runtime, Diagnostics& diagnostics) {
    const auto classes = std::make_shared<const std::vector<ir::Class>>(compile_to_ir(*project_));
    if (diagnostics.has_errors()) return false;
    const ProfileScope scope("native library", "start-up");
    const auto program =
        native::build(*classes, vectorize::kernel_sources(*classes), project_->catalogue,
                      setup_.target.cache_folder() / "native", setup_.plugins.code());
    if (!program) {
      diagnostics.error({folder().string()}, program.error(),
                        "MAGNETAR_CXX chooses the compiler; --backend vm needs none");
      return false;
    }
    find_kernel_ = std::bind_front(native::find_kernel, *program);
    return link(classes, runtime, diagnostics,
                [all = classes.get(), built = *program](runtime::Runtime& in) {
                  native::install(built, *all, in);
                  return std::expected<void, std::string>();
                });
  }

  Setup setup_;
  std::optional<Project> project_;
  kernels::FindCode find_kernel_;  // of a native build
};

}  // namespace
}  // namespace host

// A shipped game has another definition, in apps/shipped.
std::unique_ptr<Game> Game::load(const std::filesystem::path& path, GameOptions options) {
  game::use_standard_streams(options);
  Outcome<host::Target> target = host::locate(path);
  if (!target) {
    options.log(saves::as_message(
        {Severity::error, {path.string()}, target.error().message, target.error().hint}));
    return nullptr;
  }
  auto content = std::make_unique<host::ProjectContent>(std::move(*target), options.config_folder);
  return Parts::load(std::move(content), std::move(options));
}

}  // namespace magnetar
