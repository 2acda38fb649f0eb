#include "host/project_content.hpp"

#include <utility>

#include "blueprint/native/native.hpp"
#include "blueprint/vectorize/vectorize.hpp"
#include "blueprint/vm/vm.hpp"
#include "core/cpp_compiler.hpp"
#include "engine/saves/save_reader.hpp"
#include "game/game_parts.hpp"
#include "host/compile.hpp"
#include "host/note_graphs.hpp"

namespace magnetar {
namespace host {

// In a project every file counts. Beside a loose file, only those that it uses do.
const Plan* ProjectContent::open_for_running(Project& opened) {
  if (opened.target.has_settings) opened.open_files(true);
  return opened.start_plan();
}

void ProjectContent::offer_plans(const Project& opened, GameWorld& world) {
  for (const Project::Scene& scene : opened.scenes()) {
    auto& plans = scene.asset->kind == AssetKind::prefab ? world.prefabs : world.scenes;
    plans[asset_id(scene.asset->name)] = &scene.file.plan;
  }
  for (const auto& [name, plan] : opened.cpp_prefabs()) world.prefabs[asset_id(name)] = &plan;
}

// Only those who read a literal know its place, so the project is read again as `check` does.
void ProjectContent::report_missing_media(const Project& opened, GameWorld& world,
                                          const GameOptions& options) const {
  Diagnostics found;
  Project strict(setup_, options.libraries, {}, found, &opened.index);
  open_for_running(strict);
  compile_to_ir(strict);
  for (const Diagnostic& diagnostic : found.all()) {
    if (diagnostic.severity == Severity::error) world.report(diagnostic);
  }
}

namespace {

// For a game whose code stays as it was loaded.
class FixedContent final : public ProjectContent {
 public:
  using ProjectContent::ProjectContent;

  Project& project() override { return *project_; }

  Catalogue* open(const GameOptions& options, Diagnostics& diagnostics) override {
    if (setup_.plugins.has_failed()) return nullptr;
    const compiler::Options compiling{options.optimise, !options.profile_file.empty()};
    project_ = std::make_unique<Project>(setup_, options.libraries, compiling, diagnostics);
    return &project_->catalogue;
  }

  std::optional<Installed> install(runtime::Runtime& runtime, const GameOptions& options,
                                   Diagnostics& diagnostics) override {
    Project& opened = *project_;
    opened.uses_placeholders = true;
    const Plan* start = open_for_running(opened);
    if (!(options.backend == Backend::vm ? install_bytecode(runtime, diagnostics)
                                         : install_native(runtime, diagnostics))) {
      return std::nullopt;
    }
    if (opened.media_missed() > 0) report_missing_media(opened, runtime.world, options);
    offer_plans(opened, runtime.world);
    Installed installed{start, note_graphs(opened), std::move(opened.subsystem_settings),
                        &opened.media};
    opened.close();
    options.vectorise
        ? vectorize::install(runtime, compile_on_demand(opened), std::move(find_kernel_))
        : opened.drop_graphs();
    return installed;
  }

 private:
  template <class Class, class Install>
  bool link_or_report(const std::shared_ptr<const std::vector<Class>>& classes,
                      runtime::Runtime& runtime, Diagnostics& diagnostics,
                      const Install& install_in) const {
    const ProfileScope scope("link", "start-up");
    const std::expected<void, std::string> linked = link(classes, runtime, install_in);
    if (!linked) diagnostics.error({folder().string()}, linked.error(), "");
    return linked.has_value();
  }

  bool install_bytecode(runtime::Runtime& runtime, Diagnostics& diagnostics) {
    const auto classes =
        std::make_shared<const std::vector<vm::Bytecode>>(compile_to_bytecode(*project_));
    return !diagnostics.has_errors() && link_or_report(classes, runtime, diagnostics, &vm::install);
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
                        std::string(how_to_get_compiler) + "; --backend vm needs none");
      return false;
    }
    find_kernel_ = std::bind_front(native::find_kernel, *program);
    return link_or_report(classes, runtime, diagnostics,
                          [built = *program](std::span<const ir::Class> all, runtime::Runtime& in) {
                            native::install(built, all, in);
                            return std::expected<void, std::string>();
                          });
  }

  std::unique_ptr<Project> project_;
  kernels::FindCode find_kernel_;  // of a native build
};

}  // namespace
}  // namespace host

// A shipped game has another definition, in apps/shipped.
std::unique_ptr<Game> Game::load(const std::filesystem::path& path, GameOptions options) {
  game::use_standard_streams(options);
  Outcome<Target> target = locate(path);
  if (!target) {
    options.log(saves::as_message(
        {Severity::error, {path.string()}, target.error().message, target.error().hint}));
    return nullptr;
  }
  auto content = std::make_unique<host::FixedContent>(std::move(*target), options.config_folder);
  return Parts::load(std::move(content), std::move(options));
}

}  // namespace magnetar
