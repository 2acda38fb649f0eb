// magnetar_measure_hour [vm|native]
//
// A bot plays Arena for an hour of game time, and starts again whenever it dies. Each tick fills a
// frame, and one in every ten seconds is drawn. A line for each five minutes says how much was
// played, and the most memory that was in use.

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "apps/arena_bot.hpp"
#include "core/scratch_folder.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/audio.hpp"
#include "magnetar/libraries/input.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/ui.hpp"
#include "magnetar/libraries/visuals.hpp"
#include "player/describe.hpp"
#include "player/video.hpp"
#include "renderer/renderer.hpp"
#include "visuals/publish.hpp"

namespace magnetar::measure {
namespace {

using Hands = testing::ArenaBot::Hands;

constexpr int second = 60;
constexpr int minute = 60 * second;
constexpr int period = 5 * minute;
constexpr int hour = 60 * minute;
constexpr double megabyte = 1e6;

template <class T>
T checked(std::expected<T, std::string> result) {
  if (!result) throw std::runtime_error(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

struct Period {
  void note_memory() {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    resident = std::max(resident, static_cast<double>(pages) * ::getpagesize());
    const struct mallinfo heap = ::mallinfo();
    allocated = std::max(allocated, static_cast<double>(heap.uordblks) + heap.hblkhd);
  }

  int deaths = 0;
  std::int64_t points = 0;
  std::size_t entities = 0;
  double resident = 0;
  double allocated = 0;
};

class Sitting {
 public:
  explicit Sitting(World& world) : world_(world), bot_(world) {}

  void play(Period& now) {
    const std::int64_t tick = world_.tick_count();
    bot_.play(tick / minute % 2 == 0 ? Hands::on_keys_and_mouse : Hands::on_gamepad);
    if (tick % second != 0) return;
    now.note_memory();
    now.entities = std::max(now.entities, std::size(world_.entities_with<Transform>()));
    const Entity rules = world_.find("rules");
    if (rules == Entity::none) return bot_.tap(input::Key::enter);
    const auto score = world_.read<std::int64_t>(rules, "Progress.score").value();
    now.points += std::max<std::int64_t>(score - std::exchange(score_, score), 0);
    if (!world_.read<bool>(world_.find("game over"), "Widget.visible").value()) return;
    ++now.deaths;
    bot_.tap(input::Key::enter);
  }

 private:
  World& world_;
  testing::ArenaBot bot_;
  std::int64_t score_ = 0;
};

void run(Backend backend) {
  const auto log = [](std::string_view line) { fmt::print(stderr, "{}\n", line); };
  const player::Video video = checked(player::Video::start(player::Video::Output::memory));
  checked(renderer::choose_driver(log));
  const auto renderer = checked(renderer::Renderer::create({.log = log}));
  const ScratchFolder saves;
  const auto game = Game::load(
      ARENA_FOLDER, {.libraries = {libraries::standard(), libraries::input(), libraries::audio(),
                                   libraries::assets(), libraries::visuals(), libraries::ui()},
                     .backend = backend,
                     .subsystem_options = {visuals::Watched{}},
                     .save_folder = saves.path()});
  if (game == nullptr) throw std::runtime_error("Arena does not load");
  log("drawn by " + renderer->device_name());
  game->start();

  Sitting sitting(game->world());
  frame::Frame frame;
  Period now;
  fmt::print("minute  points  deaths  entities  resident MB  allocated MB\n");
  for (int tick = 1; tick <= hour; ++tick) {
    sitting.play(now);
    game->tick();
    frame.clear();
    player::describe_now(*game, frame);
    if (tick % (10 * second) == 0) checked(renderer->capture(frame, 1, 640, 360));
    if (tick % period != 0) continue;
    fmt::print("{:6}  {:6}  {:6}  {:8}  {:11.1f}  {:12.2f}\n", tick / minute, now.points,
               now.deaths, now.entities, now.resident / megabyte, now.allocated / megabyte);
    std::fflush(stdout);
    if (now.points == 0 || game->had_errors()) throw std::runtime_error("the game has gone wrong");
    now = {};
  }
}

}  // namespace
}  // namespace magnetar::measure

int main(int count, char** arguments) try {
  const std::string_view name = count > 1 ? arguments[1] : "vm";
  if (name != "vm" && name != "native") throw std::runtime_error("name vm or native");
  magnetar::measure::run(name == "vm" ? magnetar::Backend::vm : magnetar::Backend::native);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "magnetar_measure_hour: error: {}\n", error.what());
  return 1;
}
