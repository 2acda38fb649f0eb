#pragma once

// What follows from a mesh's positions, uvs and indices, for meshes that come without it.

#include "frame/mesh.hpp"

namespace magnetar::frame {

// Gives each normal a length of 1. One that is zero is made from the triangles that share its
// vertex, each counting by its area.
void derive_normals(Mesh& mesh);
// From the normals and uvs. Where the uvs say nothing, any direction across the normal.
void derive_tangents(Mesh& mesh);
void derive_bounds(Mesh& mesh);

}  // namespace magnetar::frame
