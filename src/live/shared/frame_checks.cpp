#include "live/shared/frame_checks.hpp"

#include <algorithm>
#include <bit>

#include "core/utf8.hpp"
#include "live/wire/encoding.hpp"

namespace magnetar::live {
namespace {

// With no branch, so that a whole struct is tested in a few vector instructions.
template <class T>
bool is_finite(const T& value) {
  if constexpr (std::is_same_v<T, float>) {
    constexpr std::uint32_t exponent = 0x7F80'0000;
    return (std::bit_cast<std::uint32_t>(value) & exponent) != exponent;
  } else if constexpr (std::is_scalar_v<T>) {
    static_assert(!std::is_floating_point_v<T>);
    return true;
  } else {
    return with_fields(
        value, [](const auto&... fields) { return (unsigned{is_finite(fields)} & ...) != 0; });
  }
}

template <class T>
bool drop_unless_finite(std::vector<T>& items) {
  return std::erase_if(items, [](const T& item) { return !is_finite(item); }) != 0;
}

// For what others refer to by its place in a list.
template <class T>
bool reset_unless_finite(T& item) {
  if (is_finite(item)) return false;
  item = {};
  return true;
}

// A byte for a byte, since widgets refer to them by offset.
void mend_letters(std::string& letters) {
  std::size_t at = 0;
  while (const auto bad = utf8::find_invalid(std::string_view(letters).substr(at))) {
    at += *bad;
    letters[at] = '?';
  }
}

void check_references(const frame::Frame& frame) {
  const auto require_among = [](std::uint32_t number, const auto& list, const char* fault) {
    require(number == frame::none || number < list.size(), fault);
  };
  const auto require_texture = [&](std::uint32_t number) {
    require_among(number, frame.resources.textures, "it uses a texture that it does not list");
  };
  for (const frame::Batch& batch : frame.batches) {
    require(batch.mesh < frame.resources.meshes.size(), "it uses a mesh that it does not list");
    for (const std::uint32_t map :
         {batch.color_map, batch.normal_map, batch.roughness_map, batch.emissive_map}) {
      require_texture(map);
    }
  }
  for (const frame::Instance& instance : frame.instances) {
    require(instance.batch < frame.batches.size(), "an instance names no batch");
    require(std::size_t{instance.first_joint} + instance.joint_count <= frame.joints.size(),
            "an instance names joints that are not there");
  }
  for (const frame::Particle& particle : frame.particles) require_texture(particle.texture);
  for (const frame::Widget& widget : frame.widgets) {
    require_texture(widget.texture);
    require_among(widget.text.font, frame.resources.fonts, "it uses a font that it does not list");
    require(std::size_t{widget.text.start} + widget.text.length <= frame.letters.size(),
            "a text names letters that are not there");
  }
}

}  // namespace

bool make_sound(frame::Frame& frame) {
  check_references(frame);
  require(is_finite(frame.screen) && frame.screen.x > 0 && frame.screen.y > 0,
          "its screen has no proper size");
  mend_letters(frame.letters);
  bool has_left_out = reset_unless_finite(frame.camera);
  has_left_out |= reset_unless_finite(frame.environment);
  for (auto& joint : frame.joints) has_left_out |= reset_unless_finite(joint);
  for (frame::Batch& batch : frame.batches) {
    if (is_finite(batch)) continue;
    batch = {.mesh = batch.mesh};
    has_left_out = true;
  }
  [&](auto&... lists) { ((has_left_out |= drop_unless_finite(lists)), ...); }(
      frame.lights, frame.instances, frame.particles, frame.lines, frame.widgets);
  return has_left_out;
}

bool make_sound(frame::Mesh& mesh) {
  require(mesh.indices.size() % 3 == 0, "a mesh is not whole triangles");
  require(mesh.indices.empty() || std::ranges::max(mesh.indices) < mesh.vertices.size(),
          "an index names no vertex");
  require(mesh.influences.empty() || mesh.influences.size() == mesh.vertices.size(),
          "a mesh is only partly skinned");
  bool has_left_out = reset_unless_finite(mesh.bounds);
  for (frame::Influence& influence : mesh.influences)
    has_left_out |= reset_unless_finite(influence);
  if (std::ranges::all_of(mesh.vertices, is_finite<frame::Vertex>)) return has_left_out;

  const auto is_sound = [&](std::uint32_t index) { return is_finite(mesh.vertices[index]); };
  std::vector<std::uint32_t> kept;
  for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
    if (std::all_of(corner, corner + 3, is_sound)) kept.insert(kept.end(), corner, corner + 3);
  }
  mesh.indices = std::move(kept);
  for (frame::Vertex& vertex : mesh.vertices) reset_unless_finite(vertex);
  return true;
}

bool make_sound(frame::Texture& texture) {
  require(std::max(texture.width, texture.height) <= frame::largest_texture &&
              texture.pixels.size() == std::size_t{4} * texture.width * texture.height,
          "a texture has the wrong size");
  return false;
}

bool make_sound(frame::Font& font) {
  mend_letters(font.name);
  return false;
}

}  // namespace magnetar::live
