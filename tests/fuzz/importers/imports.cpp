#include "fuzz/importers/imports.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/ascii.hpp"
#include "frame/pose.hpp"
#include "frame/rays.hpp"
#include "fuzz/bundle.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing::fuzz {
namespace {

// However ".." is spelt: as it is, in UTF-16, or with the escapes of a URI or of JSON.
bool may_climb(std::string_view input) {
  std::string text = ascii::lower_case(input);
  std::erase(text, '\0');
  return text.contains("..") || text.contains("%2e") || text.contains("\\u00");
}

bool is_plain_name(const std::string& name) {
  constexpr std::size_t longest = 40;
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) || letter == '.'; };
  return name.size() < longest && !name.starts_with('.') && std::ranges::all_of(name, is_plain);
}

}  // namespace

std::expected<std::string, std::string> import_bundle(
    std::string_view input, import::Imported (*convert)(const std::filesystem::path&)) {
  Bundle files = unbundle(input);
  if (may_climb(input) || !std::ranges::all_of(files, is_plain_name, &File::name))
    return std::unexpected("it might leave its folder");
  const TemporaryFolder folder;
  for (File& file : files) {
    if (file.name.empty()) file.name = "main.gltf";
    folder.write(file.name, file.bytes);
  }
  import::Imported imported = convert(folder.path() / files[0].name);
  if (!imported.cooked.empty()) return std::move(imported.cooked);
  promise(!imported.receipt.notes.empty(), "a file that is refused has an error");
  return std::unexpected(imported.receipt.notes.back().message);
}

void use(const frame::Model& model) {
  frame::Poser poser;
  frame::Mix mix{.other_weight = 0.5F};
  std::span<const frame::Affine> joints = poser.joints(model, mix);
  for (const frame::Model::Clip& clip : model.clips) {
    mix.other = std::exchange(mix.playhead, {&clip, clip.seconds / 2});
    joints = poser.joints(model, mix);
  }
  for (const frame::Model::Part& part : model.parts) {
    std::vector<Vec3> points;
    frame::add_posed_points(*part.mesh, joints, points);
    std::ignore = frame::distance_to_triangles(points, part.mesh->indices, {{0, 0, 9}, {0, 0, -1}});
  }
}

}  // namespace magnetar::testing::fuzz
