#include <fmt/ranges.h>

#include <map>
#include <random>
#include <sstream>

#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

// Does all sorts of things to a world, many of them wrong. They depend only on the seed and the
// world.
class Meddler {
 public:
  Meddler(World& world, unsigned seed) : world_(world), random_(seed) {}

  void meddle() {
    const Entity entity = any_entity();
    if (!world_.is_valid(entity) || below(6) == 0) return create();
    if (below(2) == 0) return reshape(entity);
    switch (below(10)) {
      case 0: return world_.destroy(entity);
      case 1: std::ignore = world_.set_parent(entity, any_entity()); return;
      case 2:
        return edit<physics::FixedConstraint>(entity, [&](auto& c) { c.other = any_entity(); });
      case 3:
        return edit<physics::HingeConstraint>(entity, [&](auto& hinge) {
          hinge = {.other = any_entity(), .anchor = {1, 0, 0}, .has_motor = below(2) == 0};
        });
      case 4:
        return edit<physics::DistanceConstraint>(entity, [&](auto& rope) {
          rope = {.other = any_entity(), .anchor = {0, 0.5, 0}, .max_distance = 3};
        });
      case 5: world_.change<Transform>(entity)->scale.x = static_cast<float>(below(5)) / 2; return;
      default: world_.change<Transform>(entity)->position = any_place();
    }
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }
  Vec3 any_place() {
    const auto along = [&] { return static_cast<float>(below(400)) / 100; };
    return {along(), along(), along()};
  }
  // Never the floor, which stands for none.
  Entity any_entity() {
    const std::span all = world_.entities_with<Transform>();
    const std::size_t index = below(static_cast<unsigned>(all.size()));
    return index == 0 ? Entity::none : all[index];
  }

  template <class Component>
  void edit(Entity entity, auto change) {
    if (below(4) == 0) return world_.remove<Component>(entity);
    if (auto* component = world_.add<Component>(entity)) change(*component);
  }

  void create() {
    const Entity entity = world_.spawn({asset_id("Thing")}).value();
    world_.change<Transform>(entity)->position = any_place();
    if (below(5) == 0) {
      world_.add<CharacterController>(entity)->walk_velocity.x = static_cast<float>(below(2));
      return;
    }
    world_.add<Collider>(entity)->is_trigger = below(6) == 0;
    if (below(4) != 0) world_.add<RigidBody>(entity);
  }

  void reshape(Entity entity) {
    if (world_.get<CharacterController>(entity) != nullptr)
      return edit<CharacterController>(entity, [](auto& character) { character.jump(3); });
    if (below(2) == 0) {
      return edit<Collider>(entity, [&](Collider& collider) {
        collider.shape = static_cast<physics::ColliderShape>(below(3));
        collider.offset.y = static_cast<float>(below(2)) / 4;
        collider.is_trigger = below(5) == 0;
      });
    }
    edit<RigidBody>(entity, [&](RigidBody& rigid) {
      rigid.motion = static_cast<physics::BodyMotion>(std::min(below(5), 2U));
      rigid.velocity = below(2) == 0 ? any_place() : Vec3();
      rigid.is_continuous = below(3) == 0;
    });
  }

  World& world_;
  std::mt19937 random_;
};

class RandomEdits : public ::testing::TestWithParam<unsigned>, public PhysicsStage {
 protected:
  RandomEdits() {
    write_witness();
    asset("Thing", "prefab", R"("components": {"Witness": {}})");
    put_floor(R"("Witness": {"name": "floor"})");
  }

  // In bursts, so that some bodies fall asleep.
  void meddle() const {
    const auto tick = static_cast<unsigned>(world().tick_count());
    Meddler meddler(world(), GetParam() * 1000 + tick);
    for (int i = 0; i < 3 && tick % 100 < 55; ++i) meddler.meddle();
  }
};

TEST_P(RandomEdits, SavesGoOnExactlyAndEachEnterHasOneExit) {
  constexpr int length = 300;
  constexpr int stride = 23;
  start_game();
  std::vector<std::uint64_t> hashes;
  std::vector<std::string> said;
  for (int tick = 0; tick < length; ++tick) {
    meddle();
    if (tick % stride == 0) ASSERT_TRUE(game->save(saves.path() / std::to_string(tick)));
    run(1);
    hashes.push_back(game->world_hash());
    said.push_back(news());
  }

  for (const Entity each : std::vector(std::from_range, world().entities_with<Transform>())) {
    if (each != entity("floor")) world().destroy(each);
  }
  ASSERT_TRUE(run_until_idle());
  std::map<std::string, int> touches;
  std::istringstream all(fmt::format("{}{}", fmt::join(said, ""), news()));
  for (std::string line; std::getline(all, line);) {
    if (!line.starts_with("floor collision")) continue;
    int& depth = touches[line.substr(line.find("entity"))];
    depth += line.contains("enter") ? 1 : -1;
    ASSERT_THAT(depth, ::testing::AnyOf(0, 1)) << line;
  }
  EXPECT_GT(touches.size(), 10U);
  EXPECT_THAT(touches, ::testing::Each(::testing::Pair(::testing::_, 0)));

  options.workers = 0;
  for (int saved = 0; saved < length; saved += stride) {
    ASSERT_TRUE(load_scene());
    ASSERT_TRUE(game->load_save(saves.path() / std::to_string(saved)));
    for (int tick = saved; tick < std::min(length, saved + 3 * stride); ++tick) {
      if (tick != saved) meddle();
      run(1);
      ASSERT_EQ(game->world_hash(), hashes[tick]) << "saved at " << saved << ", now " << tick;
      ASSERT_EQ(news(), said[tick]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, RandomEdits, ::testing::Range(0U, 6U));

}  // namespace
}  // namespace magnetar::testing
