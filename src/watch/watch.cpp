#include "watch/watch.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "core/terminal.hpp"
#include "playthrough/interrupt.hpp"
#include "project/watching/file_watcher.hpp"
#include "watch/referee.hpp"
#include "watch/view.hpp"

namespace magnetar::watch {
namespace {

// How late a saved file or Ctrl-C may be noticed.
constexpr std::chrono::milliseconds longest_sleep{10};

class Watch {
 public:
  // The files are noted before the child reads them, so that no change falls between the two.
  Watch(const Target& target, const playthrough::Request& request, live::Controller::Options child,
        View* view)
      : watcher_(target),
        contents_(target, watcher_.files()),
        game_(std::move(child)),
        referee_(game_, {.waits_for_repairs = !request.ticks, .prints_hash = request.prints_hash}),
        view_(view) {}

  bool run() {
    while (!referee_.has_ended()) {
      if (playthrough::was_interrupted()) referee_.stop();
      follow_files();
      follow_game();
      if (!show()) game_.await(longest_sleep);
    }
    return referee_.has_succeeded() && !has_lost_window_;
  }

 private:
  void follow_files() {
    const std::vector<std::string> saved = watcher_.take(live::Controller::Clock::now());
    if (const std::optional<std::string> fault = watcher_.take_fault())
      terminal::log_line(
          fmt::format("magnetar: warning: changes are noticed more slowly, since {}", *fault));
    if (!saved.empty()) referee_.apply(contents_.read(saved));
  }

  void follow_game() {
    for (const live::News& news : game_.poll()) {
      const auto* loaded = std::get_if<live::Loaded>(std::get_if<live::Report>(&news));
      if (loaded != nullptr && view_ != nullptr) {
        if (const auto fitted = view_->fit(loaded->project); !fitted) give_up(fitted.error());
      }
      referee_.hear(news);
    }
    // Nobody would stop a game whose output has nowhere to go.
    if (std::fflush(stdout) != 0) referee_.stop();
  }

  // Gives whether it has waited for the window.
  bool show() {
    if (view_ == nullptr || !view_->is_open()) return false;
    if (!view_->pump(referee_.is_playing() ? &game_ : nullptr)) referee_.stop();
    const std::string_view notice = referee_.notice();
    const View::Drawn drawn =
        notice.empty() ? view_->draw(game_) : view_->draw_still(game_, notice);
    if (!drawn) give_up(drawn.error());
    return drawn.value_or(false);
  }

  void give_up(const std::string& error) {
    terminal::log_line(error);
    view_ = nullptr;
    has_lost_window_ = true;
    referee_.stop();
  }

  watching::FileWatcher watcher_;
  watching::Contents contents_;
  live::Controller game_;
  Referee referee_;
  View* view_;
  bool has_lost_window_ = false;
};

}  // namespace

bool run(const std::filesystem::path& path, const playthrough::Request& request,
         live::Controller::Options child) {
  const Outcome<Target> target = locate(path);
  if (!target) {
    terminal::log_line(fmt::format("{}: error: {}", path.string(), target.error().message));
    return false;
  }
  View view(terminal::log_line);
  const bool is_seen = !request.is_headless && view.find_display();
  if (is_seen) child.command.insert(child.command.begin() + 2, frames_flag);
  playthrough::finish_on_interrupt();
  return Watch(*target, request, std::move(child), is_seen ? &view : nullptr).run();
}

}  // namespace magnetar::watch
