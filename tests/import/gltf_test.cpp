#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "core/base64.hpp"
#include "frame/cooked/formats.hpp"
#include "frame/placeholders.hpp"
#include "frame/pose.hpp"
#include "import/importing.hpp"
#include "support/seeded.hpp"

namespace magnetar::testing {
namespace {

using frame::Model;

template <class T>
std::string bytes_of(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

// Accessor 0 has a triangle that faces +Z, and accessor 1 its uvs, upright.
class GltfFiles : public Importing {
 public:
  GltfFiles() {
    add("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    add("VEC2", 3, {0, 1, 1, 1, 0, 0});
  }

  template <class T = float>
  void add(const char* type, int count, const std::vector<T>& numbers, const char* more = "") {
    accessors_.push_back(
        fmt::format(R"({{"bufferView": 0, "byteOffset": {}, "componentType": {}, "count": {},
                         "type": "{}"{}}})",
                    buffer.size(), sizeof(T) == 1 ? 5121 : 5126, count, type, more));
    buffer += bytes_of(numbers);
  }
  [[nodiscard]] std::string text(std::string_view members, std::string_view uri) const {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "accessors": [{}],
        "bufferViews": [{{"buffer": 0, "byteLength": {}}}], "buffers": [{{{}}}], {}}})",
                       fmt::join(accessors_, ","), buffer.size(),
                       uri.empty() ? "" : fmt::format(R"("uri": "{}")", uri), members);
  }
  [[nodiscard]] std::string glb(std::string_view members) const {
    const auto chunk = [](const char* type, const std::string& data) {
      return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(data.size())}).append(type, 4) +
             data;
    };
    const std::string chunks = chunk("JSON", text(members, "")) + chunk("BIN", buffer);
    return "glTF" + bytes_of<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) +
           chunks;
  }
  Model read(std::string_view members) { return model("a.glb", glb(members)); }

  const std::string mesh =
      R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}])";
  const std::string painted = R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [
      {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}])";
  std::string buffer;

 private:
  std::vector<std::string> accessors_;
};

// Where the model's only part has the vertex that is stored at `stored`.
Vec3 posed(const Model& model, Vec3 stored, float time) {
  const frame::Mesh& mesh = *model.parts.back().mesh;
  const frame::Influence& influence =
      mesh.influences.at(&vertex_at(mesh, stored) - mesh.vertices.data());
  frame::Poser poser;
  const auto joints = poser.joints(model, {{&model.clips.at(0), time}});
  std::array<float, 3> sum{};
  for (std::size_t k = 0; k < 12; ++k) {
    const Vec4 row = joints[influence.joints[k / 3]].rows[k % 3];
    sum[k % 3] +=
        influence.weights[k / 3] * (row.x * stored.x + row.y * stored.y + row.z * stored.z + row.w);
  }
  return {sum[0], sum[1], sum[2]};
}

TEST_F(GltfFiles, ReadAlikeWhereverTheirBuffersAre) {
  const std::string members = mesh + R"(, "nodes": [{"mesh": 0}])";
  const Model expected = read(members);
  EXPECT_EQ(vertex_at(*expected.parts.at(0).mesh, {0, 1, 0}).uv, (Vec2{0, 0}));
  folder.write("data/my mesh.bin", buffer);
  for (const std::string& uri :
       {"data:application/octet-stream;base64," + to_base64(buffer),
        std::string("data/my%20mesh.bin"), std::string(R"(Data\\my mesh.BIN)")}) {
    EXPECT_TRUE(frame::write_cooked(model("A.GLTF", "\xEF\xBB\xBF" + text(members, uri))) ==
                frame::write_cooked(expected))
        << notes;
  }
  model("a.gltf", text(members, "gone.bin"));
  EXPECT_EQ(notes, "error: its buffer 'gone.bin' does not exist\n");
}

TEST_F(GltfFiles, HaveTheirScenesNodesBakedAndMergedAndMirrorsTurnedOutwards) {
  add("VEC3", 3, {0, 0, 1, 0, 0, 1, 0, 0, 1});
  add("VEC4", 3, {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
  const Model baked = read(R"("scenes": [{"nodes": [0]}], "meshes": [{"primitives": [
      {"attributes": {"POSITION": 0, "NORMAL": 2, "TANGENT": 3}}]}], "nodes": [
      {"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 10,0,0,1], "children": [1, 2]},
      {"mesh": 0, "translation": [0, 0, 1]}, {"mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0}])");
  ASSERT_EQ(baked.parts.size(), 1);
  const frame::Mesh& both = *baked.parts[0].mesh;
  ASSERT_EQ(both.indices.size(), 6);
  EXPECT_TRUE(baked.joints.empty() && both.influences.empty());
  EXPECT_THAT(facing(both, 0), is_near({0, 0, 4}));
  EXPECT_THAT(facing(both, 1), is_near({0, 0, 4}));
  EXPECT_EQ(vertex_at(both, {12, 0, 2}).tangent, (Vec4{1, 0, 0, 1}));
  EXPECT_EQ(vertex_at(both, {8, 0, 0}).tangent, (Vec4{-1, 0, 0, -1}));
  EXPECT_THAT(vertex_at(both, {8, 0, 0}).normal, is_near({0, 0, 1}));
}

TEST_F(GltfFiles, MayHaveStripsSparseAndSmallNumbersAndMorphWeights) {
  add<std::uint8_t>("SCALAR", 1, {3, 0, 0, 0});
  add("VEC3", 1, {1, 1, 0});
  add("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 9, 9, 9}, R"(, "sparse": {"count": 1,
      "indices": {"bufferView": 0, "byteOffset": 60, "componentType": 5121},
      "values": {"bufferView": 0, "byteOffset": 64}})");
  add("VEC4", 4, std::vector<std::uint8_t>(16, 51), R"(, "normalized": true)");
  add("VEC3", 4, {0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4});
  const Model strip = read(R"("nodes": [{"mesh": 0}], "meshes": [{"weights": [0.5], "primitives": [
      {"mode": 5, "attributes": {"POSITION": 4, "COLOR_0": 5}, "targets": [{"POSITION": 6}]}]}])");
  const frame::Mesh& square = *strip.parts.at(0).mesh;
  EXPECT_THAT(facing(square, 0), is_near({0, 0, 1}));
  EXPECT_THAT(facing(square, 1), is_near({0, 0, 1}));
  EXPECT_THAT(vertex_at(square, {1, 1, 2}).color, ElementsAre(51, 51, 51, 51));
  EXPECT_THAT(notes, HasSubstr("warning: its morph targets are not supported"));
}

TEST_F(GltfFiles, KeepTheirMaterials) {
  folder.write("glow.png", png_of({5, 6, 7, 255}));
  const Model::Part part =
      read(painted + R"(, "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25,
      "doubleSided": true, "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 1},
      "normalTexture": {"index": 2, "scale": 2},
      "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
      "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1], "roughnessFactor": 0.125,
        "metallicRoughnessTexture": {"index": 1},
        "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
          {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.25]}}}}}],
      "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
      "textures": [{"source": 0, "sampler": 0}, {"source": 1}, {"source": 2}],
      "images": [{"uri": "data:image/png;base64,)" +
           to_base64(png_of({1, 2, 3, 4})) + R"("}, {"uri": "glow.png"}, {"uri": "gone.png"}])")
          .parts.at(0);
  const frame::Material& material = part.material;
  EXPECT_THAT(material, ::testing::FieldsAre("", Color{0.5, 1, 1, 1}, Vec3{4, 2, 0}, 1, 0.125, 0.25,
                                             2, frame::Blend::cut_out, true, true, ::testing::_,
                                             ::testing::_, material.emissive_map, ::testing::_));
  EXPECT_THAT(*material.color_map,
              ::testing::FieldsAre(1, 1, ElementsAre(1, 2, 3, 4), false,
                                   frame::Texture::Wrap::clamp, frame::Texture::Wrap::mirror));
  EXPECT_THAT(material.emissive_map->pixels, ElementsAre(5, 6, 7, 255));
  EXPECT_EQ(material.normal_map->pixels, frame::placeholder_texture()->pixels);
  EXPECT_THAT(notes, HasSubstr("error: its texture 'gone.png' does not exist"));
  EXPECT_THAT(notes, HasSubstr("warning: materials[0].emissiveTexture has other uvs"));
  // A quarter turn from the bottom left keeps the uvs within the picture.
  const Vec2 uv = vertex_at(*part.mesh, {1, 0, 0}).uv;
  EXPECT_THAT((Vec3{uv.x, uv.y}), is_near({0.25, 0.5}));
}

TEST_F(GltfFiles, MoveAMeshWithItsAnimatedNode) {
  add("SCALAR", 2, {0, 2});
  add("VEC3", 2, {0, 0, 0, 8, 0, 0});
  add("VEC3", 6, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0});
  const auto animated = [&](const char* sampler, const char* target) {
    return read(mesh +
                fmt::format(R"(, "nodes": [{{"translation": [0, 5, 0], "children": [1]}},
        {{"mesh": 0, "scale": [2, 2, 2]}}, {{"mesh": 0}}], "animations": [{0}, {0}])",
                            fmt::format(R"({{"name": "slide", "samplers": [{{"input": 2, {}}}],
                       "channels": [{{"sampler": 0, "target": {{{}}}}}]}})",
                                        sampler, target)));
  };
  const char* by_node = R"("node": 0, "path": "translation")";
  const Model linear = animated(R"("output": 3)", R"("path": "pointer", "extensions":
      {"KHR_animation_pointer": {"pointer": "/nodes/0/translation"}})");
  ASSERT_EQ(linear.parts.size(), 2);
  EXPECT_TRUE(linear.parts[0].mesh->influences.empty());
  EXPECT_EQ(linear.clips.at(0).seconds, 2);
  EXPECT_EQ(linear.clips.at(1).name, "slide 2");
  EXPECT_THAT(posed(linear, {2, 5, 0}, 0.5), is_near({4, 0, 0}));
  EXPECT_THAT(posed(animated(R"("output": 3, "interpolation": "STEP")", by_node), {2, 5, 0}, 1.9F),
              is_near({2, 0, 0}));
  // With flat ends, a quarter of the time covers 5/32 of the way.
  EXPECT_THAT(
      posed(animated(R"("output": 4, "interpolation": "CUBICSPLINE")", by_node), {2, 5, 0}, 0.5),
      is_near({3.25, 0, 0}));
}

TEST_F(GltfFiles, AreSkinnedByTheirJointsOrBakedIfNothingMoves) {
  add<std::uint8_t>("VEC4", 3, {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
  add("VEC4", 3, {1, 0, 0, 0, 3, 1, 0, 0, 1, 0, 0, 0});
  add("MAT4", 2, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,  //
                  1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
  add("SCALAR", 1, {0});
  add("VEC3", 1, {0, 1, 8});
  const std::string skinned = R"("meshes": [{"primitives": [{"attributes":
      {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}]}], "skins": [{"joints": [2, 1], "inverseBindMatrices": 4}],
      "nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 1, 4]}, {"children": [1]}])";
  const Model still = read(skinned);
  EXPECT_TRUE(still.joints.empty());
  EXPECT_NO_THROW(vertex_at(*still.parts.at(0).mesh, {0, 1, 4}));
  EXPECT_NO_THROW(vertex_at(*still.parts.at(0).mesh, {1, 0, 1}));
  const Model moving = read(skinned + R"(, "animations": [{"samplers": [{"input": 5, "output": 6}],
      "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}])");
  EXPECT_THAT(posed(moving, {0, 1, 0}, 0), is_near({0, 1, 8}));
  EXPECT_THAT(posed(moving, {1, 0, 0}, 0), is_near({1, 0, 2}));
}

TEST_F(GltfFiles, AreRefusedWithThePlaceThatIsWrong) {
  add<std::uint8_t>("SCALAR", 3, {0, 1, 7, 0});
  add("VEC3", 1, {0, NAN, 0});
  add("VEC3", 1000, {});
  const auto primitive = [](const char* members) {
    return fmt::format(R"("meshes": [{{"primitives": [{{{}}}]}}])", members);
  };
  for (const auto& [members, reason] : std::vector<std::pair<std::string, std::string>>{
           {R"("extensionsRequired": ["KHR_draco_mesh_compression"])",
            "needs the extension KHR_draco_mesh_compression, which is not supported"},
           {R"("nodes": [{"children": [1]}, {"children": [0]}])", "is its own ancestor"},
           {R"("nodes": [{"mesh": 3}])", "nodes[0].mesh is 3, but must be below 0"},
           {R"("nodes": [{"scale": [1, "2", 3]}])", "nodes[0].scale[1] must be a number"},
           {R"("nodes": [{}])", "has no triangles"},
           {primitive(R"("attributes": {"POSITION": 0}, "indices": 2)"),
            "names vertex 7, but there are 3"},
           {primitive(R"("attributes": {"POSITION": 3})"),
            "POSITION has a number that is not finite"},
           {primitive(R"("attributes": {"POSITION": 4})"), "accessors[4] goes past the end"}}) {
    EXPECT_TRUE(read(members).parts.empty());
    EXPECT_THAT(notes, HasSubstr(reason));
  }
}

TEST_F(GltfFiles, GiveAModelOrAnErrorWhateverIsDamaged) {
  const std::string whole = glb(painted + R"(, "materials": [{}])");
  auto random = seeded(1);
  for (int round = 0; round < 300; ++round) {
    std::string damaged =
        whole.substr(0, round % 10 == 0 ? 1 + random() % whole.size() : whole.size());
    damaged[random() % damaged.size()] = "0123456789-[{\xFF"[random() % 14];
    const bool is_refused = model("a.glb", damaged).parts.empty();
    EXPECT_EQ(is_refused, notes.contains("error: ")) << round;
  }
}

}  // namespace
}  // namespace magnetar::testing
