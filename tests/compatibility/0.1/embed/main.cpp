// Drives a game through the headers of release 0.1: `ranch PROJECT SAVE_FILE vm|native`.

#include <iostream>
#include <magnetar/batch.hpp>
#include <magnetar/game.hpp>
#include <magnetar/libraries/ranch.hpp>
#include <magnetar/libraries/standard.hpp>

#include "ranch.hpp"

namespace {

using magnetar::Entity;
using magnetar::World;
using ranch::Sheep;

void say(std::string_view what, const auto& value) { std::cout << what << ": " << value << '\n'; }

void arrange_entities(World& world) {
  const Entity pen = world.create();
  world.set_name(pen, "pen");
  world.set_world_transform(pen, {.position = {10, 0, 0}});
  for (int count = 0; count < 3; ++count) {
    const Entity sheep = world.spawn({magnetar::asset_id("Lamb")}).value();
    world.set_parent(sheep, pen, false).value();
    world.change<Sheep>(sheep)->wool += count;
  }
  const Entity first = world.first_child_of(pen);
  say("parent", world.name_of(world.parent_of(first)));
  say("x", world.world_transform(first).position.x);
  say("is older", world.serial_of(first) < world.serial_of(world.next_sibling_of(first)));
  std::vector<Entity> changed;
  world.take_changes<Sheep>(changed);
  say("changed", changed.size());
  world.add<Sheep>(pen)->wool = 100;
  world.remove<Sheep>(pen);
  world.destroy(first);
  say("is valid", world.is_valid(first));
}

void call_graphs(World& world) {
  const Entity dog = world.find("dog");
  world.write(dog, "Dog.name", "Fly").value();
  say("name", world.read<std::string>(dog, "Dog.name").value());
  const auto [steps, is_tired] = world.call<std::int64_t, bool>(dog, "Dog.run", 7).value();
  say("steps", steps);
  say("is tired", is_tired);
  say("can fly", world.call(dog, "Dog.fly").has_value());
  say("naps", world.call(dog, "Dog.nap").value() == magnetar::Called::waiting);
  world.send(dog, ranch::on_whistle, 2.5);
}

void run_batches(World& world) {
  namespace batch = magnetar::batch;
  const batch::View flock{.with = {"s = Sheep"}, .without = {"Dog"}, .filter = "s.wool > 0"};
  auto grow = batch::Program::compile(world, flock, "s.wool *= by", {.inputs = {{"by", 1.0}}});
  say("grown", grow.value().run({{"by", 2.0}}).value());
  auto wool = batch::Program::compile(world, flock, batch::Name("s")["wool"] + 1);
  say("sum", wool.value().sum().value().value.as_float());
  say("column", batch::Program::compile(world, flock, "s.wool = fur").error().column);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) return 2;
  const bool is_native = std::string_view(argv[3]) == "native";
  const auto game = magnetar::Game::load(
      argv[1], {.libraries = {magnetar::libraries::standard(), magnetar::libraries::ranch()},
                .backend = is_native ? magnetar::Backend::native : magnetar::Backend::vm,
                .step_budget = 1000,
                .workers = 1,
                .arguments = {"hills"},
                .print = [](std::string_view line) { say("print", line); },
                .log = [](std::string_view line) { say("log", line); }});
  if (game == nullptr) return 1;
  say("project", game->context().project().name);
  say("argument", game->context().launch().arguments.at(0));
  game->start();
  arrange_entities(game->world());
  game->tick();
  say("sheep", game->world().entities_with<Sheep>().size());
  call_graphs(game->world());
  run_batches(game->world());

  game->save(argv[2]).value();
  const std::uint64_t saved = game->world_hash();
  while (game->is_busy() && !game->wants_to_quit()) game->tick();
  say("seconds", static_cast<double>(game->world().tick_count()) * game->delta_time());
  game->load_save(argv[2]).value();
  say("is as saved", game->world_hash() == saved);
  say("has the dog", game->snapshot().contains("Fly"));
  game->finish();
  return game->had_errors() ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
