#include "player/player.hpp"

#include <fmt/format.h>

#include <optional>

#include "core/files.hpp"
#include "picture/png.hpp"
#include "player/describe.hpp"
#include "player/live_view.hpp"
#include "player/video.hpp"
#include "visuals/publish.hpp"

namespace magnetar::player {
namespace {

auto as_error(std::string_view what) {
  return
      [what](const std::string& why) { return fmt::format("magnetar: error: {}: {}", what, why); };
}

auto logger(Game& game) {
  return [&context = game.context()](std::string_view line) { context.log(line); };
}

class Player final : public playthrough::Display {
 public:
  void prepare(GameOptions& options) override {
    options.subsystem_options.emplace_back(visuals::Watched{});
  }

  Result<bool> open_window(Game& game) override {
    if (Result<Video> video = Video::start(Video::Output::screen)) {
      video_.emplace(std::move(*video));
    } else {
      game.context().log(
          fmt::format("magnetar: warning: there is no display, so the game has no window: {}\n"
                      "  hint: --headless needs none",
                      video.error()));
      return false;
    }
    return renderer::choose_driver(logger(game))
        .and_then([&] { return Window::open(game.context().project()); })
        .and_then([&](Window window) {
          window_.emplace(std::move(window));
          game.context().windows.change([&](auto& all) { all.push_back(window_->info()); });
          return make_renderer(game);
        })
        .transform([] { return true; })
        .transform_error(as_error("the window cannot be opened"));
  }

  Result<void> show(Game& game, GameThreadOptions options) override {
    return show_live(game, std::move(options), *window_, *renderer_)
        .transform_error(as_error("the game cannot be drawn"));
  }

  Result<void> write_screenshot(Game& game, const std::filesystem::path& file) override {
    frame::Frame frame;
    describe_whole(game, frame);
    const ProjectInfo& project = game.context().project();
    return (renderer_ != nullptr ? Result<void>() : start_offscreen(game))
        .and_then([&] {
          return renderer_->capture(frame, 1, static_cast<std::uint32_t>(project.screen_width),
                                    static_cast<std::uint32_t>(project.screen_height));
        })
        .and_then([](const frame::Texture& picture) { return frame::encode_png(picture); })
        .transform_error(as_error("no screenshot can be taken"))
        .and_then([&](const std::string& png) {
          return write_atomically(file, png).transform_error([&](const std::string& phrase) {
            return fmt::format("{}: error: the file {}", file.string(), phrase);
          });
        });
  }

  void close(Game& game) override {
    game.context().renderers.change([](auto& all) { all.clear(); });
    game.context().windows.change([](auto& all) { all.clear(); });
    renderer_.reset();
    window_.reset();
    video_.reset();
  }

 private:
  Result<void> start_offscreen(Game& game) {
    return Video::start(Video::Output::memory)
        .and_then([&](Video video) {
          video_.emplace(std::move(video));
          return renderer::choose_driver(logger(game));
        })
        .and_then([&] { return make_renderer(game); });
  }

  Result<void> make_renderer(Game& game) {
    EngineContext& context = game.context();
    return renderer::Renderer::create({.window = window_ ? window_->handle() : nullptr,
                                       .vsync = context.project().window.vsync,
                                       .log = logger(game)})
        .transform([&](std::unique_ptr<renderer::Renderer> made) {
          renderer_ = std::move(made);
          const RendererInfo info{renderer_->device_name(), window_ ? window_->info().id : 0};
          context.renderers.change([&](auto& all) { all.push_back(info); });
        });
  }

  std::optional<Video> video_;
  std::optional<Window> window_;
  std::unique_ptr<renderer::Renderer> renderer_;
};

}  // namespace

std::unique_ptr<playthrough::Display> make_display() { return std::make_unique<Player>(); }

}  // namespace magnetar::player
