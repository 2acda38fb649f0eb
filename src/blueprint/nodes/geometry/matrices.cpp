#include "blueprint/nodes/geometry/matrices.hpp"

#include <array>
#include <cmath>
#include <stdexcept>

#include "maths/rotation.hpp"

namespace magnetar::nodes {
namespace {

using maths::Rotation;
using maths::Vec4d;
using maths::widen;
using Columns = std::array<Vec4d, 4>;

Columns columns_of(const Matrix& m) { return {widen(m.x), widen(m.y), widen(m.z), widen(m.w)}; }

Matrix matrix_of(const Columns& c) { return {c[0].vec4(), c[1].vec4(), c[2].vec4(), c[3].vec4()}; }

Vec4d times(const Matrix& m, Vec4d v) {
  return widen(m.x) * v.x + widen(m.y) * v.y + widen(m.z) * v.z + widen(m.w) * v.w;
}

// The signed determinant of what is left without one column and one row.
double cofactor(const Columns& columns, std::size_t column, std::size_t row) {
  std::array<Vec4d, 3> rest;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j)
      rest[i][j] = columns[i < column ? i : i + 1][j < row ? j : j + 1];
  }
  const double volume = dot(cross(rest[0], rest[1]), rest[2]);
  return (column + row) % 2 == 0 ? volume : 0 - volume;
}

void check_view(bool is_sound, const char* need) {
  if (!is_sound) throw std::invalid_argument(need);
}

}  // namespace

Matrix matrix_from_transform(const Transform& transform) {
  const Rotation turn(transform.rotation);
  return matrix_of({turn * Vec4d{.x = transform.scale.x}, turn * Vec4d{.y = transform.scale.y},
                    turn * Vec4d{.z = transform.scale.z},
                    widen(transform.position) + Vec4d{.w = 1}});
}

Transform matrix_to_transform(const Matrix& matrix) {
  auto [x, y, z, origin] = columns_of(matrix);
  x.w = y.w = z.w = 0;
  const double handedness = dot(cross(x, y), z) < 0 ? -1 : 1;
  // An axis that is scaled to nothing still has a direction, which the other two give.
  const Vec4d back = is_zero(z) ? cross(x, y) : z;
  const Vec4d up = is_zero(y) ? cross(z, x) : y;
  return {origin.vec3(), Rotation::looking(-back, up).quat(),
          Vec4d{length(x) * handedness, length(y), length(z)}.vec3()};
}

Matrix matrix_multiply(const Matrix& a, const Matrix& b) {
  Columns product = columns_of(b);
  for (Vec4d& column : product) column = times(a, column);
  return matrix_of(product);
}

Matrix matrix_transpose(const Matrix& matrix) {
  const auto& [x, y, z, w] = matrix;
  return {{x.x, y.x, z.x, w.x}, {x.y, y.y, z.y, w.y}, {x.z, y.z, z.z, w.z}, {x.w, y.w, z.w, w.w}};
}

double matrix_determinant(const Matrix& matrix) {
  const Columns columns = columns_of(matrix);
  double determinant = 0;
  for (std::size_t row = 0; row < 4; ++row)
    determinant += columns[0][row] * cofactor(columns, 0, row);
  return determinant;
}

Matrix matrix_inverse(const Matrix& matrix) {
  const double determinant = matrix_determinant(matrix);
  if (determinant == 0)
    throw std::invalid_argument("the matrix has no inverse: its determinant is 0");
  const Columns columns = columns_of(matrix);
  Columns inverse;
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t j = 0; j < 4; ++j) inverse[i][j] = cofactor(columns, j, i) / determinant;
  }
  return matrix_of(inverse);
}

Vec4 matrix_transform_vec4(const Matrix& matrix, Vec4 vector) {
  return times(matrix, widen(vector)).vec4();
}

Vec3 matrix_transform_point(const Matrix& matrix, Vec3 point) {
  const Vec4d moved = times(matrix, widen(point) + Vec4d{.w = 1});
  return (moved / moved.w).vec3();
}

Vec3 matrix_transform_vector(const Matrix& matrix, Vec3 vector) {
  return times(matrix, widen(vector)).vec3();
}

Matrix perspective_matrix(double field_of_view, double aspect, double near, double far) {
  check_view(field_of_view > 0 && field_of_view < maths::pi,
             "the field of view must be between 0 and pi, in radians");
  check_view(aspect > 0, "the aspect must be above 0");
  check_view(near > 0 && far > near, "near must be above 0, and far above near");
  const double zoom = 1 / maths::tan(field_of_view / 2);
  const double depth = 1 / (near / far - 1);  // in this form, far may be infinite
  return matrix_of({Vec4d{.x = zoom / aspect}, Vec4d{.y = zoom}, Vec4d{.z = depth, .w = -1},
                    Vec4d{.z = near * depth}});
}

Matrix orthographic_matrix(double width, double height, double near, double far) {
  check_view(width > 0 && height > 0, "the width and height must be above 0");
  check_view(far > near, "far must be above near");
  const double depth = 1 / (near - far);
  return matrix_of({Vec4d{.x = 2 / width}, Vec4d{.y = 2 / height}, Vec4d{.z = depth},
                    Vec4d{.z = near * depth, .w = 1}});
}

}  // namespace magnetar::nodes
