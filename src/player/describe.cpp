#include "player/describe.hpp"

#include <fmt/format.h>

#include <iterator>

#include "assets/assets.hpp"
#include "ui/publish.hpp"
#include "visuals/publish.hpp"

namespace magnetar::player {

void describe_now(Game& game, frame::Frame& frame) {
  const ProjectInfo& project = game.context().project();
  frame.screen = {static_cast<float>(project.screen_width),
                  static_cast<float>(project.screen_height)};
  visuals::publish(game.world(), frame);
  ui::publish(game.world(), frame);
}

void add_progress_bar(const assets::Progress& progress, frame::Frame& frame) {
  const float unit = frame.screen.y / 90;
  const Vec2 corner{0, frame.screen.y - 5 * unit};
  const float share = static_cast<float>(progress.done) / static_cast<float>(progress.total);
  frame.widgets.push_back(
      {.corner = corner, .size = {frame.screen.x, 5 * unit}, .color = {0, 0, 0, 0.8F}});
  frame.widgets.push_back(
      {.corner = corner, .size = {frame.screen.x * share, unit / 2}, .color = {0.1F, 0.45F, 1, 1}});

  const std::size_t start = frame.letters.size();
  fmt::format_to(std::back_inserter(frame.letters), "Loading {} of {}   {}", progress.done + 1,
                 progress.total, progress.file);
  frame.widgets.push_back(
      {.is_text = true,
       .corner = {2 * unit, corner.y},
       .size = {frame.screen.x, 5 * unit},
       .text = {.start = static_cast<std::uint32_t>(start),
                .length = static_cast<std::uint32_t>(frame.letters.size() - start),
                .size = 2.25F * unit,
                .alignment = {0, 0.5F}}});
}

// A frame asks for what it shows, so the first is only a list of what to wait for.
void describe_whole(Game& game, frame::Frame& frame) {
  describe_now(game, frame);
  auto* assets = game.world().subsystem<assets::Assets>();
  if (assets == nullptr) return;
  for (std::size_t asked = 0; assets->progress().total != asked;) {
    asked = assets->progress().total;
    assets->await_all();
    frame.clear();
    describe_now(game, frame);
  }
}

}  // namespace magnetar::player
