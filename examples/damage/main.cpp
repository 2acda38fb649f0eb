// Plays two seconds of this folder's scene on each back end, and compares what happened.

#include <format>
#include <iostream>
#include <magnetar/game.hpp>
#include <magnetar/libraries/damage.hpp>
#include <magnetar/libraries/standard.hpp>
#include <optional>
#include <string>

#include "health.hpp"

namespace {

std::optional<std::string> play(magnetar::Backend backend) {
  std::string story;
  const auto game = magnetar::Game::load(
      DAMAGE_FOLDER,
      {.libraries = {magnetar::libraries::standard(), magnetar::libraries::damage()},
       .backend = backend,
       .print = [&](std::string_view line) { story += std::format("  {}\n", line); }});
  if (game == nullptr) return std::nullopt;

  game->start();
  while (game->world().tick_count() < 120) game->tick();
  game->finish();

  const magnetar::World& world = game->world();
  if (const auto* health = world.get<damage::Health>(world.find("knight"))) {
    story += std::format("  the knight has {} left\n", health->current);
  }
  story += std::format("  world hash {:016x}\n", game->world_hash());
  return game->had_errors() ? std::nullopt : std::optional(story);
}

}  // namespace

int main() {
  const std::optional<std::string> vm = play(magnetar::Backend::vm);
  const std::optional<std::string> native = play(magnetar::Backend::native);
  if (!vm || !native) return 1;
  std::cout << "On the VM:\n" << *vm << "As native C++:\n" << *native;
  std::cout << (vm == native ? "Both back ends give the same result.\n"
                             : "The back ends differ.\n");
  return vm == native ? 0 : 1;
}
