// A saved game, which then goes on for a few ticks; or a slot that holds one value.

#include <fmt/format.h>

#include "engine/saves/slot_values.hpp"
#include "fuzz/targets/memory_game.hpp"
#include "game/game_parts.hpp"
#include "magnetar/libraries/input.hpp"
#include "magnetar/libraries/physics.hpp"
#include "support/busy_game.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing::fuzz {
namespace {

constexpr const char* waiter = R"(
  var tree Tree = {"name": "oak", "branches": [{"name": "twig"}]}
  var moods map<string,Mood> = [["a", "Sleepy"]]
  var seen set<int> = [2, 1]
  var place transform
  var tank ref<Tank>
  var prefab asset<prefab> = "Nest"
  begin_play
  > first: fork; started > glide
  > second: fork; started > hold
  > third: fork; started > hold
  > fourth: fork; started > take
  > channel_send; channel = "post"; value ~ moods
  > counter_add; counter = "laps"
  > cool: cooldown; name = "dash"; ready > nap
  nap: wait_ticks; ticks = 3
  > load_scene; scene = "Waits"
  glide: tween; from = 0.0; to = 5.0; update > show
  show: print $glide.value
  hold: lock; name = "gate"
  > timeline; length = 2; markers = [["half", 1]]
  take: channel_receive; channel = "news"; timeout = 9
  > set:seen; value < take.value
)";

constexpr const char* bodies = R"(
  "floor": {"components": {"Collider": {"size": [20, 1, 20]}}},
  "zone": {"components": {"Collider": {"size": [4, 4, 4], "is_trigger": true}}},
  "ball": {"components": {"Transform": {"position": [0, 1, 0]}, "Collider": {"shape": "Sphere"},
           "RigidBody": {}, "DistanceConstraint": {"other": "gate", "max_distance": 4}}},
  "gate": {"components": {"Transform": {"position": [3, 2, 0]}, "Collider": {}, "RigidBody": {},
           "HingeConstraint": {}}},
  "hero": {"components": {"Transform": {"position": [-2, 0.5, 0]}, "CharacterController": {}}})";

// The busy game, with two more scenes.
struct Saver : Stage {
  explicit Saver(const std::string& scene_name) : Stage(every_mode[1]) {
    options.libraries = harmless_libraries();
    options.libraries.append_range(std::array{libraries::input(), libraries::physics()});
    options.workers = 0;
    options.step_budget = step_budget;
    options.print = [](std::string_view) {};
    write_busy_game(*this);
    blueprint("Waiter", sketch(waiter));
    scene(R"("a": {"components": {"Waiter": {"tank": "a"}, "Tank": {}}})", "Waits");
    scene(bodies, "Bodies");
    folder.write("magnetar.toml", "");
    options.log = [this](std::string_view line) { logged = line; };
    game = load(scene_name + ".scene.json");
    promise(game != nullptr, "the samples compile", logged);
    game->start();
  }

  [[nodiscard]] Game::Parts& parts() const { return Game::Parts::of(*game); }
  [[nodiscard]] const TypeInfo& slot_type() const {
    return *parts().world->catalogue.types.parse("map<string,array<Tree>>").value();
  }

  std::unique_ptr<Game> game;
};

// A load replaces all that the last input has left.
Verdict run(std::string_view input) {
  static const Saver saver("Main");
  if (input.contains("slot/1")) {
    return saves::value_in_slot(*saver.parts().world, "slot", input, saver.slot_type())
        .transform([](const Value&) {});
  }
  return saver.parts().saved_games->load(input, "fuzz.save.json").transform([] {
    run_ticks(*saver.game, 3);
    promise_that_a_save_loads(*saver.game);
  });
}

std::vector<std::string> seeds() {
  std::vector<std::string> texts;
  for (const char* scene : {"Main", "Waits", "Bodies"}) {
    const Saver saver(scene);
    for (const int ticks : {1, 3, 18}) {
      run_ticks(*saver.game, ticks);
      texts.push_back(saver.parts().saved_games->save().value());
    }
    const Value empty(saver.slot_type());
    texts.push_back(saves::slot_text("slot", empty.type(), empty.data()).value());
  }
  return texts;
}

const bool is_added = add(
    {"saves",
     run,
     seeds,
     {"engine/saves", "blueprint/runtime/saves", "input/state", "physics/simulation/saving.cpp"},
     true});

}  // namespace
}  // namespace magnetar::testing::fuzz
