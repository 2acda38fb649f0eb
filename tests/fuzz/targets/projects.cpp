// Authored files, through the compiler and a few ticks.

#include <fmt/format.h>

#include "differential/program.hpp"
#include "fuzz/targets/memory_game.hpp"
#include "support/busy_game.hpp"

namespace magnetar::testing::fuzz {
namespace {

Verdict run(std::string_view input) {
  return play(unbundle(input)).transform([](const std::string&) {});
}

std::string busy_game() {
  const Stage stage(every_mode[1]);
  write_busy_game(stage);
  return bundle(files_in(stage.folder.path()));
}

std::vector<std::string> blueprint_seeds() {
  constexpr std::uint64_t random_programs = 24;
  std::vector<std::string> seeds{bundle(files_in("tests/cases/lifecycle", ".bp.json"))};
  for (const char* folder : {"tests/cases", "benchmarks", "examples/swarm", "examples/damage"})
    seeds.append_range(bytes_in(folder, ".bp.json"));
  seeds.push_back(busy_game());
  for (std::uint64_t seed = 0; seed < random_programs; ++seed) {
    const differential::Program program = differential::random_program(
        {.seed = seed, .uses_samples = seed % 2 == 0, .is_crowd = seed % 8 == 7});
    Bundle files{{"Main.scene.json",
                  fmt::format(R"({{"format": "scene/1", "entities": {{{}}}}})", program.entities)}};
    for (const auto& [name, text] : program.files) files.emplace_back(name, text);
    seeds.push_back(bundle(files));
  }
  return seeds;
}

std::vector<std::string> scene_seeds() {
  std::vector<std::string> seeds{busy_game()};
  for (const char* folder : {"tests/cases/scene-overrides", "examples/swarm", "examples/damage"})
    seeds.push_back(bundle(files_in(folder, ".json")));
  for (const char* ending : {".scene.json", ".prefab.json"}) {
    for (const File& file : files_in("examples", ending)) seeds.push_back(bundle({file}));
  }
  return seeds;
}

const bool has_blueprints = add({"blueprints",
                                 run,
                                 blueprint_seeds,
                                 {"blueprint/graph", "blueprint/compiler", "blueprint/nodes/waits",
                                  "blueprint/nodes/containers", "reflect/types.cpp"},
                                 true});
const bool has_scenes = add({"scenes",
                             run,
                             scene_seeds,
                             {"engine/scene_reader.cpp", "host/definitions.cpp", "host/survey.cpp",
                              "reflect/types.cpp", "reflect/value_from_json.cpp"},
                             true});

}  // namespace
}  // namespace magnetar::testing::fuzz
