// A program with its own loop, which leaves a shop's rules to a blueprint: `embed FOLDER [native]`.

#include <iostream>
#include <magnetar/game.hpp>
#include <magnetar/libraries/standard.hpp>

int main(int argc, char** argv) {
  using namespace magnetar;
  const auto game = Game::load(
      argc > 1 ? argv[1] : ".",
      {.libraries = {libraries::standard()}, .backend = argc > 2 ? Backend::native : Backend::vm});
  if (game == nullptr) return 1;  // it has logged why
  game->start();

  World& world = game->world();
  const Entity shop = world.find("shop");
  for (int second = 0; second < 3; ++second) {
    const auto price = world.call<double>(shop, "Shop.sell", 4);
    if (!price) {
      std::cerr << price.error() << '\n';
      return 1;
    }
    std::cout << "4 apples cost " << *price << '\n';
    for (int tick = 0; tick < 60; ++tick) game->tick();
  }
  std::cout << world.read<std::int64_t>(shop, "Shop.stock").value_or(0) << " are left\n";
  game->finish();
  return game->had_errors() ? 1 : 0;
}
