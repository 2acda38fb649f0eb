#include "player/describe.hpp"

#include <fmt/format.h>

#include "assets/assets.hpp"
#include "ui/publish.hpp"
#include "visuals/publish.hpp"

namespace magnetar::player {
namespace {

constexpr float strip_height = 5;

float unit_of(const frame::Frame& frame) { return frame.screen.y / 90; }

}  // namespace

void describe_now(Game& game, frame::Frame& frame) {
  const ProjectInfo& project = game.context().project();
  frame.screen = {static_cast<float>(project.screen_width),
                  static_cast<float>(project.screen_height)};
  visuals::publish(game.world(), frame);
  ui::publish(game.world(), frame);
}

void add_notice(std::string_view text, frame::Frame& frame) {
  const float unit = unit_of(frame);
  const Vec2 corner{0, frame.screen.y - strip_height * unit};
  const Vec2 size{frame.screen.x, strip_height * unit};
  frame.widgets.push_back({.corner = corner, .size = size, .color = {0, 0, 0, 0.8F}});
  frame.widgets.push_back({.is_text = true,
                           .corner = {2 * unit, corner.y},
                           .size = size,
                           .text = {.start = static_cast<std::uint32_t>(frame.letters.size()),
                                    .length = static_cast<std::uint32_t>(text.size()),
                                    .size = 2.25F * unit,
                                    .alignment = {0, 0.5F}}});
  frame.letters.append_range(text);
}

void add_progress_bar(const assets::Progress& progress, frame::Frame& frame) {
  add_notice(fmt::format("Loading {} of {}   {}", progress.done + 1, progress.total, progress.file),
             frame);
  const float unit = unit_of(frame);
  const float share = static_cast<float>(progress.done) / static_cast<float>(progress.total);
  frame.widgets.push_back({.corner = {0, frame.screen.y - strip_height * unit},
                           .size = {frame.screen.x * share, unit / 2},
                           .color = {0.1F, 0.45F, 1, 1}});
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
