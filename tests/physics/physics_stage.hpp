#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <string_view>

#include "physics/character_controller.hpp"
#include "physics/collider.hpp"
#include "physics/constraints.hpp"
#include "physics/rigid_body.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar {
void PrintTo(const Vec3& vector, std::ostream* out);
}

namespace magnetar::testing {

using physics::CharacterController;
using physics::Collider;
using physics::RigidBody;
using ::testing::HasSubstr;

inline constexpr double gravity = 9.81;
inline constexpr double tick_length = 1.0 / 60;
// How far Jolt lets a resting body sink in, and a little more.
inline constexpr double slop = 0.025;

// A project with physics, whose scene is put together an entity at a time.
class PhysicsStage : public Stage {
 public:
  explicit PhysicsStage(Mode mode = every_mode[1]);

  // `components` and `transform` are the members of those objects. Entities count from 1.
  void put(const std::string& name, Vec3 position, std::string_view components,
           std::string_view transform = {}, std::string_view children = {});
  // Its top is at a height of 0.
  void put_floor(std::string_view more_components = {});
  // The class Witness, which prints its name, each enter and exit, and the other's number.
  void write_witness() const;
  void settings(std::string_view table) const;

  // Gives whether it loaded.
  bool load_scene();
  // Loads and starts it, or throws.
  void start_game();
  void run(int ticks) const;
  // Gives whether it came to rest.
  [[nodiscard]] bool run_until_idle(int most_ticks = 600) const;
  // What has been printed since the last call.
  std::string news();

  [[nodiscard]] World& world() const { return game->world(); }
  [[nodiscard]] Entity entity(std::string_view path) const;
  [[nodiscard]] Vec3 position(std::string_view path) const;
  template <class Component>
  [[nodiscard]] const Component& get(std::string_view path) const {
    return *world().get<Component>(entity(path));
  }
  template <class Component>
  [[nodiscard]] Component& change(std::string_view path) const {
    return *world().change<Component>(entity(path));
  }

  std::unique_ptr<Game> game;

 private:
  std::string entities_;
};

// Fails if the game met an error. Tests that want one use a PhysicsStage itself.
class PhysicsTest : public ::testing::Test, public PhysicsStage {
 protected:
  using PhysicsStage::PhysicsStage;
  void TearDown() override { EXPECT_EQ(logged, ""); }
};

class PhysicsOnEveryBackend : public PhysicsTest, public ::testing::WithParamInterface<Mode> {
 protected:
  PhysicsOnEveryBackend() : PhysicsTest(GetParam()) {}
};

::testing::Matcher<Vec3> is_near(Vec3 expected, double tolerance = 1e-4);

}  // namespace magnetar::testing

#define MAGNETAR_PHYSICS_ON_EVERY_BACKEND(suite)                                          \
  class suite : public ::magnetar::testing::PhysicsOnEveryBackend {};                     \
  INSTANTIATE_TEST_SUITE_P(, suite, ::testing::ValuesIn(::magnetar::testing::every_mode), \
                           [](const auto& test) { return test.param.name; })
