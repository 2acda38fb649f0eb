#include "support/on_every_backend.hpp"

#include <fmt/format.h>

#include "json/write.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/test_nodes.hpp"

namespace magnetar::testing {

Stage::Stage(Mode mode)
    : options{.libraries = {libraries::standard(), libraries::test_nodes()},
              .backend = mode.backend,
              .optimise = mode.optimise,
              .workers = 1,
              .config_folder = saves.path() / "config",
              .save_folder = saves.path() / "saves",
              .print = [this](std::string_view line) { printed.append(line) += '\n'; },
              .log = [this](std::string_view line) { logged.append(line) += '\n'; }} {}

void Stage::blueprint(const std::string& name, std::string_view members) const {
  folder.write(name + ".bp.json", fmt::format(R"({{"format": "blueprint/1", {}}})", members));
}

void Stage::asset(const std::string& name, std::string_view kind, std::string_view members) const {
  folder.write(fmt::format("{}.{}.json", name, kind),
               fmt::format(R"({{"format": "{}/1", {}}})", kind, members));
}

void Stage::scene(std::string_view entities, const std::string& name) const {
  asset(name, "scene", fmt::format(R"("entities": {{{}}})", entities));
}

std::unique_ptr<Game> Stage::start() {
  std::unique_ptr<Game> game = load("Main.scene.json");
  if (game == nullptr) throw std::runtime_error(logged);
  game->start();
  return game;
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

void Stage::expect_results(const Results& results, std::string_view variables) {
  std::string nodes = R"("start": {"type": "begin_play", "next": {"then": "say 0"}})";
  for (std::size_t i = 0; i < results.size(); ++i) {
    nodes += fmt::format(R"(, "say {0}": {{"type": "print", "wires": {{"value": "formula {0}"}},
        "next": {{"then": {1}}}}}, "formula {0}": {{"type": "formula", "text": {2}}})",
                         i, i + 1 < results.size() ? fmt::format(R"("say {}")", i + 1) : "null",
                         json::write_line(json::Value::string(results[i].first)));
  }
  blueprint("Main", fmt::format(R"("variables": {{{}}}, "nodes": {{{}}})", variables, nodes));
  std::vector<std::string> said;
  const auto print = std::exchange(options.print, [&](auto line) { said.emplace_back(line); });
  EXPECT_TRUE(play()) << logged;
  options.print = print;
  EXPECT_EQ(said.size(), results.size());
  for (std::size_t i = 0; i < std::min(said.size(), results.size()); ++i) {
    EXPECT_EQ(said[i], results[i].second) << results[i].first;
  }
}

}  // namespace magnetar::testing
