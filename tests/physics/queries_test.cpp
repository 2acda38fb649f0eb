#include "physics_stage.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_PHYSICS_ON_EVERY_BACKEND(Queries);

// In a row along X, and made out of that order.
void put_row(PhysicsStage& stage) {
  stage.settings(R"(layers = ["glass"])");
  stage.put("asker", {}, R"("Collider": {}, "Asker": {"wall": "wall", "pane": "pane"})");
  stage.put("wall", {8.5, 0, 0}, R"("Collider": {})");
  stage.put("pane", {5, 0, 0}, R"("Collider": {"shape": "Sphere", "radius": 1, "layer": "glass"})");
  stage.put("mist", {2.5, 0, 0}, R"("Collider": {"is_trigger": true})");
  stage.put("twin", {8.5, 0, 0}, R"("Collider": {})");
  stage.put("walker", {0, -1, 4.5}, R"("CharacterController": {"radius": 0.5})");
}

constexpr const char* variables = "var wall entity\nvar pane entity\n";

TEST_P(Queries, RaysFindTheNearestAndOfThoseTheOldest) {
  put_row(*this);
  blueprint("Asker", sketch(variables + std::string(R"(
    begin_play
    > a: ray_cast; direction = [2, 0, 0]; max_distance = 16; hit > say
    say: print $a.entity
    > print $a.point
    > print $a.normal
    > print $a.distance
    > b: ray_cast; direction = [1, 0, 0]; layers = ["default"]; hit > say_b
    say_b: print $b.entity
    > c: ray_cast; direction = [1, 0, 0]; triggers = true; hit > say_c
    say_c: print $c.entity
    > d: ray_cast; direction = [1, 0, 0]; ignore ~ pane; hit > say_d
    say_d: print $d.entity
    > print $d.distance
    > e: ray_cast; direction = [0, 0, 1]; hit > say_e
    say_e: print $e.entity
    > ray_cast; direction = [1, 0, 0]; max_distance = 3.9; missed > say_f
    say_f: print 'missed'
    > each: for_each; array < all; body > say_hit; completed > smash
    all: ray_cast_all; direction = [1, 0, 0]; max_distance = 16
    say_hit: print $each.element
    smash: destroy; target ~ pane
    > print array_length($all))")));
  start_game();
  EXPECT_EQ(
      printed,
      "entity 3\n(4, 0, 0)\n(-1, 0, 0)\n4\nentity 2\nentity 4\nentity 1\n0\nentity 6\nmissed\n"
      "{entity: entity 3, point: (4, 0, 0), normal: (-1, 0, 0), distance: 4}\n"
      "{entity: entity 2, point: (8, 0, 0), normal: (-1, 0, 0), distance: 8}\n"
      "{entity: entity 5, point: (8, 0, 0), normal: (-1, 0, 0), distance: 8}\n2\n");
}

TEST_P(Queries, SightAndOverlapsHeedLayersAndTriggers) {
  put_row(*this);
  blueprint("Asker", sketch(variables + std::string(R"(
    near: has_line_of_sight; to = [3.5, 0, 0]
    far: has_line_of_sight; to = [7, 0, 0]
    through: has_line_of_sight; to = [7, 0, 0]; layers = ["default"]
    pane_seen: can_see; target ~ pane
    wall_seen: can_see; target ~ wall
    round: overlap_sphere; position = [4, 0, 0]; radius = 4.1
    misty: overlap_sphere; position = [3, 0, 0]; radius = 1.5; triggers = true
    glassy: overlap_sphere; radius = 99; layers = ["glass"]
    along: overlap_box; size = [8.2, 0.2, 0.2]
    across: overlap_box; size = [8.2, 0.2, 0.2]; rotation = [0, 0.7071068, 0, 0.7071068]
    begin_play
    > print $near
    > print $far
    > print $through
    > print $pane_seen
    > print $wall_seen
    > print $round
    > print $misty
    > print $glassy
    > print $along
    > print $across)")));
  start_game();
  EXPECT_EQ(printed, lines("true false true true false") +
                         "[entity 2, entity 3, entity 5]\n[entity 3, entity 4]\n[entity 3]\n"
                         "[entity 3]\n[entity 6]\n");
}

TEST_P(Queries, FindNothingInAGameWithoutBodies) {
  blueprint("Main", sketch(R"(
    clear: has_line_of_sight; to = [1, 0, 0]
    near: overlap_sphere
    begin_play
    > print $clear
    > print $near)"));
  EXPECT_TRUE(play());
  EXPECT_EQ(printed, lines("true []"));
}

}  // namespace
}  // namespace magnetar::testing
