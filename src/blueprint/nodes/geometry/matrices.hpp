#pragma once

#include "magnetar/node.hpp"

namespace magnetar::nodes {

struct Matrix {
  Vec4 x{1, 0, 0, 0};
  Vec4 y{0, 1, 0, 0};
  Vec4 z{0, 0, 1, 0};
  Vec4 w{0, 0, 0, 1};
};
MAGNETAR_DECLARE(structure<Matrix>("Matrix",
                                   "A 4 by 4 matrix, by columns. At first it changes nothing.")
                     .field<&Matrix::x>("x", "Where the X axis goes.")
                     .field<&Matrix::y>("y", "Where the Y axis goes.")
                     .field<&Matrix::z>("z", "Where the Z axis goes.")
                     .field<&Matrix::w>("w", "Where the origin goes."));

Matrix matrix_from_transform(const Transform& transform);
MAGNETAR_DECLARE(data_node<matrix_from_transform>("matrix_from_transform",
                                                  "The matrix that does what a transform does.")
                     .inputs("transform")
                     .category("Matrices")
                     .effects(Effects::none));

Transform matrix_to_transform(const Matrix& matrix);
MAGNETAR_DECLARE(
    data_node<matrix_to_transform>("matrix_to_transform",
                                   "A matrix's position, rotation and scale. Mirroring goes to X.")
        .inputs("matrix")
        .category("Matrices")
        .effects(Effects::none));

Matrix matrix_multiply(const Matrix& a, const Matrix& b);
MAGNETAR_DECLARE(data_node<matrix_multiply>("matrix_multiply",
                                            "The product, which applies b and then a.")
                     .inputs("a", "b")
                     .category("Matrices")
                     .effects(Effects::none));

Matrix matrix_transpose(const Matrix& matrix);
MAGNETAR_DECLARE(data_node<matrix_transpose>("matrix_transpose", "Swaps rows and columns.")
                     .inputs("matrix")
                     .category("Matrices")
                     .effects(Effects::none));

double matrix_determinant(const Matrix& matrix);
MAGNETAR_DECLARE(
    data_node<matrix_determinant>("matrix_determinant",
                                  "How much a matrix scales volumes: negative if it mirrors.")
        .inputs("matrix")
        .category("Matrices")
        .effects(Effects::none));

Matrix matrix_inverse(const Matrix& matrix);
MAGNETAR_DECLARE(
    data_node<matrix_inverse>("matrix_inverse",
                              "The matrix that undoes this one. It is an error if none does.")
        .inputs("matrix")
        .category("Matrices")
        .effects(Effects::may_fail));

Vec4 matrix_transform_vec4(const Matrix& matrix, Vec4 vector);
MAGNETAR_DECLARE(data_node<matrix_transform_vec4>("matrix_transform_vec4",
                                                  "Multiplies a 4D vector by a matrix.")
                     .inputs("matrix", "vector")
                     .category("Matrices")
                     .effects(Effects::none));

Vec3 matrix_transform_point(const Matrix& matrix, Vec3 point);
MAGNETAR_DECLARE(data_node<matrix_transform_point>(
                     "matrix_transform_point", "Applies a matrix to a point, with any perspective.")
                     .inputs("matrix", "point")
                     .category("Matrices")
                     .effects(Effects::none));

Vec3 matrix_transform_vector(const Matrix& matrix, Vec3 vector);
MAGNETAR_DECLARE(data_node<matrix_transform_vector>(
                     "matrix_transform_vector",
                     "Turns and scales a vector by a matrix, and does not move it.")
                     .inputs("matrix", "vector")
                     .category("Matrices")
                     .effects(Effects::none));

Matrix perspective_matrix(double field_of_view, double aspect, double near, double far);
MAGNETAR_DECLARE(data_node<perspective_matrix>(
                     "perspective_matrix",
                     "A view along -Z, by its angle from bottom to top. Depth is 0 to 1.")
                     .inputs("field_of_view = 1", "aspect = 1", "near = 0.1", "far = 1000")
                     .category("Matrices")
                     .effects(Effects::may_fail));

Matrix orthographic_matrix(double width, double height, double near, double far);
MAGNETAR_DECLARE(data_node<orthographic_matrix>(
                     "orthographic_matrix", "A view along -Z without perspective. Depth is 0 to 1.")
                     .inputs("width = 2", "height = 2", "near = 0", "far = 1000")
                     .category("Matrices")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
