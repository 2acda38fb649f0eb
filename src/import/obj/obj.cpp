// assimp cuts the polygons into triangles and smooths them. It guesses in silence at much that is
// wrong, and names no line, so it is given a checked copy that holds nothing but geometry.

#include "import/obj/obj.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <charconv>
#include <cmath>
#include <ranges>
#include <span>
#include <utility>

#include "import/obj/mtl.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::import {
namespace obj {
namespace {

constexpr float crease_degrees = 60;  // where normals are made, a sharper edge stays sharp

[[noreturn]] void refuse(const Line& line, const std::string& fault) {
  throw Refusal(fmt::format("is damaged: line {} {}", line.number, fault));
}

std::vector<float> numbers_in(const Line& line, std::size_t least) {
  std::vector<float> numbers;
  std::string_view rest = line.rest;
  while (const std::optional<float> number = take_number(rest)) numbers.push_back(*number);
  if (const std::string_view word = take_word(rest); !word.empty()) {
    throw Refusal(
        fmt::format("is damaged: line {} has '{}', which is no number", line.number, word),
        word.contains(',') ? "export it with decimal points, not commas, as in 0.5"
                           : "export it again");
  }
  if (numbers.size() < least) refuse(line, "has too few numbers");
  return numbers;
}

class Geometry {
 public:
  Geometry(const std::vector<Line>& lines, Sources& sources) {
    for (const Line& line : lines) add_vertex(line);
    totals_ = std::exchange(counts_, {});
    for (const Line& line : lines) {
      if (const auto list = std::ranges::find(lists, line.keyword); list != lists.end()) {
        ++counts_[list - lists.begin()];
      } else if (line.keyword == "f") {
        add_face(line);
      } else if (line.keyword == "usemtl") {
        material_ = line.rest;
      } else if (line.keyword == "p" || line.keyword == "l" || line.keyword == "cstype") {
        sources.warning("its points, lines and curves are not supported, and are left out");
      }
    }
    // A mesh of assimp's has uvs, and normals, at every corner or at none.
    for (const auto& [key, faces] : faces_) {
      text += fmt::format("usemtl {}\n{}", materials.size(), faces);
      materials.push_back(key.first);
    }
  }

  std::string text;
  std::vector<std::string> materials;  // whose numbers the text has in their place

 private:
  static constexpr std::array<std::string_view, 3> lists{"v", "vt", "vn"};

  void add_vertex(const Line& line) {
    const auto list = std::ranges::find(lists, line.keyword);
    if (list == lists.end()) return;
    ++counts_[list - lists.begin()];
    std::vector<float> numbers = numbers_in(line, *list == "vt" ? 1 : 3);
    if (*list == "v" && numbers.size() < 6) numbers = {numbers[0], numbers[1], numbers[2], 1, 1, 1};
    numbers.resize(*list == "v" ? 6 : *list == "vt" ? 2 : 3);
    text += *list;
    for (const float number : numbers) fmt::format_to(std::back_inserter(text), " {:.8e}", number);
    text += '\n';
  }

  // From 1, or 0 if it is left out. A negative one counts back from the last so far.
  [[nodiscard]] std::int64_t index_in(const Line& line, std::string_view digits,
                                      std::size_t list) const {
    if (digits.empty() && list > 0) return 0;
    std::int64_t index = 0;
    if (std::from_chars(digits.begin(), digits.end(), index).ptr != digits.end() ||
        digits.empty()) {
      refuse(line, fmt::format("has '{}', which is no index", digits));
    }
    // Some exporters name uvs or normals that they never write.
    if (list > 0 && totals_[list] == 0) return 0;
    if (index < 0) index += counts_[list] + 1;
    if (index < 1 || index > totals_[list]) {
      refuse(line, fmt::format("names {} {}, but there are {}",
                               std::array{"vertex", "uv", "normal"}[list], digits, totals_[list]));
    }
    return index;
  }

  void add_face(const Line& line) {
    std::vector<std::array<std::int64_t, 3>> corners;
    std::array has{true, true, true};
    for (std::string_view rest = line.rest; !rest.empty();) {
      std::string_view word = take_word(rest);
      std::array<std::int64_t, 3>& corner = corners.emplace_back();
      for (std::size_t list = 0; list < lists.size(); ++list) {
        const std::string_view digits = word.substr(0, word.find('/'));
        word.remove_prefix(std::min(digits.size() + 1, word.size()));
        corner[list] = index_in(line, digits, list);
        has[list] = has[list] && corner[list] > 0;
      }
    }
    if (corners.size() < 3) refuse(line, "has a face with fewer than three corners");
    std::string& faces = faces_[{material_, has}];
    faces += 'f';
    for (const auto& [position, uv, normal] : corners) {
      faces += fmt::format(" {}", position);
      if (has[1]) faces += fmt::format("/{}", uv);
      if (has[2]) faces += fmt::format("{}{}", has[1] ? "/" : "//", normal);
    }
    faces += '\n';
  }

  std::array<std::int64_t, 3> counts_{};
  std::array<std::int64_t, 3> totals_{};
  std::string material_;
  std::map<std::pair<std::string, std::array<bool, 3>>, std::string> faces_;
};

// A vertex's colour is sRGB, from 0 to 1; but scanners count to 255.
std::array<std::uint8_t, 4> color_of(const aiColor4D& given) {
  const float whole = std::max({given.r, given.g, given.b}) > 1.5F ? 255 : 1;
  const auto linear = [&](float level) {
    const double coded = std::clamp(level / whole, 0.F, 1.F);
    return static_cast<std::uint8_t>(std::lrint(
        255 * (coded <= 0.04045 ? coded / 12.92 : maths::pow((coded + 0.055) / 1.055, 2.4))));
  };
  return {linear(given.r), linear(given.g), linear(given.b), 255};
}

frame::Mesh mesh_of(const aiMesh& source, const MaterialLibraries::Material& material) {
  frame::Mesh mesh;
  mesh.vertices.resize(source.mNumVertices);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    frame::Vertex& vertex = mesh.vertices[i];
    vertex.position = {source.mVertices[i].x, source.mVertices[i].y, source.mVertices[i].z};
    const aiVector3D normal = source.HasNormals() ? source.mNormals[i] : aiVector3D();
    vertex.normal = std::isfinite(normal.Length()) ? Vec3{normal.x, normal.y, normal.z} : Vec3();
    if (source.HasVertexColors(0)) vertex.color = color_of(source.mColors[0][i]);
    if (!source.HasTextureCoords(0)) continue;
    // OBJ counts v from the bottom.
    const aiVector3D uv = source.mTextureCoords[0][i];
    vertex.uv = {uv.x * material.uv_scale.x + material.uv_offset.x,
                 1 - (uv.y * material.uv_scale.y + material.uv_offset.y)};
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices == 3) mesh.indices.append_range(std::span(face.mIndices, 3));
  }
  return mesh;
}

}  // namespace
}  // namespace obj

Draft read_obj(const std::string& bytes, Sources& sources) {
  const std::vector<obj::Line> lines = obj::read_lines(bytes);
  const obj::Geometry geometry(lines, sources);
  Draft draft;
  if (geometry.materials.empty()) return draft;
  obj::MaterialLibraries libraries(sources);
  for (const obj::Line& line : lines) {
    if (line.keyword == "mtllib" && !line.rest.empty()) libraries.open(line.rest);
  }

  Assimp::Importer importer;
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, obj::crease_degrees);
  const aiScene* scene =
      importer.ReadFileFromMemory(geometry.text.data(), geometry.text.size(),
                                  aiProcess_Triangulate | aiProcess_GenSmoothNormals, "obj");
  if (scene == nullptr) throw Refusal(fmt::format("is damaged: {}", importer.GetErrorString()));

  std::map<std::string, std::pair<std::size_t, obj::MaterialLibraries::Material>> used;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    const aiString number = scene->mMaterials[mesh->mMaterialIndex]->GetName();
    const std::string& name = geometry.materials.at(std::stoul(number.C_Str()));
    const auto [entry, is_new] = used.try_emplace(name);
    auto& [index, material] = entry->second;
    if (is_new) {
      entry->second = {draft.materials.size(), libraries.read(name)};
      draft.materials.push_back(material.material);
    }
    draft.add({obj::mesh_of(*mesh, material), index});
  }
  return draft;
}

}  // namespace magnetar::import
