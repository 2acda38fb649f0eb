#include "physics_stage.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "magnetar/libraries/physics.hpp"

void magnetar::PrintTo(const Vec3& vector, std::ostream* out) {
  *out << fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

namespace magnetar::testing {

PhysicsStage::PhysicsStage(Mode mode) : Stage(mode) {
  options.libraries.push_back(libraries::physics());
  settings("");
}

void PhysicsStage::put(const std::string& name, Vec3 position, std::string_view components,
                       std::string_view transform, std::string_view children) {
  const auto comma = [](std::string_view text) { return text.empty() ? "" : ", "; };
  entities_ += fmt::format(
      R"({}"{}": {{"components": {{"Transform": {{"position": [{}, {}, {}]{}{}}}{}{}}},
                   "children": {{{}}}}})",
      comma(entities_), name, position.x, position.y, position.z, comma(transform), transform,
      comma(components), components, children);
}

void PhysicsStage::put_floor(std::string_view more_components) {
  put("floor", {0, -0.5, 0},
      fmt::format(R"("Collider": {{"size": [100, 1, 100]}}{}{})",
                  more_components.empty() ? "" : ", ", more_components));
}

void PhysicsStage::write_witness() const {
  std::string text = "var name string\n";
  for (const char* event : {"collision_enter", "collision_exit", "trigger_enter", "trigger_exit"}) {
    text += fmt::format(
        "{0}: on_{0}\n> print concat(concat(name, ' {0} '), to_string(${0}.other))\n", event);
  }
  blueprint("Witness", sketch(text));
}

void PhysicsStage::settings(std::string_view table) const {
  folder.write("magnetar.toml", fmt::format("[physics]\n{}\n", table));
}

bool PhysicsStage::load_scene() {
  asset("Main", "scene", fmt::format(R"("entities": {{{}}})", entities_));
  game = load("Main.scene.json");
  return game != nullptr;
}

void PhysicsStage::start_game() {
  if (!load_scene()) throw std::runtime_error(logged);
  game->start();
}

void PhysicsStage::run(int ticks) const {
  for (int tick = 0; tick < ticks; ++tick) game->tick();
}

bool PhysicsStage::run_until_idle(int most_ticks) const {
  for (int tick = 0; tick < most_ticks && (tick == 0 || game->is_busy()); ++tick) game->tick();
  return !game->is_busy();
}

std::string PhysicsStage::news() { return std::exchange(printed, {}); }

Entity PhysicsStage::entity(std::string_view path) const {
  const Entity found = world().find(path);
  if (found == Entity::none) throw std::invalid_argument(fmt::format("no entity '{}'", path));
  return found;
}

Vec3 PhysicsStage::position(std::string_view path) const {
  return world().world_transform(entity(path)).position;
}

::testing::Matcher<Vec3> is_near(Vec3 expected, double tolerance) {
  const auto near = [&](const char* name, float Vec3::* part) {
    return ::testing::Field(name, part,
                            ::testing::FloatNear(expected.*part, static_cast<float>(tolerance)));
  };
  return ::testing::AllOf(near("x", &Vec3::x), near("y", &Vec3::y), near("z", &Vec3::z));
}

}  // namespace magnetar::testing
