#include "import/importing.hpp"

#include <fmt/format.h>

#include "frame/cooked/formats.hpp"
#include "import/import.hpp"
#include "maths/vec4d.hpp"
#include "picture/png.hpp"

void magnetar::PrintTo(const Vec3& vector, std::ostream* out) {
  *out << fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

namespace magnetar::testing {
namespace {

using maths::widen;

std::string notes_of(const import::Imported& imported) {
  std::string text;
  for (const auto& note : imported.receipt.notes) {
    text += fmt::format("{}: {}\n", severity_name(note.severity), note.message);
  }
  return text;
}

bool are_near(Vec3 a, Vec3 b) { return maths::length(widen(a) - widen(b)) < 1e-4; }

}  // namespace

frame::Model Importing::model(const std::string& name, std::string_view bytes) {
  const import::Imported imported = import::import_model(folder.write(name, bytes));
  notes = notes_of(imported);
  return imported.cooked.empty() ? frame::Model()
                                 : frame::read_cooked_model(imported.cooked).value();
}

frame::Texture Importing::texture(std::string_view bytes) {
  const import::Imported imported = import::import_texture(folder.write("picture.png", bytes));
  notes = notes_of(imported);
  return imported.cooked.empty() ? frame::Texture()
                                 : frame::read_cooked_texture(imported.cooked).value();
}

std::string png_of(std::vector<std::uint8_t> pixels) {
  const auto width = static_cast<std::uint32_t>(pixels.size() / 4);
  return frame::encode_png({width, 1, std::move(pixels)}).value();
}

::testing::Matcher<Vec3> is_near(Vec3 expected) {
  return ::testing::Truly([=](Vec3 found) { return are_near(found, expected); });
}

const frame::Vertex& vertex_at(const frame::Mesh& mesh, Vec3 position) {
  for (const frame::Vertex& vertex : mesh.vertices) {
    if (are_near(vertex.position, position)) return vertex;
  }
  throw std::out_of_range("no vertex is at " + ::testing::PrintToString(position));
}

Vec3 facing(const frame::Mesh& mesh, std::size_t triangle) {
  const auto corner = [&](std::size_t k) {
    return widen(mesh.vertices[mesh.indices[3 * triangle + k]].position);
  };
  return maths::cross(corner(1) - corner(0), corner(2) - corner(0)).vec3();
}

}  // namespace magnetar::testing
