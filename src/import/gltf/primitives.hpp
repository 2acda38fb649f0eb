#pragma once

#include "import/draft.hpp"
#include "import/gltf/materials.hpp"

namespace magnetar::import::gltf {

// One of a mesh's primitives, in the mesh's own space and shaped by the morph targets' weights.
// With a skin of any `joints`, its influences count those. Points and lines give no triangles.
Piece read_primitive(Document& document, const Field& primitive, const Field& morph_weights,
                     std::size_t joints, Materials& materials);

}  // namespace magnetar::import::gltf
