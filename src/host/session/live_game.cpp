#include "host/session/live_game.hpp"

#include <map>

#include "blueprint/vm/vm.hpp"
#include "game/profile_file.hpp"

namespace magnetar::host {

std::unique_ptr<LiveGame> LiveGame::load(const std::filesystem::path& path, bool is_trusted,
                                         const GameOptions& options, Documents& documents,
                                         Debugger& debugger, std::vector<Diagnostic>& found) {
  Outcome<Target> target = locate(path);
  if (!target) {
    found.push_back(
        {Severity::error, {path.string()}, target.error().message, target.error().hint});
    return nullptr;
  }
  target->is_trusted = is_trusted;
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
  if (is_profiling() || times_nodes_) install_timed_code();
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

void LiveGame::time_nodes(bool is_on) {
  if (std::exchange(times_nodes_, is_on) == is_on || parts.recording) return;
  is_on ? install_timed_code() : remove_timed_code();
}

std::optional<live::Times> LiveGame::take_times() {
  if (!times_nodes_ || ++timed_ticks_ * game->delta_time() < 0.5) return std::nullopt;
  const auto& tallies = parts.runtime->node_times->tallies();
  taken_tallies_.resize(tallies.size());
  std::map<live::NodeName, std::int64_t> by_node;
  for (std::uint32_t site = 0; site < tallies.size(); ++site) {
    const std::int64_t total = tallies[site].nanoseconds;
    const Location& at = parts.runtime->faults.site(site);
    if (const std::int64_t fresh = total - std::exchange(taken_tallies_[site], total); fresh > 0)
      by_node[{at.file, at.graph, at.node}] += fresh;
  }
  live::Times times;
  for (const auto& [at, nanoseconds] : by_node)
    times.nodes.push_back({at, static_cast<double>(nanoseconds) / 1e9 / timed_ticks_});
  timed_ticks_ = 0;
  return times;
}

void LiveGame::remove_timed_code() {
  parts.runtime->node_times.reset();
  tiers_->time({});
}

void LiveGame::install_timed_code() {
  timed_ticks_ = 0;
  taken_tallies_.clear();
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
  install_timed_code();
  return {};
}

std::expected<live::ProfileText, std::string> LiveGame::finish_profile() {
  if (!is_profiling()) return std::unexpected("no profile has been started");
  const std::optional<Profile> profile = parts.recording->finish();
  parts.recording.reset();
  game::ProfileReport report = game::report_profile(profile.value_or(Profile()), *parts.runtime);
  if (!times_nodes_) remove_timed_code();
  if (!profile) return std::unexpected("another game was recording a profile");
  return live::ProfileText{std::move(report.json), std::move(report.summary)};
}

}  // namespace magnetar::host
