#include "playthrough/playthrough.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "core/files.hpp"
#include "input/input.hpp"
#include "playthrough/display.hpp"
#include "playthrough/interrupt.hpp"

namespace magnetar::playthrough {
namespace {

template <class T>
bool succeeds(Game& game, const std::expected<T, std::string>& result) {
  if (!result) game.context().log(result.error());
  return result.has_value();
}

bool has_more_to_do(Game& game) { return game.is_busy() && !has_replayed_all(game); }

// A window stays open even when nothing happens in it.
bool tick_to_the_end(Game& game, const Request& request, Display* window) {
  std::int64_t done = 0;
  const auto goes_on = [&](Game& ticked) {
    std::fflush(stdout);
    return !was_interrupted() &&
           (request.ticks ? done++ < *request.ticks : window != nullptr || has_more_to_do(ticked));
  };
  const GameThreadOptions options{
      .keeps_time = !request.is_headless, .time_scale = request.time_scale, .goes_on = goes_on};
  if (window != nullptr) return succeeds(game, window->show(game, options));
  GameThread(game, options).join();
  return true;
}

std::expected<void, std::string> write_snapshot(Game& game, const std::string& file) {
  return write_atomically(file, game.snapshot()).transform_error([&](const std::string& phrase) {
    return fmt::format("{}: error: the file {}", file, phrase);
  });
}

bool play(Game& game, const Request& request, Display* display) {
  if (!load_any_save(game, request)) return false;
  const Display::Result<bool> has_window =
      display != nullptr && !request.is_headless ? display->open_window(game) : false;
  if (!succeeds(game, has_window)) return false;
  game.start();
  bool is_well = tick_to_the_end(game, request, *has_window ? display : nullptr);
  is_well &= write_results(game, request, display);
  game.finish();
  if (request.prints_hash) print_hash(game.world_hash());
  return is_well && !game.had_errors();
}

}  // namespace

bool run(const Request& request, const Load& load, Display* display) {
  if (request.is_headless && !request.screenshot_file) display = nullptr;
  const std::unique_ptr<Game> game = load(options_for(request, display));
  if (game == nullptr) return false;
  finish_on_interrupt();
  const bool is_well = play(*game, request, display);
  if (display != nullptr) display->close(*game);
  return is_well;
}

GameOptions options_for(const Request& request, Display* display) {
  GameOptions options = request.game;
  options.mode = request.is_headless ? RunMode::headless : RunMode::game;
  options.subsystem_options.emplace_back(request.input);
  if (display != nullptr) display->prepare(options);
  return options;
}

bool load_any_save(Game& game, const Request& request) {
  return !request.load_file || succeeds(game, game.load_save(*request.load_file));
}

bool has_replayed_all(Game& game) {
  const auto* input = game.world().subsystem<input::Input>();
  return input != nullptr && input->is_at_end_of_replay();
}

bool write_results(Game& game, const Request& request, Display* display) {
  bool is_well = true;
  if (request.save_file) is_well &= succeeds(game, game.save(*request.save_file));
  if (request.snapshot_file)
    is_well &= succeeds(game, write_snapshot(game, *request.snapshot_file));
  if (request.screenshot_file && display != nullptr)
    is_well &= succeeds(game, display->write_screenshot(game, *request.screenshot_file));
  return is_well;
}

void print_hash(std::uint64_t hash) { std::fputs(fmt::format("{:016x}\n", hash).c_str(), stdout); }

}  // namespace magnetar::playthrough
