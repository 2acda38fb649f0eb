#include "watch/serve.hpp"

#include "assets/assets.hpp"
#include "audio/audio.hpp"
#include "host/session/server.hpp"
#include "input/input.hpp"
#include "player/describe.hpp"
#include "player/player.hpp"
#include "watch/input_events.hpp"

namespace magnetar::watch {
namespace {

// For `--ticks`. The world's own count will not do by itself, since loading a save sets it back.
class TickLimit {
 public:
  explicit TickLimit(std::optional<std::int64_t> most) : most_(most) {}

  void note_start(Game& game) { first_ = game.world().tick_count(); }
  bool allows_another(Game& game) {
    // A child that has taken over a world goes on counting.
    if (!done_) done_ = game.world().tick_count() - first_;
    return !most_ || (*done_)++ < *most_;
  }

 private:
  std::optional<std::int64_t> most_;
  std::int64_t first_ = 0;
  std::optional<std::int64_t> done_;
};

void reload_media(Game& game, std::span<const std::string> files) {
  if (auto* assets = game.world().subsystem<assets::Assets>()) assets->reload(files);
  if (auto* audio = game.world().subsystem<audio::Audio>()) audio->reload(files);
}

void take_reloads(Game& game) {
  if (auto* assets = game.world().subsystem<assets::Assets>()) assets->take_reloads();
}

assets::Progress progress_of(Game& game) {
  auto* assets = game.world().subsystem<assets::Assets>();
  return assets != nullptr ? assets->progress() : assets::Progress();
}

bool describe(Game& game, frame::Frame& frame) {
  // Whatever is done after this is not in the frame.
  const std::size_t done = progress_of(game).done;
  take_reloads(game);
  player::describe_now(game, frame);
  const assets::Progress progress = progress_of(game);
  if (!progress.file.empty()) player::add_progress_bar(progress, frame);
  return done != progress.total;
}

void hand_on_input(Game& game, const live::Input& events) {
  if (const auto* input = game.world().subsystem<input::Input>())
    push_input(events, *input->queue());
}

}  // namespace

bool serve(const std::filesystem::path& path, const playthrough::Request& request, Service service,
           live::GameEnd& link) {
  const bool sends_frames = service.sends_frames;
  // Here it only ever draws a screenshot.
  const std::unique_ptr<playthrough::Display> display =
      sends_frames || request.screenshot_file ? player::make_display() : nullptr;
  TickLimit limit(request.ticks);
  host::ServerHooks hooks{.input = hand_on_input,
                          .media_changed = reload_media,
                          .time_scale = request.time_scale,
                          .is_trusted = service.is_trusted};
  if (sends_frames) hooks.describe = describe;
  hooks.loaded = [&](Game& game) {
    const bool is_well = playthrough::load_any_save(game, request);
    limit.note_start(game);
    return is_well;
  };
  hooks.goes_on = [&](Game& game) {
    take_reloads(game);
    if (!request.ticks && !sends_frames) return !playthrough::has_replayed_all(game);
    return limit.allows_another(game);
  };
  hooks.ending = [&](Game& game) {
    const bool is_well = playthrough::write_results(game, request, display.get());
    if (display != nullptr) display->close(game);
    return is_well;
  };
  return host::serve(path, playthrough::options_for(request, display.get()), link, hooks);
}

}  // namespace magnetar::watch
