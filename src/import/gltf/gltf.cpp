#include "import/gltf/gltf.hpp"

#include <assimp/types.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "frame/cooked/formats.hpp"
#include "import/gltf/animations.hpp"
#include "import/gltf/primitives.hpp"
#include "maths/rotation.hpp"

namespace magnetar::import {
namespace gltf {
namespace {

using Matrix = aiMatrix4x4t<double>;
using Vector = aiVector3t<double>;

Vector wide(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 narrow(const Vector& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
Vector column(const Matrix& matrix, unsigned k) {
  return {matrix[0][k], matrix[1][k], matrix[2][k]};
}

// glTF lists a matrix column by column. Its last row is always 0, 0, 0, 1.
template <class Number>
Matrix from_columns(const Number* numbers) {
  Matrix matrix;
  for (unsigned i = 0; i < 12; ++i) matrix[i % 3][i / 3] = numbers[i / 3 * 4 + i % 3];
  return matrix;
}

frame::Affine affine_of(const Matrix& matrix) {
  frame::Affine affine;
  for (unsigned i = 0; i < 3; ++i) {
    const Vec3 row = narrow({matrix[i][0], matrix[i][1], matrix[i][2]});
    affine.rows[i] = {row.x, row.y, row.z, static_cast<float>(matrix[i][3])};
  }
  return affine;
}

std::pair<Transform, Matrix> place_of(const Field& node) {
  if (node["matrix"]) {
    const Matrix matrix = from_columns(node["matrix"].numbers<16>({}).data());
    Vector scale;
    Vector position;
    aiQuaterniont<double> turn;
    matrix.Decompose(scale, turn, position);
    const Quat rotation = maths::Rotation(maths::Vec4d{turn.x, turn.y, turn.z, turn.w}).quat();
    return {{narrow(position), rotation, narrow(scale)}, matrix};
  }
  const Transform own{
      std::bit_cast<Vec3>(node["translation"].numbers<3>({0, 0, 0})),
      maths::Rotation(std::bit_cast<Quat>(node["rotation"].numbers<4>({0, 0, 0, 1}))).quat(),
      std::bit_cast<Vec3>(node["scale"].numbers<3>({1, 1, 1}))};
  const auto [x, y, z, w] = own.rotation;
  // Given a scale, this constructor would apply it after the rotation, and glTF applies it before.
  const Matrix unscaled(Vector(1), aiQuaterniont<double>(w, x, y, z), wide(own.position));
  Matrix scaling;
  return {own, unscaled * Matrix::Scaling(wide(own.scale), scaling)};
}

void move(frame::Vertex& vertex, const Matrix& matrix) {
  const Vector x = column(matrix, 0);
  const Vector y = column(matrix, 1);
  const Vector z = column(matrix, 2);
  const double side = x * (y ^ z) < 0 ? -1 : 1;
  // By the cofactors, which a flattening matrix has too, though it has no inverse.
  const Vector n = wide(vertex.normal) * side;
  vertex.normal = narrow(((y ^ z) * n.x + (z ^ x) * n.y + (x ^ y) * n.z).NormalizeSafe());
  const Vector t = wide({vertex.tangent.x, vertex.tangent.y, vertex.tangent.z});
  const Vec3 along = narrow((x * t.x + y * t.y + z * t.z).NormalizeSafe());
  vertex.tangent = {along.x, along.y, along.z, vertex.tangent.w * static_cast<float>(side)};
  vertex.position = narrow(matrix * wide(vertex.position));
}

void turn_inside_out(frame::Mesh& mesh) {
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  }
}

class SceneReader {
 public:
  explicit SceneReader(Document& document) : document_(document), materials_(document) {}

  Draft read() && {
    read_nodes();
    frame::Model& model = draft_.model;
    model.clips = read_clips(document_, places_);
    for (const frame::Model::Clip& clip : model.clips) {
      for (const auto& channel : clip.channels) nodes_[channel.node].moves = true;
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const std::int32_t parent = model.nodes[i].parent;
      if (parent >= 0 && nodes_[parent].moves) nodes_[i].moves = true;
      if (nodes_[i].is_shown && nodes_[i].described["mesh"]) read_mesh(i);
    }
    // A library of meshes has no nodes.
    for (const Field& mesh : nodes_.empty() ? document_["meshes"].items() : std::vector<Field>()) {
      for (const Field& primitive : mesh["primitives"].items()) {
        draft_.add(read_primitive(document_, primitive, mesh["weights"], 0, materials_));
      }
    }
    draft_.materials = std::move(materials_.all);
    return std::move(draft_);
  }

 private:
  struct Node {
    Field described;
    Matrix world;  // at rest
    bool is_shown = false;
    bool moves = false;
  };
  struct Skin {
    std::size_t first_joint = 0;
    std::vector<Matrix> at_rest;  // what each joint does to a vertex
  };

  // Nodes outside the scene are kept too, since a skin's joints may lie there.
  void read_nodes() {
    const Field all = document_["nodes"];
    places_.assign(all.size(), -1);
    const Field scenes = document_["scenes"];
    const Field scene = document_["scene"] ? scenes.named_by(document_["scene"]) : scenes.at(0);
    std::vector<bool> is_child(all.size());
    std::vector<bool> is_listed(all.size(), !scene);
    for (const Field& root : scene["nodes"].items()) is_listed[root.index_below(all.size())] = true;
    for (const Field& node : all.items()) {
      for (const Field& child : node["children"].items()) {
        const std::size_t index = child.index_below(all.size());
        if (is_child[index]) all.at(index).refuse("has more than one parent");
        is_child[index] = true;
      }
    }
    const auto add = [&](std::size_t index, std::int32_t parent) {
      const Field node = all.at(index);
      const auto [rest, matrix] = place_of(node);
      places_[index] = static_cast<std::int32_t>(nodes_.size());
      draft_.model.nodes.push_back({std::string(node["name"].text("")), parent, rest});
      nodes_.push_back({node, parent < 0 ? matrix : nodes_[parent].world * matrix,
                        is_listed[index] || (parent >= 0 && nodes_[parent].is_shown)});
    };
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (!is_child[i]) add(i, -1);
    }
    for (std::int32_t i = 0; i < std::ssize(nodes_); ++i) {
      for (const Field& child : nodes_[i].described["children"].items()) add(child.whole(), i);
    }
    if (nodes_.size() < all.size()) all.refuse("has a node that is its own ancestor");
  }

  [[nodiscard]] bool is_animated() const { return !draft_.model.clips.empty(); }

  std::uint16_t add_joint(std::size_t node, const Matrix& inverse_bind) {
    auto& joints = draft_.model.joints;
    if (joints.size() == frame::most_joints) {
      throw Refusal(fmt::format("has more than {} joints and moving meshes", frame::most_joints),
                    "export a simpler one");
    }
    joints.push_back({static_cast<std::uint32_t>(node), affine_of(inverse_bind)});
    return static_cast<std::uint16_t>(joints.size() - 1);
  }

  const Skin& skin(const Field& index) {
    const Field described = document_["skins"].named_by(index);
    const auto [entry, is_new] = skins_.try_emplace(index.whole(), draft_.model.joints.size());
    if (!is_new) return entry->second;
    const Field joints = described["joints"];
    const Field given = described["inverseBindMatrices"];
    const Table matrices = given ? document_.table(given, {16}) : Table();
    if (given && matrices.size() < joints.size()) given.refuse("has too few matrices");
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const std::size_t node = places_[joints.at(i).index_below(places_.size())];
      const Matrix inverse_bind = given ? from_columns(&matrices.numbers[16 * i]) : Matrix();
      entry->second.at_rest.push_back(nodes_[node].world * inverse_bind);
      if (is_animated()) add_joint(node, inverse_bind);
    }
    return entry->second;
  }

  void bind(frame::Mesh& mesh, const Skin& skin) const {
    std::size_t mirrored = 0;
    for (auto [vertex, influence] : std::views::zip(mesh.vertices, mesh.influences)) {
      Matrix blend = Matrix() * 0.0;
      for (auto [joint, weight] : std::views::zip(influence.joints, influence.weights)) {
        blend = blend + skin.at_rest[joint] * double{weight};
        joint = static_cast<std::uint16_t>(joint + skin.first_joint);
      }
      mirrored += blend.Determinant() < 0 ? 1 : 0;
      move(vertex, is_animated() ? Matrix() : blend);
    }
    if (2 * mirrored > mesh.vertices.size()) turn_inside_out(mesh);
    if (!is_animated()) mesh.influences.clear();
  }

  // The vertices are left where they are at rest, unless that would squash them beyond recall.
  void attach(frame::Mesh& mesh, std::size_t index, std::optional<std::uint16_t>& joint) {
    const Node& node = nodes_[index];
    const auto lengths = {column(node.world, 0).Length(), column(node.world, 1).Length(),
                          column(node.world, 2).Length()};
    constexpr double least_scale = 1e-3;
    const bool is_squashed = std::min(lengths) < least_scale * std::max(std::max(lengths), 1.0) ||
                             node.world.Determinant() == 0;
    const Matrix baked = node.moves && is_squashed ? Matrix() : node.world;
    for (frame::Vertex& vertex : mesh.vertices) move(vertex, baked);
    if (node.world.Determinant() < 0) turn_inside_out(mesh);
    if (!node.moves) return;
    if (!joint) joint = add_joint(index, Matrix(baked).Inverse());
    mesh.influences.assign(mesh.vertices.size(), {.joints = {*joint}});
  }

  void read_mesh(std::size_t index) {
    const Field& node = nodes_[index].described;
    const Field mesh = document_["meshes"].named_by(node["mesh"]);
    const Skin* own_skin = node["skin"] ? &skin(node["skin"]) : nullptr;
    std::optional<std::uint16_t> own_joint;
    for (const Field& primitive : mesh["primitives"].items()) {
      Piece piece =
          read_primitive(document_, primitive, node["weights"] ? node["weights"] : mesh["weights"],
                         own_skin == nullptr ? 0 : own_skin->at_rest.size(), materials_);
      if (own_skin != nullptr && !piece.mesh.influences.empty()) {
        bind(piece.mesh, *own_skin);
      } else {
        attach(piece.mesh, index, own_joint);
      }
      draft_.add(std::move(piece));
    }
  }

  Document& document_;
  Materials materials_;
  Draft draft_;
  std::vector<Node> nodes_;           // as the model has them, with parents first
  std::vector<std::int32_t> places_;  // in that, of each of the file's nodes
  std::map<std::size_t, Skin> skins_;
};

}  // namespace
}  // namespace gltf

Draft read_gltf(std::string bytes, Sources& sources) {
  gltf::Document document(std::move(bytes), sources);
  return gltf::SceneReader(document).read();
}

}  // namespace magnetar::import
