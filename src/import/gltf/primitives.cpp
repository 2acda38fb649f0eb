#include "import/gltf/primitives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "frame/color_bytes.hpp"

namespace magnetar::import::gltf {
namespace {

enum Mode : std::uint8_t { triangles = 4, strip, fan };

constexpr std::size_t most_joint_sets = 4;

std::vector<std::uint32_t> read_corners(Document& document, const Field& indices,
                                        std::size_t vertices) {
  std::vector<std::uint32_t> corners;
  if (!indices) {
    corners.resize(vertices);
    std::ranges::iota(corners, 0U);
    return corners;
  }
  for (const double index : document.table(indices, {1}).numbers) {
    if (index < 0 || index >= static_cast<double>(vertices)) {
      indices.refuse(fmt::format("names vertex {}, but there are {}", index, vertices));
    }
    corners.push_back(static_cast<std::uint32_t>(index));
  }
  return corners;
}

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> corners, std::size_t mode) {
  if (mode == triangles) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    const std::size_t odd = mode == strip ? i % 2 : 0;
    list.insert(list.end(),
                {corners[mode == fan ? 0 : i], corners[i + 1 + odd], corners[i + 2 - odd]});
  }
  return list;
}

Table read_morphed(Document& document, const Field& primitive, const char* attribute,
                   const Field& weights, std::optional<std::size_t> rows, NotFinite not_finite) {
  Table table = document.table(primitive["attributes"][attribute], {3}, rows, not_finite);
  const Field targets = primitive["targets"];
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const float weight = weights.at(i).number(0);
    if (weight == 0 || !targets.at(i)[attribute]) continue;
    const Table shift = document.table(targets.at(i)[attribute], {3}, table.size(), not_finite);
    for (std::size_t k = 0; k < shift.numbers.size(); ++k) {
      table.numbers[k] += weight * shift.numbers[k];
    }
  }
  return table;
}

// A vertex keeps its four strongest joints.
std::vector<frame::Influence> read_influences(Document& document, const Field& attributes,
                                              std::size_t count, std::size_t joints) {
  std::vector<frame::Influence> all(count, {.weights = {}});
  for (std::size_t set = 0; set < most_joint_sets; ++set) {
    const Field named = attributes[fmt::format("JOINTS_{}", set)];
    if (!named) break;
    const Table indices = document.table(named, {4}, count);
    const Table weights = document.table(attributes[fmt::format("WEIGHTS_{}", set)], {4}, count);
    for (std::size_t k = 0; k < weights.numbers.size(); ++k) {
      frame::Influence& influence = all[k / 4];
      const auto weakest = std::ranges::min_element(influence.weights) - influence.weights.begin();
      if (weights.numbers[k] <= influence.weights[weakest]) continue;
      if (indices.numbers[k] < 0 || indices.numbers[k] >= static_cast<double>(joints)) {
        named.refuse(fmt::format("names joint {}, but there are {}", indices.numbers[k], joints));
      }
      influence.joints[weakest] = static_cast<std::uint16_t>(indices.numbers[k]);
      influence.weights[weakest] = static_cast<float>(weights.numbers[k]);
    }
  }
  for (frame::Influence& influence : all) {
    const double sum = std::accumulate(influence.weights.begin(), influence.weights.end(), 0.0);
    if (sum == 0) influence = {};
    for (float& weight : influence.weights)
      weight = sum == 0 ? weight : static_cast<float>(weight / sum);
  }
  return all;
}

}  // namespace

Piece read_primitive(Document& document, const Field& primitive, const Field& morph_weights,
                     std::size_t joints, Materials& materials) {
  const Field attributes = primitive["attributes"];
  const std::size_t mode = primitive["mode"].whole(triangles);
  if (!attributes["POSITION"]) return {};
  if (mode < triangles || mode > fan) {
    document.sources.warning("its points and lines are not supported, and are left out");
    return {};
  }
  if (primitive["targets"]) {
    document.sources.warning("its morph targets are not supported, and keep their first weights");
  }

  Piece piece{.material = materials.use(primitive["material"])};
  const Table positions =
      read_morphed(document, primitive, "POSITION", morph_weights, {}, NotFinite::refused);
  const std::size_t count = positions.size();
  const auto optional_table = [&](const std::string& name,
                                  std::initializer_list<std::size_t> widths) {
    return attributes[name] ? document.table(attributes[name], widths, count, NotFinite::zero)
                            : Table();
  };
  const UvMapping& mapping = materials.mappings[piece.material];
  const Table normals = attributes["NORMAL"] ? read_morphed(document, primitive, "NORMAL",
                                                            morph_weights, count, NotFinite::zero)
                                             : Table();
  const Table tangents = optional_table("TANGENT", {4});
  const Table uvs = optional_table(fmt::format("TEXCOORD_{}", mapping.set), {2});
  const Table colors = optional_table("COLOR_0", {3, 4});

  piece.has_tangents = tangents.size() > 0;
  piece.mesh.vertices.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto triple = [&](const Table& table) {
      return table.size() == 0 ? Vec3() : Vec3{table.at(i, 0), table.at(i, 1), table.at(i, 2)};
    };
    frame::Vertex& vertex = piece.mesh.vertices[i];
    vertex.position = triple(positions);
    vertex.normal = triple(normals);
    const Vec3 along = triple(tangents);
    piece.has_tangents = piece.has_tangents && along != Vec3();
    if (piece.has_tangents)
      vertex.tangent = {along.x, along.y, along.z, tangents.at(i, 3) < 0 ? -1.F : 1.F};
    if (uvs.size() > 0) vertex.uv = mapping(uvs.at(i, 0), uvs.at(i, 1));
    for (std::size_t k = 0; colors.size() > 0 && k < colors.width; ++k) {
      vertex.color[k] = frame::linear_byte(colors.at(i, k));
    }
  }
  if (joints > 0 && attributes["JOINTS_0"]) {
    piece.mesh.influences = read_influences(document, attributes, count, joints);
  }
  piece.mesh.indices = as_triangles(read_corners(document, primitive["indices"], count), mode);
  return piece;
}

}  // namespace magnetar::import::gltf
