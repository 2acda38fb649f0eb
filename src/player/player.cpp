#include "player/player.hpp"

#include <fmt/format.h>

#include <optional>

#include "core/files.hpp"
#include "picture/png.hpp"
#include "player/describe.hpp"
#include "player/live_view.hpp"
#include "player/screen.hpp"
#include "visuals/publish.hpp"

namespace magnetar::player {
namespace {

class Player final : public playthrough::Display {
 public:
  void prepare(GameOptions& options) override {
    renderer::reserve_variables();
    options.subsystem_options.emplace_back(visuals::Watched{});
  }

  Result<bool> open_window(Game& game) override {
    Screen& screen = screen_for(game);
    if (!screen.find_display()) return false;
    return screen.open_window(game.context().project()).transform([&] {
      game.context().windows.change([&](auto& all) { all.push_back(screen.window()->info()); });
      note_renderer(game);
      return true;
    });
  }

  Result<void> show(Game& game, GameThreadOptions options) override {
    return show_live(game, std::move(options), *screen_);
  }

  Result<void> write_screenshot(Game& game, const std::filesystem::path& file) override {
    frame::Frame frame;
    describe_whole(game, frame);
    const ProjectInfo& project = game.context().project();
    return (screen_for(game).renderer() != nullptr ? Result<void>() : start_offscreen(game))
        .and_then([&] {
          return screen_->renderer()->capture(frame, 1,
                                              static_cast<std::uint32_t>(project.screen_width),
                                              static_cast<std::uint32_t>(project.screen_height));
        })
        .and_then([](const frame::Texture& picture) { return frame::encode_png(picture); })
        .transform_error(
            [](const std::string& why) { return as_error("no screenshot can be taken", why); })
        .and_then([&](const std::string& png) {
          return write_atomically(file, png).transform_error([&](const std::string& phrase) {
            return fmt::format("{}: error: the file {}", file.string(), phrase);
          });
        });
  }

  void close(Game& game) override {
    game.context().renderers.change([](auto& all) { all.clear(); });
    game.context().windows.change([](auto& all) { all.clear(); });
    screen_.reset();
  }

 private:
  Screen& screen_for(Game& game) {
    if (!screen_)
      screen_.emplace([&context = game.context()](std::string_view line) { context.log(line); });
    return *screen_;
  }

  Result<void> start_offscreen(Game& game) {
    return screen_->draw_to_memory().transform([&] { note_renderer(game); });
  }

  void note_renderer(Game& game) {
    const Window* window = screen_->window();
    const RendererInfo info{screen_->renderer()->device_name(),
                            window != nullptr ? window->info().id : 0};
    game.context().renderers.change([&](auto& all) { all.push_back(info); });
  }

  std::optional<Screen> screen_;
};

}  // namespace

std::unique_ptr<playthrough::Display> make_display() { return std::make_unique<Player>(); }

}  // namespace magnetar::player
