#include "editor/play/game_link.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace magnetar::editor {
namespace {

using namespace std::chrono_literals;
using Clock = live::Controller::Clock;

constexpr std::ptrdiff_t most_lines = 2000;

template <class... Kinds>
bool is_any(const live::News& news) {
  const auto* report = std::get_if<live::Report>(&news);
  return report != nullptr && (std::holds_alternative<Kinds>(*report) || ...);
}

// A diagnostic comes once for each node, and is never dropped.
bool is_line(const live::News& news) {
  const auto* logged = std::get_if<live::Logged>(std::get_if<live::Report>(&news));
  return is_any<live::Printed>(news) || (logged != nullptr && !logged->diagnostic);
}

}  // namespace

GameLink::GameLink(live::Controller::Options options, std::vector<live::Document> documents,
                   std::shared_ptr<FrameBox> frames)
    : thread_([this, options = std::move(options), documents = std::move(documents),
               frames = std::move(frames)](const std::stop_token& stop) {
        live::Controller game(options, documents);
        attend(game, *frames, stop);
      }) {}

void GameLink::post(Errand errand) {
  const std::scoped_lock lock(mutex_);
  errands_.push_back(std::move(errand));
}

void GameLink::send(live::Order order) {
  post([order = std::move(order)](live::Controller& game) { game.send(order); });
}

std::vector<live::News> GameLink::take_news() {
  const std::scoped_lock lock(mutex_);
  if (const std::size_t dropped = std::exchange(lines_dropped_, 0); dropped != 0) {
    news_.emplace(news_.begin(),
                  live::Logged{fmt::format("({} lines came too fast to be shown)", dropped)});
  }
  return std::exchange(news_, {});
}

void GameLink::attend(live::Controller& game, FrameBox& frames, const std::stop_token& stop) {
  Clock::time_point shown_at;
  Clock::time_point lively_until;
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    const std::vector<Errand> errands = std::exchange(errands_, {});
    lock.unlock();
    for (const Errand& errand : errands) errand(game);
    std::vector<live::News> fresh = game.poll();
    process_id_ = game.process_id();
    const Clock::time_point now = Clock::now();
    if (std::ranges::any_of(fresh, is_any<live::Status, live::Edited, live::Stopped>))
      lively_until = now + 300ms;

    lock.lock();
    news_.append_range(fresh | std::views::as_rvalue);
    std::ptrdiff_t excess = std::ranges::count_if(news_, is_line) - most_lines;
    lines_dropped_ +=
        std::erase_if(news_, [&](const live::News& news) { return is_line(news) && excess-- > 0; });
    lock.unlock();

    if (now - shown_at >= (is_moving_ || now < lively_until ? 7ms : 1000ms) && frames.is_wanted()) {
      if (const auto [frame, moment] = game.picture(now); frame != nullptr) {
        frames.put({std::make_shared<const frame::Frame>(*frame), moment});
        shown_at = now;
      }
    }
    game.await(3ms);
  }
}

}  // namespace magnetar::editor
