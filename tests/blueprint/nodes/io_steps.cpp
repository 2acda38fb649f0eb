#include "blueprint/nodes/io_steps.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "engine/game_world.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

void assign(const char* name, const std::optional<std::string>& value) {
  value ? ::setenv(name, value->c_str(), 1) : ::unsetenv(name);
}

}  // namespace

void expect_steps(Stage& stage, const std::vector<Step>& steps) {
  std::string text = "begin_play\n> print; value = \"next step\"\n";
  for (std::size_t i = 0; i < steps.size(); ++i) {
    text += fmt::format(
        "> step{0}: {1}; then > ok{0}; failed > why{0}\n"
        "why{0}: print; value < step{0}.error; then > on{0}\n"
        "ok{0}: print; value = \"ok\"\n"
        "> on{0}: reroute\n",
        i, steps[i].node);
    std::istringstream outputs(steps[i].outputs);
    for (std::string pin; outputs >> pin;)
      text += fmt::format("> print; value < step{}.{}\n", i, pin);
    text += "> print; value = \"next step\"\n";
  }
  std::vector<std::string> said;
  const auto print = std::exchange(stage.options.print, [&](std::string_view line) {
    if (line == "next step") {
      said.emplace_back();
    } else {
      said.back().append(said.back().empty() ? "" : " | ").append(line);
    }
  });
  const auto game = start_sketch(stage, text);
  stage.options.print = print;
  EXPECT_TRUE(tick_until_idle(*game));
  EXPECT_FALSE(game->had_errors()) << stage.logged;
  ASSERT_EQ(said.size(), steps.size() + 1);
  for (std::size_t i = 0; i < steps.size(); ++i)
    EXPECT_THAT(said[i], steps[i].expected) << steps[i].node;
}

void permit(const Stage& stage, std::string_view lines) {
  stage.folder.write("magnetar.toml", fmt::format("[permissions]\n{}\n", lines));
}

std::unique_ptr<Game> start_sketch(Stage& stage, std::string_view text) {
  stage.blueprint("Main", sketch(text));
  std::unique_ptr<Game> game = stage.load();
  if (game == nullptr) throw std::runtime_error(stage.logged);
  game->start();
  return game;
}

Entity entity_of(Game& game) {
  return static_cast<GameWorld&>(game.world()).entities_by_birth().front();
}

bool eventually(const std::function<bool()>& holds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return true;
}

bool tick_until(Game& game, const std::function<bool()>& holds) {
  return eventually([&] {
    game.tick();
    return holds();
  });
}

bool tick_until_idle(Game& game) {
  return tick_until(game, [&] { return !game.is_busy(); });
}

ScopedVariable::ScopedVariable(const char* name, const std::optional<std::string>& value)
    : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  assign(name, value);
}

ScopedVariable::~ScopedVariable() { assign(name_, before_); }

}  // namespace magnetar::testing
