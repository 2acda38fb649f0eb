#include "playground.hpp"

namespace magnetar::testing {
namespace {

constexpr const char* diary = R"(
  var digest int
  var events int
  event:note; params : {"what": "int"}
  > set:events events + 1
  > set:digest digest * 31 + $n1.what)";

constexpr const char* teller = R"(
  diary: find:Diary
  hit: on_collision_enter
  > call:Diary.note; target < diary; what ~ hash_value($hit.speed, hash_value($hit.other))
  stay: on_collision_stay
  > call:Diary.note; target < diary; what ~ hash_value($stay.point, hash_value($stay.normal))
  left: on_collision_exit
  > call:Diary.note; target < diary; what ~ hash_value($left.other, 1)
  came: on_trigger_enter
  > call:Diary.note; target < diary; what ~ hash_value($came.other, 2)
  stayed: on_trigger_stay
  > call:Diary.note; target < diary; what ~ hash_value($stayed.other, 3)
  went: on_trigger_exit
  > call:Diary.note; target < diary; what ~ hash_value($went.other, 4))";

// Ties each new link to the one before, and destroys what has rolled into the middle.
constexpr const char* director = R"(
  var last entity
  var lift entity
  var walker entity
  var seen array<entity>
  near: overlap_sphere; position = [0, 0.2, 0]; radius = 1.2; layers = ["loose"]
  on_tick
  > set:Transform.position make_vec3(sin(tick_count() / 20.0) * 2, 0.3, 3); target ~ lift
  > branch; condition ~ tick_count() % 7 == 0; true > made
  made: spawn; prefab = "Link"
  > set:DistanceConstraint.other last; target < made
  > add_impulse_at; target < made; impulse = [1, -9, 0.5]; point = [0, 6.2, 0]
  > set:last $made
  > call:CharacterController.jump; target ~ walker; speed = 2
  > set:seen $near
  > branch; condition ~ array_length(seen) > 0; true > smash
  smash: destroy; target ~ seen[0])";

constexpr const char* bouncer = R"(
  on_collision_enter
  > add_force; force = [0, 30, 0])";

}  // namespace

void put_playground(PhysicsStage& stage, int pile_size) {
  stage.settings(R"(layers = ["loose"])");
  stage.blueprint("Diary", sketch(diary));
  stage.blueprint("Teller", sketch(teller));
  stage.blueprint("Director", sketch(director));
  stage.blueprint("Bouncer", sketch(bouncer));
  stage.asset("Link", "prefab", R"("components": {"Transform": {"position": [0, 6, 0]},
      "Collider": {"shape": "Sphere", "radius": 0.3, "layer": "loose"}, "Teller": {}, "Bouncer": {},
      "RigidBody": {"is_continuous": true},
      "DistanceConstraint": {"other_anchor": [0, 0.1, 0], "max_distance": 6}})");
  stage.put_floor(R"("Diary": {}, "Teller": {}, "Director": {"lift": "lift", "walker": "walker"})");
  stage.put("lift", {0, 0.3F, 3}, R"("Collider": {"size": [2, 0.6, 2]}, "Teller": {},
      "RigidBody": {"motion": "Kinematic"})");
  stage.put("zone", {2, 1, 0}, R"("Collider": {"size": [3, 2, 9], "is_trigger": true},
      "Teller": {})");
  stage.put("walker", {-5, 0, 0.2F},
            R"("CharacterController": {"walk_velocity": [3, 0, 0]}, "Teller": {})");
  stage.put("rider", {0, 0.7F, 3}, R"("CharacterController": {}, "Teller": {})");
  stage.put("idler", {2, 0, -4}, R"("CharacterController": {}, "Teller": {})");
  stage.put("sleeper", {20, 0.5, 0}, R"("Collider": {}, "RigidBody": {}, "Teller": {})");
  stage.put("mill", {-3, 0.7F, -2}, R"("Collider": {"size": [4, 1, 0.3]}, "RigidBody": {"mass": 9},
      "HingeConstraint": {"has_motor": true, "motor_speed": 2})",
            "", R"("flag": {"components": {"Transform": {"position": [1, 1, 0]},
      "Collider": {"offset": [0.1, 0.2, 0]}, "RigidBody": {},
      "FixedConstraint": {"other": "mill"}}})");
  stage.put("flap", {7, 2, 0}, R"("Collider": {"size": [2, 0.1, 1]}, "RigidBody": {},
      "HingeConstraint": {"anchor": [-1, 0, 0], "axis": [0, 0, 1], "has_limits": true})");
  const char* shapes[] = {"Box", "Sphere", "Capsule"};
  for (int i = 0; i < pile_size; ++i) {
    const auto place = [&](int index) {
      return 0.9F * static_cast<float>(index) + 0.03F * static_cast<float>(i % 7);
    };
    stage.put(fmt::format("piece {}", i),
              {place(i % 4) - 1.5F, place(i / 16) + 0.6F, place(i / 4 % 4) - 1.5F},
              fmt::format(R"("Collider": {{"shape": "{}", "size": [0.7, 0.7, 0.7], "radius": 0.3,
                  "height": 0.8, "bounciness": 0.2, "layer": "loose"}}, "RigidBody": {{}},
                  "Teller": {{}})",
                          shapes[i % 3]));
  }
}

}  // namespace magnetar::testing
