#include "fuzz/targets/memory_game.hpp"

#include <algorithm>
#include <set>

#include "blueprint/vm/vm.hpp"
#include "core/text_encoding.hpp"
#include "game/game_parts.hpp"
#include "host/compile.hpp"
#include "host/note_graphs.hpp"
#include "host/project_content.hpp"
#include "support/compiled.hpp"

namespace magnetar::testing::fuzz {
namespace {

// A project with no files, of which each input is another version, as in a reload.
struct EmptyProject {
  TemporaryFolder folder;
  Diagnostics diagnostics;
  host::Setup setup{{.root = folder.path(), .is_folder = true, .has_settings = true}};
  host::Project project{setup, harmless_libraries(), {}, diagnostics};
  Types::Taken types = project.catalogue.types.take_project();
};

AssetIndex index_of(const Bundle& files, const std::filesystem::path& root) {
  std::vector<AssetFile> assets;
  std::set<std::string> names;
  for (const File& file : files) {
    const std::string name = file.name.empty() ? "Main.bp.json" : file.name;
    const std::optional<AssetKind> kind = asset_kind_of(name);
    std::expected<std::string, std::string> text = decode_text(file.bytes);
    if (!kind || !text || decode_text(name) != name || !names.insert(name).second) continue;
    assets.push_back({*kind, "", name, root / name, std::make_shared<std::string>(*text)});
  }
  return {root, std::move(assets), {}};
}

class MemoryContent final : public host::ProjectContent {
 public:
  MemoryContent(EmptyProject& empty, const Bundle& files)
      : ProjectContent(empty.setup.target, {}), empty_(empty), index_(index_of(files, folder())) {}
  ~MemoryContent() override {
    const Types::Taken types = empty_.project.catalogue.types.take_project();
    project_.reset();
  }

  host::Project& project() override { return *project_; }

  std::vector<StartupTask> preparations(Diagnostics& /*diagnostics*/) override {
    return {{.name = "settings", .run = [] { return true; }, .is_on_this_thread = true}};
  }

  Catalogue* open(const GameOptions& options, Diagnostics& diagnostics) override {
    project_ = std::make_unique<host::Project>(empty_.project, index_, diagnostics);
    project_->environment.options.optimise = options.optimise;
    return &project_->catalogue;
  }

  std::optional<Installed> install(runtime::Runtime& runtime, const GameOptions& /*options*/,
                                   Diagnostics& diagnostics) override {
    const Plan* start = open_for_running(project());
    host::BytecodeMemory instead_of_disk{.catalogue_key = "any"};
    const auto classes = std::make_shared<const std::vector<vm::Bytecode>>(
        host::compile_to_bytecode(project(), &instead_of_disk));
    if (diagnostics.has_errors()) return std::nullopt;
    for (const vm::Bytecode& compiled : *classes) {
      const ir::Verdict verdict = vm::verify(compiled);
      promise(verdict.has_value(), "the compiler's bytecode is sound", verdict.error_or(""));
    }
    const auto linked = link(classes, runtime, &vm::install);
    promise(linked.has_value(), "what has compiled links", linked.error_or(""));
    offer_plans(project(), runtime.world);
    Installed installed{start, host::note_graphs(project()), empty_.project.subsystem_settings,
                        &project().media};
    project().close();
    const vectorize::FindClass find_class = host::compile_on_demand(project());
    // A game plans a kernel only for a crowd.
    for (const vm::Bytecode& compiled : *classes) vectorize::plan_class(*compiled.type, find_class);
    vectorize::install(runtime, find_class, {});
    return installed;
  }

 private:
  EmptyProject& empty_;
  AssetIndex index_;
  std::unique_ptr<host::Project> project_;
};

// The headers of the nodes that reach outside the game.
constexpr std::array<std::string_view, 4> harmful{"/io/", "/saves.hpp", "/clocks.hpp", "/ids.hpp"};

}  // namespace

const std::vector<Library>& harmless_libraries() {
  static const std::vector<Library> libraries = [] {
    std::vector<Library> all = every_library();
    for (const std::string_view part : harmful) {
      const auto is_in_it = [&](const auto& node) { return node.header.contains(part); };
      std::size_t dropped = 0;
      for (Library& library : all) dropped += std::erase_if(library.nodes, is_in_it);
      promise(dropped > 0, "the harmful nodes are where they were", part);
    }
    return all;
  }();
  return libraries;
}

void promise_that_a_save_loads(Game& game) {
  runtime::SavedGames& saved_games = *Game::Parts::of(game).saved_games;
  Game::Parts::of(game).loop->sync();
  const std::expected<std::string, std::string> text = saved_games.save();
  if (!text) return;
  const std::expected<void, std::string> loaded = saved_games.load(*text, "again");
  promise(loaded.has_value(), "a game's own save loads", loaded.error_or("") + '\n' + *text);
}

std::expected<std::string, std::string> play(const Bundle& files, bool optimise) {
  constexpr int ticks = 4;
  static EmptyProject empty;
  std::string said;
  const auto say = [&](std::string_view line) { said.append(line) += '\n'; };
  std::vector<Diagnostic> found;
  const std::unique_ptr<Game> game =
      Game::Parts::load(std::make_unique<MemoryContent>(empty, files),
                        {.step_budget = step_budget,
                         .optimise = optimise,
                         .workers = 0,
                         .save_folder = empty.folder.path(),
                         .print = say,
                         .log = say},
                        &found);
  for (const Diagnostic& diagnostic : found) {
    promise(!diagnostic.message.starts_with("the start-up task"), "loading throws nothing",
            diagnostic.message);
    promise(!diagnostic.location.file.empty(), "a diagnostic says where", diagnostic.message);
  }
  if (game == nullptr) {
    const auto error = std::ranges::find(found, Severity::error, &Diagnostic::severity);
    promise(error != found.end(), "a project that is refused has an error");
    return std::unexpected(to_text(*error));
  }
  game->start();
  for (int tick = 0; tick < ticks; ++tick) game->tick();
  promise_that_a_save_loads(*game);
  game->tick();
  game->finish();
  return said;
}

}  // namespace magnetar::testing::fuzz
