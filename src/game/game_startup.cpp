// From its content to a game that is ready to run.

#include <algorithm>
#include <utility>

#include "core/terminal.hpp"
#include "engine/saves/save_reader.hpp"
#include "engine/scene_change.hpp"
#include "game/game_parts.hpp"

namespace magnetar {

void game::use_standard_streams(GameOptions& options) {
  if (!options.print) options.print = terminal::print_line;
  if (!options.log) options.log = terminal::log_line;
}

bool game::works_in_background(std::span<const Request> requests) {
  return std::ranges::contains(requests, Service::background, &Request::service);
}

std::unique_ptr<Game> Game::Parts::load(std::unique_ptr<game::Content> content, GameOptions options,
                                        std::vector<Diagnostic>* found) {
  std::unique_ptr<Game> game(new Game(std::make_unique<Parts>()));
  Parts& parts = *game->parts_;
  parts.options = std::move(options);
  parts.content = std::move(content);
  if (!parts.options.profile_file.empty()) parts.recording.emplace();
  const bool can_run = parts.start_up();
  for (const Diagnostic& diagnostic : parts.diagnostics.all())
    found != nullptr ? found->push_back(diagnostic) : parts.log(diagnostic);
  return can_run ? std::move(game) : nullptr;
}

void Game::Parts::log(const Diagnostic& diagnostic) const {
  if (!report) return options.log(saves::as_message(diagnostic));
  const std::scoped_lock lock(log_mutex);
  report(diagnostic);
}

bool Game::Parts::start_up() {
  std::vector<StartupTask> tasks = content->preparations(diagnostics);
  std::vector<std::string> prepared{"logging"};
  for (const StartupTask& task : tasks) prepared.push_back(task.name);
  const auto add = [&](const char* name, std::vector<std::string> needs, bool is_here, auto step) {
    tasks.push_back({name, std::move(needs), std::move(step), false, is_here});
  };
  add("logging", {}, false, [this] {
    open_log();
    return true;
  });
  add("workers", {"settings"}, false, [this] {
    const auto count = options.workers.or_else([&] { return content->workers(); });
    workers =
        std::make_unique<Workers>(std::min(count.value_or(Workers::usual_count()), Workers::most));
    return true;
  });
  add("project", std::move(prepared), true, [this] { return load_content(); });
  add("context", {"project", "workers"}, true, [this] {
    fill_context();
    return true;
  });
  add("subsystems", {"context"}, true,
      [this] { return world->subsystems.start(context, diagnostics); });
  return run_startup(tasks, content->folder().string(), diagnostics);
}

// Subsystems may log from any thread, and the sink gets one line at a time.
void Game::Parts::open_log() {
  options.log = [this, sink = std::move(options.log)](std::string_view line) {
    const std::scoped_lock lock(log_mutex);
    sink(line);
  };
}

std::unique_ptr<runtime::Runtime> Game::Parts::make_runtime() const {
  auto made = std::make_unique<runtime::Runtime>(*world, options.step_budget,
                                                 [this](const Diagnostic& found) { log(found); });
  made->traces_events = options.trace_events;
  if (recording) made->node_times.emplace();
  return made;
}

void Game::Parts::make_world(Catalogue& catalogue) {
  game::Rules rules = content->rules();
  world = std::make_unique<GameWorld>(catalogue);
  runtime = make_runtime();
  world->behaviours = runtime.get();
  world->output = options.print;
  world->log_output = options.log;
  world->tick_rate = rules.tick_rate;
  world->seed = rules.seed;
  world->permissions = std::move(rules.permissions);
  world->permissions.project_folder = rules.project.folder;
  if (!options.save_folder.empty())
    world->permissions.save_folder = std::filesystem::absolute(options.save_folder);
  world->permissions.arguments = options.arguments;
  world->save_desk.find_asset = std::bind_front(&game::Content::find_asset, content.get());
  context.project_info = std::move(rules.project);
  context.cache_folder = std::move(rules.cache_folder);
}

bool Game::Parts::load_content() {
  Catalogue* catalogue = content->open(options, diagnostics);
  if (catalogue == nullptr) return false;
  make_world(*catalogue);
  auto installed = content->install(*runtime, options, diagnostics);
  if (!installed) return false;
  loop = std::make_unique<TickLoop>(*world);
  enter_scene(*world, *installed->start);
  saved_games = std::make_unique<runtime::SavedGames>(*runtime, std::move(installed->notes));
  context.subsystem_settings = std::move(installed->subsystem_settings);
  context.media.change([&](const MediaIndex*& media) { media = installed->media; });
  return true;
}

void Game::Parts::fill_context() {
  context.launch_info = {options.mode, options.arguments, options.subsystem_options};
  for (const TypeInfo& type : world->catalogue.types.all()) context.all_types.push_back(&type);
  context.workers = workers.get();
  world->batch_threads = workers->count() + 1;
  context.log_output = options.log;
}

}  // namespace magnetar
