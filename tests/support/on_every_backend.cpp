#include "support/on_every_backend.hpp"

#include <fmt/format.h>

#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/test_nodes.hpp"

namespace magnetar::testing {

Stage::Stage(Mode mode)
    : options{.libraries = {libraries::standard(), libraries::test_nodes()},
              .backend = mode.backend,
              .optimise = mode.optimise,
              .print = [this](std::string_view line) { printed.append(line) += '\n'; },
              .log = [this](std::string_view line) { logged.append(line) += '\n'; }} {}

void Stage::blueprint(const std::string& name, std::string_view members) const {
  folder.write(name + ".bp.json", fmt::format(R"({{"format": "blueprint/1", {}}})", members));
}

std::unique_ptr<Game> Stage::load(const std::string& file) {
  return Game::load(folder.path() / file, options);
}

bool Stage::play(const std::string& file, int ticks) {
  const std::unique_ptr<Game> game = load(file);
  if (game == nullptr) return false;
  game->start();
  for (int tick = 0; tick < ticks; ++tick) game->tick();
  game->finish();
  return !game->had_errors();
}

}  // namespace magnetar::testing
