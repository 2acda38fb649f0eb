#include "playthrough/playthrough.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "core/files.hpp"
#include "input/input.hpp"
#include "playthrough/display.hpp"

namespace magnetar::playthrough {
namespace {

constinit std::atomic<bool> was_interrupted = false;

// The first Ctrl-C, or request to end, ends the game after its tick. A second ends the process.
void finish_on_interrupt() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int caught) {
      was_interrupted = true;
      std::signal(caught, SIG_DFL);
    });
  }
}

template <class T>
bool succeeds(const std::expected<T, std::string>& result) {
  if (result) return true;
  std::fflush(stdout);
  const std::string line = result.error() + '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
  return false;
}

bool has_more_to_do(Game& game) {
  const auto* input = game.world().subsystem<input::Input>();
  return game.is_busy() && (input == nullptr || !input->is_at_end_of_replay());
}

// A window stays open even when nothing happens in it.
bool tick_to_the_end(Game& game, const Request& request, Display* window) {
  std::int64_t done = 0;
  const auto goes_on = [&](Game& ticked) {
    std::fflush(stdout);
    return !was_interrupted &&
           (request.ticks ? done++ < *request.ticks : window != nullptr || has_more_to_do(ticked));
  };
  const GameThreadOptions options{
      .keeps_time = !request.is_headless, .time_scale = request.time_scale, .goes_on = goes_on};
  if (window != nullptr) return succeeds(window->show(game, options));
  GameThread(game, options).join();
  return true;
}

std::expected<void, std::string> write_snapshot(Game& game, const std::string& file) {
  return write_atomically(file, game.snapshot()).transform_error([&](const std::string& phrase) {
    return fmt::format("{}: error: the file {}", file, phrase);
  });
}

bool play(Game& game, const Request& request, Display* display) {
  if (request.load_file && !succeeds(game.load_save(*request.load_file))) return false;
  const Display::Result<bool> has_window =
      display != nullptr && !request.is_headless ? display->open_window(game) : false;
  if (!succeeds(has_window)) return false;
  game.start();
  bool is_well = tick_to_the_end(game, request, *has_window ? display : nullptr);
  if (request.save_file) is_well &= succeeds(game.save(*request.save_file));
  if (request.snapshot_file) is_well &= succeeds(write_snapshot(game, *request.snapshot_file));
  if (request.screenshot_file && display != nullptr)
    is_well &= succeeds(display->write_screenshot(game, *request.screenshot_file));
  game.finish();
  if (request.prints_hash) std::fputs(fmt::format("{:016x}\n", game.world_hash()).c_str(), stdout);
  return is_well && !game.had_errors();
}

}  // namespace

bool run(const Request& request, const Load& load, Display* display) {
  if (request.is_headless && !request.screenshot_file) display = nullptr;
  GameOptions options = request.game;
  options.mode = request.is_headless ? RunMode::headless : RunMode::game;
  options.subsystem_options.emplace_back(request.input);
  if (display != nullptr) display->prepare(options);
  const std::unique_ptr<Game> game = load(std::move(options));
  if (game == nullptr) return false;
  finish_on_interrupt();
  const bool is_well = play(*game, request, display);
  if (display != nullptr) display->close(*game);
  return is_well;
}

}  // namespace magnetar::playthrough
