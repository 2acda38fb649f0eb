#pragma once

#include <cstddef>
#include <vector>

#include "frame/model.hpp"

namespace magnetar::import {

// Triangles as a file has them. Normals may have any length, and one of zero is made flat.
struct Piece {
  frame::Mesh mesh;
  std::size_t material = 0;
  bool has_tangents = false;
};

// A model as its format's reader leaves it: whole, but for its parts.
struct Draft {
  frame::Model model;
  std::vector<frame::Material> materials;
  std::vector<Piece> pieces;

  // This may throw a `Refusal`, since a small file can repeat a mesh without end.
  void add(Piece piece);

 private:
  std::size_t corners_ = 0;
};

// Completes the normals and tangents, merges the pieces of each material, and orders them for the
// GPU. It may throw a `Refusal`.
frame::Model finish(Draft draft);

}  // namespace magnetar::import
