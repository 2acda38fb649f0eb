#include "watch/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/terminal.hpp"
#include "playthrough/playthrough.hpp"
#include "watch/listed.hpp"

namespace magnetar::watch {
namespace {

std::string text_of(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_text(diagnostic);
  if (!text.empty()) text.pop_back();
  return text;
}

void log_any(const std::string& text) {
  if (!text.empty()) terminal::log_line(text);
}

bool is_failed_build(const Diagnostic& diagnostic) {
  return diagnostic.severity == Severity::error && diagnostic.location.file == sources_folder;
}

}  // namespace

// Any file at all counts as a medium, even a core dump, or the log that a failure is written to. If
// those had the game tried again, it would never end. Loading depends only on which there are.
bool Referee::holds_media_back(const watching::Changes& changes) const {
  return state_ == State::crashed || (state_ == State::broken && !changes.have_media_come_or_gone);
}

void Referee::apply(watching::Changes changes) {
  if (state_ == State::stopping || state_ == State::ended) return;
  log_any(text_of(changes.unreadable.all()));
  held_media_.insert_range(changes.media);
  const bool has_documents = !changes.documents.empty();
  if (state_ == State::crashed && (has_documents || !changes.code.empty())) state_ = State::loading;
  if (has_documents || (!held_media_.empty() && !holds_media_back(changes))) {
    for (const live::Document& document : changes.documents) untaken_.insert(document.file);
    const std::uint64_t number =
        game_.edit(std::move(changes.documents),
                   std::exchange(held_media_, {}) | std::ranges::to<std::vector>());
    if (has_documents) awaited_ = number;
  }
  if (!changes.code.empty()) {
    terminal::log_line("restarting for " + listed({std::from_range, changes.code}));
    restart();
  } else if (has_documents && retries_restart_) {
    terminal::log_line("trying the restart again");
    restart();
  }
}

void Referee::restart() {
  game_.restart();
  is_restarting_ = true;
  retries_restart_ = false;
}

void Referee::play() {
  if (state_ != State::loading && state_ != State::broken) return;
  game_.send(live::Play{});
  state_ = State::playing;
}

void Referee::wait(State state) {
  state_ = rules_.waits_for_repairs && state_ != State::stopping ? state : State::ended;
  if (state_ != State::ended) terminal::log_line("waiting for a change");
}

void Referee::stop() {
  if (state_ == State::playing) {
    game_.send(live::Stop{});
    state_ = State::stopping;
  } else if (state_ != State::stopping) {
    state_ = State::ended;
  }
}

std::string_view Referee::notice() const {
  if (state_ == State::crashed) return "The game has crashed. Save a change to play it again.";
  if (state_ == State::broken) return "The game does not load. Save a change to try again.";
  return state_ == State::loading ? "Loading" : "";
}

void Referee::hear(const live::News& news) {
  if (state_ != State::ended) std::visit([&](const auto& one) { on(one); }, news);
}

void Referee::on(const live::Report& report) {
  std::visit([&](const auto& one) { on(one); }, report);
}

void Referee::on(const live::Edited& edited) {
  const bool is_awaited = awaited_ && edited.number >= *awaited_;
  if (is_awaited) awaited_.reset();
  // Documents may use C++ that only the next child has, and that one will judge them.
  if (state_ == State::crashed || (is_restarting_ && !edited.is_taken)) return;
  const std::string text = text_of(edited.diagnostics);
  const bool is_news = std::exchange(last_diagnostics_, text) != text || is_awaited;
  if (is_news) log_any(text);
  if (awaited_) return;

  const bool runs = state_ == State::playing || state_ == State::stopping;
  if (edited.is_taken) {
    if (runs && !untaken_.empty())
      terminal::log_line(
          fmt::format("reloaded {} in {:.1f} ms", listed(untaken_), edited.seconds * 1000));
    if (!runs && !untaken_.empty() && !is_restarting_)
      terminal::log_line("playing with " + listed(untaken_));
    untaken_.clear();
    if (!is_restarting_) play();
  } else if (runs && is_news) {
    terminal::log_line("not reloaded, so the game runs on as it was");
  } else if (!runs && (is_news || state_ == State::loading)) {
    wait(State::broken);
  }
}

void Referee::on(const live::Restarted& restarted) {
  is_restarting_ = false;
  if (state_ == State::stopping) return;
  last_diagnostics_ = text_of(restarted.diagnostics);
  log_any(last_diagnostics_);
  if (restarted.has_succeeded) {
    terminal::log_line(is_playing() ? "restarted, with the world carried over" : "restarted");
    untaken_.clear();
    return play();
  }
  retries_restart_ = std::ranges::none_of(restarted.diagnostics, is_failed_build);
  if (is_playing()) return terminal::log_line("not restarted, so the game runs on as it was");
  wait(State::broken);
}

void Referee::on(const live::Crash& crash) {
  terminal::log_line(to_text(crash));
  if (crash.was_successor) return;
  last_diagnostics_.clear();
  // A repair may be on its way already, as when it was saved during a hang.
  if ((awaited_ || is_restarting_) && rules_.waits_for_repairs && state_ != State::stopping) {
    state_ = State::loading;
  } else {
    wait(State::crashed);
  }
}

void Referee::on(const live::Ended& ended) {
  if (rules_.prints_hash) playthrough::print_hash(ended.hash);
  has_succeeded_ = !ended.had_errors;
  state_ = State::ended;
}

// Classes are swapped in one by one, and a line for each would bury the game's own.
void Referee::on(const live::Tiers& tiers) {
  const auto is_native = [](const live::ClassTier& one) { return one.tier == live::Tier::native; };
  const bool are_native =
      is_playing() && !tiers.classes.empty() && std::ranges::all_of(tiers.classes, is_native);
  if (!std::exchange(are_all_native_, are_native) && are_native)
    terminal::log_line("all classes now run as native code");
}

void Referee::on(const live::Printed& printed) { terminal::print_line(printed.line); }
void Referee::on(const live::Logged& logged) { terminal::log_line(logged.text); }
void Referee::on(const live::Refused& refused) {
  terminal::log_line("magnetar: warning: " + refused.why);
}

}  // namespace magnetar::watch
