#include "magnetar/game.hpp"

#include <utility>

#include "core/files.hpp"
#include "core/text_encoding.hpp"
#include "engine/saves/save_reader.hpp"
#include "engine/snapshot.hpp"
#include "game/game_parts.hpp"
#include "game/profile_file.hpp"
#include "json/write.hpp"

namespace magnetar {
namespace {

std::unexpected<std::string> error_in(const std::filesystem::path& file, std::string message,
                                      std::string hint = {}) {
  return std::unexpected(
      saves::as_message({Severity::error, {file.string()}, std::move(message), std::move(hint)}));
}

// A preview only keeps its subsystems up to date.
void advance(auto& parts, void (TickLoop::*step)()) {
  struct Restore {
    bool& flag;
    bool value;
    ~Restore() { flag = value; }
  };
  const Restore restore{parts.is_advancing, std::exchange(parts.is_advancing, true)};
  parts.has_started = true;
  if (parts.options.mode == RunMode::preview) return parts.loop->sync();
  (*parts.loop.*step)();
  parts.saved_games->serve_requests(step != &TickLoop::finish);
}

bool is_between_ticks(const auto& parts) {
  return !parts.is_advancing && !parts.saved_games->is_any_running();
}

std::expected<void, std::string> write_profile(auto& parts) {
  const std::filesystem::path& file = parts.options.profile_file;
  const std::optional<Profile> profile = parts.recording->finish();
  parts.recording.reset();
  if (!profile) return error_in(file, "another game was recording a profile");
  const game::ProfileReport report = game::report_profile(*profile, *parts.runtime);
  parts.options.log(report.summary);
  const auto written = write_atomically(file, report.json);
  return written ? written : error_in(file, "the file " + written.error());
}

}  // namespace

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

// While there is still a runtime to report to.
Game::~Game() {
  if (parts_->world == nullptr) return;
  parts_->world->subsystems.shut_down();
  parts_->world->behaviours = nullptr;
}

World& Game::world() { return *parts_->world; }
EngineContext& Game::context() { return parts_->context; }

void Game::start() {
  if (!parts_->is_from_save) advance(*parts_, &TickLoop::start);
}

void Game::tick() { advance(*parts_, &TickLoop::tick); }

void Game::finish() {
  advance(*parts_, &TickLoop::finish);
  parts_->world->subsystems.shut_down();
  parts_->runtime->faults.report_repeats();
  if (!parts_->recording) return;
  if (const auto written = write_profile(*parts_); !written) {
    parts_->options.log(written.error());
    parts_->has_lost_profile = true;
  }
}

std::expected<void, std::string> Game::save(const std::filesystem::path& file) {
  if (!is_between_ticks(*parts_)) {
    return error_in(file, "a game cannot be saved while it runs a tick or an event",
                    "save between ticks, or use the node save_game");
  }
  if (!parts_->has_started) return error_in(file, "the game has not started", "call start first");
  parts_->loop->sync();
  const auto saved = parts_->saved_games->save().and_then([&](const std::string& text) {
    return write_atomically(file, text).transform_error([](const std::string& phrase) {
      return "the file " + phrase;
    });
  });
  return saved ? saved : error_in(file, saved.error());
}

std::expected<void, std::string> Game::load_save(const std::filesystem::path& file) {
  if (!is_between_ticks(*parts_)) {
    return error_in(file, "a save cannot be loaded while the game runs a tick or an event",
                    "load between ticks, or use the node load_game");
  }
  const std::expected<std::string, std::string> text = read_bytes(file).and_then(decode_text);
  if (!text) return error_in(file, "the file " + text.error());
  return parts_->saved_games->load(*text, file.string()).transform([&] {
    parts_->has_started = parts_->is_from_save = true;
  });
}

std::string Game::snapshot() { return json::write_expanded(take_snapshot(*parts_->world), 2); }
double Game::delta_time() const { return parts_->world->delta_time(); }
double Game::time_scale() const { return parts_->world->time_scale; }

bool Game::is_busy() const {
  return parts_->loop->is_busy() || !parts_->world->save_desk.requests.empty();
}

bool Game::wants_to_quit() const { return parts_->world->is_quitting; }

bool Game::had_errors() const {
  return parts_->runtime->faults.has_errors() || parts_->has_lost_profile;
}

std::uint64_t Game::world_hash() const { return parts_->world->hash(); }

}  // namespace magnetar
