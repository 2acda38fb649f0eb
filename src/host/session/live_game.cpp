#include "host/session/live_game.hpp"

#include "blueprint/vm/vm.hpp"
#include "game/profile_file.hpp"

namespace magnetar::host {

std::unique_ptr<LiveGame> LiveGame::load(const std::filesystem::path& path,
                                         const GameOptions& options, Documents& documents,
                                         Debugger& debugger, std::vector<Diagnostic>& found) {
  Outcome<Target> target = locate(path);
  if (!target) {
    found.push_back(
        {Severity::error, {path.string()}, target.error().message, target.error().hint});
    return nullptr;
  }
  std::unique_ptr<Game> loaded = Game::Parts::load(
      std::make_unique<LiveContent>(std::move(*target), options.config_folder, documents), options,
      &found);
  return loaded != nullptr ? std::make_unique<LiveGame>(std::move(loaded), debugger) : nullptr;
}

LiveGame::LiveGame(std::unique_ptr<Game> loaded, Debugger& debugger)
    : game(std::move(loaded)),
      parts(Game::Parts::of(*game)),
      content_(static_cast<LiveContent&>(*parts.content)),
      debugger_(debugger) {}

LiveGame::~LiveGame() { detach(); }

void LiveGame::attach() {
  tiers_ = std::make_unique<Tiers>(*parts.runtime);
  debugger_.attach({content_.generation(), *parts.runtime, parts.saved_games->points(), *tiers_});
  if (is_timing()) time_nodes();
  use_native(std::exchange(uses_native_, false));
}

void LiveGame::detach() {
  if (tiers_ == nullptr) return;
  debugger_.detach();
  if (native_) native_->detach();
  tiers_.reset();
}

bool LiveGame::reload(AssetIndex files, std::vector<Diagnostic>& found) {
  const std::size_t departures = parts.world->departures.size();
  const bool is_taken = content_.reload(std::move(files), parts, found, [&] {
    had_errors_ = had_errors();
    detach();
  });
  if (!is_taken) return false;
  attach();
  settle(departures);
  return true;
}

void LiveGame::catch_up(AssetIndex former_files) {
  const std::size_t departures = parts.world->departures.size();
  if (content_.catch_up(std::move(former_files), *parts.world)) return settle(departures);
  parts.log({Severity::warning,
             {content_.folder().string()},
             "the earlier scenes and variables do not fit the new C++, so changes to scenes, "
             "prefabs and defaults have not reached the world"});
}

void LiveGame::settle(std::size_t earlier_departures) {
  if (parts.world->departures.size() > earlier_departures)
    parts.loop->remove_departed(parts.has_started);
  parts.loop->sync();
}

void LiveGame::use_native(bool is_on) {
  if (std::exchange(uses_native_, is_on) == is_on) return;
  if (!native_)
    native_.emplace(content_.project(), [this](const Diagnostic& why) { parts.log(why); });
  if (is_on) return native_->attach(content_.generation(), *parts.runtime, *tiers_);
  native_->detach();
  tiers_->use_native({});
}

bool LiveGame::tend() {
  tiers_->end_tick();
  content_.free_replaced();
  return uses_native_ && native_ && native_->tend();
}

void LiveGame::time_nodes() {
  const Generation& generation = content_.generation();
  std::vector<vm::Bytecode> classes;
  for (const vm::Bytecode& plain : *generation.bytecode) {
    if (auto timed =
            compile_again(*generation.project, *plain.type, {parts.options.optimise, true}))
      classes.push_back(std::move(*timed));
  }
  parts.runtime->node_times.emplace();
  Tiers::Codes codes;
  for (std::size_t i = 0; auto& code : vm::link(classes, *parts.runtime).value_or({})) {
    const TypeInfo& type = *classes[i++].type;
    codes[&type] = generation.with_kernel(std::move(code), type, *parts.runtime);
  }
  tiers_->time(std::move(codes));
}

std::expected<void, std::string> LiveGame::start_profile() {
  if (parts.recording) return std::unexpected("a profile is being recorded already");
  parts.recording.emplace();
  time_nodes();
  return {};
}

std::expected<live::ProfileText, std::string> LiveGame::finish_profile() {
  if (!parts.recording || !is_timing()) return std::unexpected("no profile has been started");
  const std::optional<Profile> profile = parts.recording->finish();
  parts.recording.reset();
  game::ProfileReport report = game::report_profile(profile.value_or(Profile()), *parts.runtime);
  parts.runtime->node_times.reset();
  tiers_->time({});
  if (!profile) return std::unexpected("another game was recording a profile");
  return live::ProfileText{std::move(report.json), std::move(report.summary)};
}

}  // namespace magnetar::host
