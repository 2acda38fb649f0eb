#include "blueprint/nodes/checks.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(GeometryNodes);

TEST_P(GeometryNodes, MakeAndBreakVectors) {
  constexpr std::string_view variables = R"(
    var flat vec2 = [1, 2]
    var four vec4 = [1, 2, 3, 4])";
  const Checks checks = {
      {"make_vec2(1, 0.1)", "(1, 0.1)"},
      {"break_vec2(flat).x", "1"},
      {"break_vec2(flat).y", "2"},
      {"make_vec2(1e300, 0)", "(inf, 0)"},
      {"make_vec4(1, 2, 3, 4)", "(1, 2, 3, 4)"},
      {"break_vec4(four).x", "1"},
      {"break_vec4(four).y", "2"},
      {"break_vec4(four).z", "3"},
      {"break_vec4(four).w", "4"},
      {"with_x(flat, 9)", "(9, 2)"},
      {"with_y(x, 9)", "(1, 9, 0)"},
      {"with_z(four, 9)", "(1, 2, 9, 4)"},
      {"with_w(four, 9)", "(1, 2, 3, 9)"},
      {"to_vec2(four)", "(1, 2)"},
      {"to_vec2(3)", "(3, 3)"},
      {"to_vec3(flat)", "(1, 2, 0)"},
      {"to_vec3(four)", "(1, 2, 3)"},
      {"to_vec3(0.5)", "(0.5, 0.5, 0.5)"},
      {"to_vec4(y)", "(0, 1, 0, 0)"},
      {"to_vec4(make_color(1, 0, 0))", "(1, 0, 0, 1)"},
      {"min_component(flat)", "1"},
      {"max_component(-flat)", "-1"},
      {"min_component(-four)", "-4"},
      {"max_component(four)", "4"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(GeometryNodes, MeasureAndSteerVectors) {
  constexpr std::string_view variables = R"(
    var v vec3 = [3, 4, 0]
    var east vec2 = [1, 0]
    var north vec2 = [0, 1])";
  const Checks checks = {
      {"dot(v, v)", "25"},
      {"dot(east, north)", "0"},
      {"dot(to_vec4(1), to_vec4(2))", "8"},
      {"cross(x, y)", "(0, 0, 1)"},
      {"cross(y, x)", "(0, 0, -1)"},
      {"cross_2d(east, north)", "1"},
      {"length(v)", "5"},
      {"length_squared(v)", "25"},
      {"length(to_vec4(1))", "2"},
      {"distance(v, y * 4)", "3"},
      {"distance_squared(east, north)", "2"},
      {"normalize(v)", "(0.6, 0.8, 0)"},
      {"normalize(zero)", "(0, 0, 0)"},
      {"normalize(x * 1e30)", "(1, 0, 0)"},
      {"normalize(x * 1e-30)", "(1, 0, 0)"},
      {"normalize(make_quat(0, 3, 0, 4))", "(0, 0.6, 0, 0.8)"},
      {"normalize(make_quat(0, 0, 0, 0))", "(0, 0, 0, 1)"},
      {"direction_to(x, x + v)", "(0.6, 0.8, 0)"},
      {"direction_to(v, v)", "(0, 0, 0)"},
      {"with_length(v, 10)", "(6, 8, 0)"},
      {"with_length(zero, 10)", "(0, 0, 0)"},
      {"clamp_length(v)", "(0.6, 0.8, 0)"},
      {"clamp_length(v, 0, 9)", "(3, 4, 0)"},
      {"clamp_length(v, 10, 20)", "(6, 8, 0)"},
      {"clamp_length(v, -2, -1)", "(0, 0, 0)"},
      {"project(v, x * 7)", "(3, 0, 0)"},
      {"project(v, zero)", "(0, 0, 0)"},
      {"project_on_plane(v, x * 7)", "(0, 4, 0)"},
      {"reflect(v, y * -7)", "(3, -4, 0)"},
      {"reflect(v, zero)", "(3, 4, 0)"},
      {"angle_between(x, v)", "~0.927295"},
      {"angle_between(east, -east)", "~3.141593"},
      {"angle_between(v, v)", "~0"},
      {"angle_between(v, zero)", "~0"},
      {"angle_between(x, make_vec3(1, 1e-9, 0)) * 1e9", "~1"},
      {"angle_between(make_quat(0, 0, 0), make_quat(0, -1, 0, -1))", "~1.570796"},
      {"signed_angle(-z, y - x)", "~1.570796"},
      {"signed_angle(-z, x)", "~-1.570796"},
      {"signed_angle(x, y, z)", "~1.570796"},
      {"signed_angle(y, -x)", "~0"},
      {"signed_angle_2d(north, east)", "~-1.570796"},
      {"signed_angle_2d(-east, east)", "~3.141593"},
      {"angle_of(north)", "~1.570796"},
      {"angle_of(-east)", "~3.141593"},
      {"angle_of(east * -0.0)", "~0"},
      {"direction_from_angle(pi() / 6)", "~(0.866025, 0.5)"},
      {"rotate_2d(make_vec2(2, 1), pi() / 2)", "~(-1, 2)"},
      {"perpendicular(make_vec2(2, 1))", "~(-1, 2)"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(GeometryNodes, FindPointsOnShapes) {
  const Checks checks = {
      {"closest_point_on_line(make_vec3(-5, 3, 0), y, x * 2)", "(-5, 1, 0)"},
      {"closest_point_on_line(x, y, zero)", "(0, 1, 0)"},
      {"closest_point_on_segment(x + y, zero, x * 4)", "(1, 0, 0)"},
      {"closest_point_on_segment(-x, zero, x)", "(0, 0, 0)"},
      {"closest_point_on_segment(x * 9, zero, x)", "(1, 0, 0)"},
      {"closest_point_on_segment(x, y, y)", "(0, 1, 0)"},
      {"distance_to_plane(y * 3)", "3"},
      {"distance_to_plane(zero, x * 2, x * 5)", "-2"},
      {"box_contains(x, to_vec3(2), y)", "true"},
      {"box_contains(x, to_vec3(-2), x)", "true"},
      {"box_contains(x, to_vec3(2), z * 1.5)", "false"},
      {"ray_hits_plane(y * 4, make_vec3(6, -8, 0))", "true"},
      {"ray_hits_plane(y * 4, make_vec3(6, -8, 0)).point", "~(3, 0, 0)"},
      {"ray_hits_plane(y * 4, make_vec3(6, -8, 0)).distance", "~5"},
      {"ray_hits_plane(-y, y)", "true"},
      {"ray_hits_plane(y, y)", "false"},
      {"ray_hits_plane(y, x)", "false"},
      {"ray_hits_plane(y, zero)", "false"},
      {"ray_hits_plane(y, x).point", "(0, 0, 0)"},
      {"ray_hits_sphere(y * 3, x * 2, x * 10, 5).point", "(6, 3, 0)"},
      {"ray_hits_sphere(y * 3, x * 2, x * 10, 5).distance", "6"},
      {"ray_hits_sphere(zero, z, zero, 2).point", "(0, 0, 2)"},
      {"ray_hits_sphere(zero, x, x * 3)", "true"},
      {"ray_hits_sphere(zero, -x, x * 3)", "false"},
      {"ray_hits_sphere(zero, y, x * 3)", "false"},
      {"ray_hits_sphere(zero, zero, zero)", "false"},
  };
  expect_checks(*this, checks);
}

TEST_P(GeometryNodes, Rotate) {
  constexpr std::string_view variables = R"(
    var left quat = [0, 0.70710678, 0, 0.70710678]
    var up quat = [0.70710678, 0, 0, 0.70710678]
    var nothing quat = [0, 0, 0, 0]
    var turned transform = {"rotation": [0, 1, 0, 1], "scale": [5, 5, 5]})";
  const Checks checks = {
      {"make_quat(1, 2, 3)", "(1, 2, 3, 1)"},
      {"break_quat(make_quat(1, 2, 3, 4)).x", "1"},
      {"break_quat(make_quat(1, 2, 3, 4)).y", "2"},
      {"break_quat(make_quat(1, 2, 3, 4)).z", "3"},
      {"break_quat(make_quat(1, 2, 3, 4)).w", "4"},
      {"rotation_from_axis_angle(y * 3, pi() / 2)", "~(0, 0.707107, 0, 0.707107)"},
      {"rotation_from_axis_angle(zero, 1)", "~(0, 0, 0, 1)"},
      {"rotation_to_axis_angle(rotation_from_axis_angle(z, 4)).axis", "~(0, 0, -1)"},
      {"rotation_to_axis_angle(rotation_from_axis_angle(z, 4)).angle", "~2.283185"},
      {"rotation_to_axis_angle(nothing).axis", "(0, 1, 0)"},
      {"rotation_to_axis_angle(nothing).angle", "0"},
      {"forward_vector(rotation_from_euler(pi() / 6, pi() / 2, 1))", "~(-0.866025, 0.5, 0)"},
      {"up_vector(rotation_from_euler(0, 0, pi() / 2))", "~(-1, 0, 0)"},
      {"rotation_to_euler(rotation_from_euler(-0.3, 2.5, -2)).pitch", "~-0.3"},
      {"rotation_to_euler(rotation_from_euler(-0.3, 2.5, -2)).yaw", "~2.5"},
      {"rotation_to_euler(rotation_from_euler(-0.3, 2.5, -2)).roll", "~-2"},
      {"rotation_to_euler(rotation_from_euler(pi() / 2, 1, 0.25)).pitch", "~1.570796"},
      {"rotation_to_euler(rotation_from_euler(pi() / 2, 1, 0.25)).yaw", "~0.75"},
      {"rotation_to_euler(rotation_from_euler(pi() / 2, 1, 0.25)).roll", "~0"},
      {"rotation_between(-z, x * -4)", "~(0, 0.707107, 0, 0.707107)"},
      {"rotation_between(x, x)", "~(0, 0, 0, 1)"},
      {"rotation_between(zero, x)", "~(0, 0, 0, 1)"},
      {"rotation_between(z, -z)", "~(0, 1, 0, 0)"},
      {"rotate_vector(rotation_between(y, -y), y)", "~(0, -1, 0)"},
      {"look_rotation(-x)", "~(0, 0.707107, 0, 0.707107)"},
      {"look_rotation(z)", "~(0, 1, 0, 0)"},
      {"look_rotation(y)", "~(0.707107, 0, 0, 0.707107)"},
      {"look_rotation(zero)", "~(0, 0, 0, 1)"},
      {"look_rotation(z, -y)", "~(1, 0, 0, 0)"},
      {"look_rotation(-z, -y)", "~(0, 0, 1, 0)"},
      {"forward_vector(look_rotation(x, x))", "~(1, 0, 0)"},
      {"forward_vector(look_rotation(make_vec3(2, -3, 6))) * 7", "~(2, -3, 6)"},
      {"right_vector(look_rotation(make_vec3(2, -3, 6))).y", "~0"},
      {"forward_vector(combine_rotations(up, left))", "~(0, 1, 0)"},
      {"forward_vector(combine_rotations(left, up))", "~(-1, 0, 0)"},
      {"inverse_rotation(left)", "~(0, -0.707107, 0, 0.707107)"},
      {"rotate_vector(left, x * 2)", "~(0, 0, -2)"},
      {"unrotate_vector(left, x * 2)", "~(0, 0, 2)"},
      {"rotate_vector(nothing, x)", "~(1, 0, 0)"},
      {"forward_vector(turned)", "~(-1, 0, 0)"},
      {"right_vector(turned)", "~(0, 0, -1)"},
      {"up_vector(turned)", "~(0, 1, 0)"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(GeometryNodes, Transform) {
  constexpr std::string_view variables = R"(
    var origin transform
    var ship transform = {"position": [10, 0, 0], "rotation": [0, 1, 0, 1], "scale": [2, 2, 2]}
    var uneven transform = {"position": [1, 2, 3], "rotation": [0, 0, 1, 1], "scale": [2, 4, 1]}
    var flat transform = {"scale": [2, 0, 1]}
    var gun transform = {"position": [1, 0, 0], "rotation": [1, 0, 0, 1], "scale": [1, 1, 3]})";
  const Checks checks = {
      {"transform_point(uneven, x + y)", "~(-3, 4, 3)"},
      {"inverse_transform_point(uneven, make_vec3(-3, 4, 3))", "~(1, 1, 0)"},
      {"inverse_transform_point(flat, x + y)", "~(0.5, 0, 0)"},
      {"transform_direction(ship, x)", "~(0, 0, -1)"},
      {"inverse_transform_direction(ship, -z)", "~(1, 0, 0)"},
      {"compose_transforms(ship, gun)",
       "~{position: (10, 0, -2), rotation: (0.5, 0.5, -0.5, 0.5), scale: (2, 2, 6)}"},
      {"nearly_equal(relative_transform(uneven, compose_transforms(uneven, gun)), gun)", "true"},
      {"inverse_transform(ship)",
       "~{position: (0, 0, -5), rotation: (0, -0.707107, 0, 0.707107), scale: (0.5, 0.5, 0.5)}"},
      {"nearly_equal(compose_transforms(inverse_transform(ship), ship), origin)", "true"},
      {"inverse_transform(flat).scale", "(0.5, 0, 1)"},
      {"look_at(ship, make_vec3(10, 0, -7))",
       "~{position: (10, 0, 0), rotation: (0, 0, 0, 1), scale: (2, 2, 2)}"},
      {"look_at(ship, ship.position) == ship", "true"},
      {"translate_local(ship, -z).position", "~(9, 0, 0)"},
      {"rotate_local(ship, gun.rotation).rotation", "~(0.5, 0.5, -0.5, 0.5)"},
      {"rotate_around(gun, x * 3, ship.rotation)",
       "~{position: (3, 0, 2), rotation: (0.5, 0.5, -0.5, 0.5), scale: (1, 1, 3)}"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(GeometryNodes, MultiplyMatrices) {
  constexpr std::string_view variables = R"(
    var same Matrix
    var full Matrix = {"x": [2, 1, 0, 1], "y": [0, 3, 1, 0], "z": [1, 0, 4, 2], "w": [5, 1, 0, 1]}
    var swap Matrix = {"x": [0, 1, 0, 0], "y": [1, 0, 0, 0]}
    var uneven transform = {"position": [1, 2, 3], "rotation": [0, 0, 1, 1], "scale": [2, 4, 1]}
    var mirrored transform = {"rotation": [1, 2, 3, 4], "scale": [-2, 1, 3]}
    var flat transform = {"rotation": [1, 2, 3, 4], "scale": [2, 1, 0]})";
  const Checks checks = {
      {"matrix_from_transform(uneven)",
       "~{x: (0, 2, 0, 0), y: (-4, 0, 0, 0), z: (0, 0, 1, 0), w: (1, 2, 3, 1)}"},
      {"nearly_equal(matrix_to_transform(matrix_from_transform(uneven)), uneven)", "true"},
      {"nearly_equal(matrix_to_transform(matrix_from_transform(mirrored)), mirrored)", "true"},
      {"nearly_equal(matrix_to_transform(matrix_from_transform(flat)), flat)", "true"},
      {"matrix_multiply(full, swap).x", "(0, 3, 1, 0)"},
      {"matrix_multiply(swap, full).x", "(1, 2, 0, 1)"},
      {"matrix_multiply(same, full) == full", "true"},
      {"matrix_transpose(full)",
       "{x: (2, 0, 1, 5), y: (1, 3, 0, 1), z: (0, 1, 4, 0), w: (1, 0, 2, 1)}"},
      {"matrix_determinant(same)", "1"},
      {"matrix_determinant(swap)", "-1"},
      {"matrix_determinant(full)", "-42"},
      {"matrix_multiply(full, matrix_inverse(full))",
       "~{x: (1, 0, 0, 0), y: (0, 1, 0, 0), z: (0, 0, 1, 0), w: (0, 0, 0, 1)}"},
      {"matrix_inverse(matrix_from_transform(flat))",
       "!the matrix has no inverse: its determinant is 0"},
      {"matrix_transform_vec4(full, make_vec4(1, 0, 0, 2))", "(12, 3, 0, 3)"},
      {"matrix_transform_point(full, x)", "(3.5, 1, 0)"},
      {"matrix_transform_vector(full, x)", "(2, 1, 0)"},
      {"matrix_transform_point(perspective_matrix(pi() / 2, 2, 1, 9), make_vec3(2, 1, -1))",
       "~(1, 1, 0)"},
      {"matrix_transform_point(perspective_matrix(pi() / 2, 2, 1, 9), make_vec3(9, 9, -9))",
       "~(0.5, 1, 1)"},
      {"matrix_transform_point(perspective_matrix(1, 1, 1, inf), z * -4)", "(0, 0, 0.75)"},
      {"matrix_transform_point(orthographic_matrix(8, 4, 1, 5), make_vec3(4, -1, -4))",
       "(1, -0.5, 0.75)"},
      {"perspective_matrix(60)", "!the field of view must be between 0 and pi, in radians"},
      {"perspective_matrix(1, nan)", "!the aspect must be above 0"},
      {"perspective_matrix(1, 1, 0)", "!near must be above 0, and far above near"},
      {"orthographic_matrix(0)", "!the width and height must be above 0"},
      {"orthographic_matrix(1, 1, 5, 5)", "!far must be above near"},
  };
  expect_checks(*this, checks, variables);
}

TEST_P(GeometryNodes, CompareRects) {
  constexpr std::string_view variables = R"(
    var room Rect = {"position": [0, 0], "size": [4, 2]}
    var backwards Rect = {"position": [6, 5], "size": [-3, -4]}
    var next_door Rect = {"position": [4, 0], "size": [1, 2]})";
  const Checks checks = {
      {"rect_from_corners(make_vec2(5, 1), make_vec2(2, 3))", "{position: (2, 1), size: (3, 2)}"},
      {"rect_from_center(to_vec2(1), make_vec2(4, -2))", "{position: (-1, 0), size: (4, 2)}"},
      {"rect_min(backwards)", "(3, 1)"},
      {"rect_max(backwards)", "(6, 5)"},
      {"rect_center(backwards)", "(4.5, 3)"},
      {"rect_area(backwards)", "12"},
      {"rect_contains(room, to_vec2(0))", "true"},
      {"rect_contains(room, make_vec2(4, 1))", "false"},
      {"rect_contains(backwards, to_vec2(4))", "true"},
      {"rect_contains(room, to_vec2(nan))", "false"},
      {"rect_encloses(room, room)", "true"},
      {"rect_encloses(room, rect_grow(room, -0.5))", "true"},
      {"rect_encloses(room, backwards)", "false"},
      {"rect_overlaps(room, backwards)", "true"},
      {"rect_overlaps(room, next_door)", "false"},
      {"rect_intersection(room, backwards)", "{position: (3, 1), size: (1, 1)}"},
      {"rect_intersection(room, next_door)", "{position: (0, 0), size: (0, 0)}"},
      {"rect_union(room, backwards)", "{position: (0, 0), size: (6, 5)}"},
      {"rect_grow(room, 1)", "{position: (-1, -1), size: (6, 4)}"},
      {"rect_grow(room, -1.5)", "{position: (1.5, 1), size: (1, 0)}"},
      {"rect_closest_point(room, make_vec2(9, -1))", "(4, 0)"},
      {"rect_closest_point(room, to_vec2(1))", "(1, 1)"},
  };
  expect_checks(*this, checks, variables);
}

}  // namespace
}  // namespace magnetar::testing
