#include "host/session/live_content.hpp"

#include <algorithm>
#include <tuple>

#include "blueprint/runtime/handover.hpp"
#include "blueprint/vm/vm.hpp"
#include "host/note_graphs.hpp"
#include "host/session/scene_succession.hpp"

namespace magnetar::host {
namespace {

// Apart from the line, which any edit may move.
auto gist_of(const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  return std::tie(at.file, at.graph, at.node, at.pin, diagnostic.message);
}

}  // namespace

Catalogue* LiveContent::open(const GameOptions& options, Diagnostics& diagnostics) {
  if (setup_.plugins.has_failed()) return nullptr;
  documents_.read(setup_.index);
  current_ = std::make_unique<Generation>();
  current_->index = documents_.index();
  const compiler::Options compiling{options.optimise, !options.profile_file.empty()};
  current_->project = std::make_unique<Project>(setup_, options.libraries, compiling, diagnostics,
                                                &current_->index);
  return &project().catalogue;
}

std::optional<game::Content::Installed> LiveContent::install(runtime::Runtime& runtime,
                                                             const GameOptions& options,
                                                             Diagnostics& diagnostics) {
  Project& opened = project();
  opened.uses_placeholders = true;
  const Plan* start = open_for_running(opened);
  current_->bytecode =
      std::make_shared<const std::vector<vm::Bytecode>>(compile_to_bytecode(opened, &memory_));
  if (diagnostics.has_errors()) return std::nullopt;
  warnings_.assign_range(diagnostics.all());
  runtime::NotesByGraph notes = note_graphs(opened);
  if (const auto linked = link_bytecode(runtime, options); !linked) {
    diagnostics.error({folder().string()}, linked.error());
    return std::nullopt;
  }
  if (opened.media_missed() > 0) report_missing_media(opened, runtime.world, options);
  offer_plans(opened, runtime.world);
  runtime.world.origins.emplace();
  return Installed{start, std::move(notes), std::move(opened.subsystem_settings), &opened.media};
}

std::expected<void, std::string> LiveContent::link_bytecode(runtime::Runtime& runtime,
                                                            const GameOptions& options) {
  runtime.notes_calls = true;
  project().close();
  current_->find_ir = compile_on_demand(project());
  current_->vectorises = options.vectorise;
  return link(current_->bytecode, runtime, &vm::install).transform([&] {
    if (options.vectorise) vectorize::install(runtime, current_->find_ir, {});
  });
}

void LiveContent::replace_runtime(Game::Parts& game, Generation& old, Migration& migration) {
  GameWorld& world = *game.world;
  game.runtime->faults.report_repeats();
  world.migrate(migration);
  std::unique_ptr<runtime::Runtime> runtime = game.make_runtime();
  auto saved_games = std::make_unique<runtime::SavedGames>(*runtime, note_graphs(project()));
  // The code has been verified, so only a lack of address space is left to fail on.
  if (const auto linked = link_bytecode(*runtime, game.options); !linked)
    throw std::runtime_error(linked.error());
  runtime::Handover::run({*game.runtime, game.saved_games->points()},
                         {*runtime, saved_games->points()}, migration);
  world.behaviours = runtime.get();
  game.saved_games = std::move(saved_games);
  old.runtime = std::exchange(game.runtime, std::move(runtime));
  game.loop = std::make_unique<TickLoop>(world);
}

bool LiveContent::reload(AssetIndex files, Game::Parts& game, std::vector<Diagnostic>& found,
                         const std::function<void()>& let_go) {
  const ProfileScope scope("reload");
  Types& types = project().catalogue.types;
  GameWorld& world = *game.world;
  const Types::Taken& former = current_->types.emplace(types.take_project());
  auto next = std::make_unique<Generation>();
  next->index = std::move(files);
  next->project = std::make_unique<Project>(project(), next->index, next->diagnostics);
  Project& opened = *next->project;
  opened.uses_placeholders = true;

  const Succession succession{project(), opened};
  Migration migration(types, former.all, std::bind_front(&Succession::of_type, succession));
  SceneSuccession scenes(succession, world, migration);
  scenes.spare_reading();
  open_for_running(opened);
  next->bytecode =
      std::make_shared<const std::vector<vm::Bytecode>>(compile_to_bytecode(opened, &memory_));
  for (const Diagnostic& diagnostic : next->diagnostics.all()) {
    if (!std::ranges::contains(warnings_, gist_of(diagnostic), gist_of))
      found.push_back(diagnostic);
  }
  if (next->diagnostics.has_errors()) {
    next->types.emplace(types.take_project());
    next.reset();
    types.put_back(std::move(*current_->types));  // NOLINT(*-unchecked-optional-access): set above
    current_->types.reset();
    return false;
  }

  let_go();
  warnings_.assign_range(next->diagnostics.all());
  Generation& old = *replaced_.emplace_back(std::exchange(current_, std::move(next)));
  replace_runtime(game, old, migration);
  game.context.media.change([&](const MediaIndex*& media) { media = &opened.media; });
  world.prefabs.clear();
  world.scenes.clear();
  offer_plans(opened, world);
  scenes.apply(former.all);
  if (opened.media_missed() > old.project->media_missed())
    report_missing_media(opened, world, game.options);
  found.append_range(migration.take_notes());
  if (!first_types_)
    first_types_.emplace(std::move(*old.types));  // NOLINT(*-unchecked-optional-access)
  return true;
}

// The earlier graphs are not compiled, since the C++ that they used may be gone.
bool LiveContent::catch_up(AssetIndex former_files, GameWorld& world) {
  Types& types = project().catalogue.types;
  Types::Taken present = types.take_project();
  Generation old;
  old.index = std::move(former_files);
  old.project = std::make_unique<Project>(project(), old.index, old.diagnostics);
  old.project->uses_placeholders = true;
  open_for_running(*old.project);
  const Types::Taken& former = old.types.emplace(types.take_project());
  types.put_back(std::move(present));
  if (old.diagnostics.has_errors()) return false;

  const Succession succession{*old.project, project()};
  Migration migration(types, former.all, std::bind_front(&Succession::of_type, succession));
  SceneSuccession(succession, world, migration).apply(former.all);
  return true;
}

void LiveContent::free_replaced() {
  replaced_.remove_if(
      [](const std::unique_ptr<Generation>& old) { return !old->runtime->is_in_use(); });
}

}  // namespace magnetar::host
