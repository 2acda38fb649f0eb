#include "frame/cooked/formats.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "frame/cooked/record.hpp"

namespace magnetar::frame {
namespace {

using Maps = std::vector<std::shared_ptr<const Texture>>;

constexpr std::string_view texture_tag = "MGNTRTEX";
constexpr std::string_view model_tag = "MGNTRMDL";
constexpr std::array material_maps{&Material::color_map, &Material::normal_map,
                                   &Material::roughness_map, &Material::emissive_map};
constexpr std::array material_numbers{&Material::metallic, &Material::roughness, &Material::cutoff,
                                      &Material::normal_scale};
constexpr std::size_t smallest_item = 16;  // of any list whose items differ in size
constexpr auto require = RecordReader::require;

// These are written as they lie in memory. To change one is to change the format.
static_assert(sizeof(Vertex) == 52 && sizeof(Influence) == 24 && sizeof(Model::Joint) == 52 &&
              sizeof(Transform) == 40 && sizeof(Sphere) == 16);

// For types that hold nothing but floats.
template <class... Floats>
void require_finite(const Floats&... values) {
  const auto is_finite = []<class T>(const T& value) {
    return std::ranges::all_of(std::bit_cast<std::array<float, sizeof(T) / 4>>(value),
                               [](float number) { return std::isfinite(number); });
  };
  require((is_finite(values) && ...), "a number is not finite");
}

void write(RecordWriter& out, const Texture& texture) {
  out.value(texture.width);
  out.value(texture.height);
  out.value(texture.is_smooth);
  out.value(texture.wrap_u);
  out.value(texture.wrap_v);
  out.packed(texture.pixels);
}

Texture read_texture(RecordReader& in) {
  Texture texture;
  texture.width = in.value<std::uint32_t>();
  texture.height = in.value<std::uint32_t>();
  texture.is_smooth = in.choice(true);
  texture.wrap_u = in.choice(Texture::Wrap::mirror);
  texture.wrap_v = in.choice(Texture::Wrap::mirror);
  const auto [least, most] = std::minmax(texture.width, texture.height);
  require(least > 0 && most <= largest_texture, "a texture has the wrong size");
  texture.pixels = in.packed(std::size_t{4} * texture.width * texture.height);
  return texture;
}

void write(RecordWriter& out, const Mesh& mesh) {
  out.list(mesh.vertices);
  out.list(mesh.influences);
  out.list(mesh.indices);
  out.value(mesh.bounds);
}

Mesh read_mesh(RecordReader& in, std::size_t joints) {
  Mesh mesh{in.list<Vertex>(), in.list<Influence>(), in.list<std::uint32_t>(), in.value<Sphere>()};
  require(!mesh.indices.empty() && mesh.indices.size() % 3 == 0, "a mesh is not whole triangles");
  require(std::ranges::max(mesh.indices) < mesh.vertices.size(), "an index names no vertex");
  require(mesh.influences.empty() || mesh.influences.size() == mesh.vertices.size(),
          "a mesh is only partly skinned");
  require_finite(mesh.bounds);
  require(mesh.bounds.radius >= 0, "a mesh's radius is negative");
  for (const Vertex& at : mesh.vertices) require_finite(at.position, at.normal, at.tangent, at.uv);
  for (const auto& [moved_by, weights] : mesh.influences) {
    require(std::ranges::max(moved_by) < joints, "a vertex names no joint");
    require(std::ranges::min(weights) >= 0 &&
                std::abs(weights[0] + weights[1] + weights[2] + weights[3] - 1) < 1e-3F,
            "a vertex's weights do not add up to 1");
  }
  return mesh;
}

void write(RecordWriter& out, const Material& material, const Maps& maps) {
  out.text(material.name);
  out.value(material.color);
  out.value(material.emissive);
  for (const auto number : material_numbers) out.value(material.*number);
  out.value(material.blend);
  out.value(material.is_two_sided);
  out.value(material.is_unlit);
  for (const auto map : material_maps) {
    out.value(static_cast<std::uint32_t>(std::ranges::find(maps, material.*map) - maps.begin()));
  }
}

Material read_material(RecordReader& in, const Maps& maps) {
  Material material{in.text(), in.value<Color>(), in.value<Vec3>()};
  require_finite(material.color, material.emissive);
  for (const auto number : material_numbers) require_finite(material.*number = in.value<float>());
  material.blend = in.choice(Blend::additive);
  material.is_two_sided = in.choice(true);
  material.is_unlit = in.choice(true);
  for (const auto map : material_maps) {
    const auto index = in.value<std::uint32_t>();
    require(index < maps.size(), "a material names no texture");
    material.*map = maps[index];
  }
  return material;
}

void write(RecordWriter& out, const Model::Clip& clip) {
  out.text(clip.name);
  out.value(clip.seconds);
  out.count(clip.channels.size());
  for (const Model::Channel& channel : clip.channels) {
    out.value(channel.node);
    out.value(channel.target);
    out.value(channel.is_stepped);
    out.list(channel.times);
    out.list(channel.values);
  }
}

Model::Clip read_clip(RecordReader& in, std::size_t nodes) {
  Model::Clip clip{in.text(), in.value<float>()};
  require(std::isfinite(clip.seconds) && clip.seconds >= 0, "a clip has no proper length");
  for (std::size_t left = in.count(smallest_item); left > 0; --left) {
    Model::Channel channel{in.value<std::uint32_t>(), in.choice(Model::Channel::Target::scale),
                           in.choice(true), in.list<float>(), in.list<Vec4>()};
    require(channel.node < nodes, "a clip names no node");
    require(!channel.times.empty() && channel.times.size() == channel.values.size(),
            "a clip has not one value for each time");
    for (const float time : channel.times) require_finite(time);
    for (const Vec4& value : channel.values) require_finite(value);
    require(std::ranges::is_sorted(channel.times), "a clip's times are out of order");
    clip.channels.push_back(std::move(channel));
  }
  return clip;
}

void read_skeleton(RecordReader& in, Model& model) {
  for (std::size_t left = in.count(smallest_item); left > 0; --left) {
    Model::Node node{in.text(), in.value<std::int32_t>(), in.value<Transform>()};
    require(node.parent >= -1 && node.parent < std::ssize(model.nodes),
            "a node comes before its parent");
    require_finite(node.rest);
    model.nodes.push_back(std::move(node));
  }
  model.joints = in.list<Model::Joint>();
  require(model.joints.size() <= most_joints, "it has too many joints");
  for (const Model::Joint& joint : model.joints) {
    require(joint.node < model.nodes.size(), "a joint names no node");
    require_finite(joint.inverse_bind);
  }
}

Model read_model(RecordReader& in) {
  Model model;
  read_skeleton(in, model);
  for (std::size_t left = in.count(smallest_item); left > 0; --left) {
    model.clips.push_back(read_clip(in, model.nodes.size()));
  }
  Maps maps{nullptr};
  for (std::size_t left = in.count(smallest_item); left > 0; --left) {
    maps.push_back(std::make_shared<const Texture>(read_texture(in)));
  }
  for (std::size_t left = in.count(smallest_item); left > 0; --left) {
    model.parts.push_back({std::make_shared<const Mesh>(read_mesh(in, model.joints.size())),
                           read_material(in, maps)});
  }
  return model;
}

}  // namespace

std::string write_cooked(const Texture& texture) {
  RecordWriter out(texture_tag);
  write(out, texture);
  return std::move(out).finish();
}

std::string write_cooked(const Model& model) {
  RecordWriter out(model_tag);
  out.count(model.nodes.size());
  for (const Model::Node& node : model.nodes) {
    out.text(node.name);
    out.value(node.parent);
    out.value(node.rest);
  }
  out.list(model.joints);
  out.count(model.clips.size());
  for (const Model::Clip& clip : model.clips) write(out, clip);

  Maps maps{nullptr};
  for (const Model::Part& part : model.parts) {
    for (const auto map : material_maps) {
      if (!std::ranges::contains(maps, part.material.*map)) maps.push_back(part.material.*map);
    }
  }
  out.count(maps.size() - 1);
  for (std::size_t i = 1; i < maps.size(); ++i) write(out, *maps[i]);
  out.count(model.parts.size());
  for (const Model::Part& part : model.parts) {
    write(out, *part.mesh);
    write(out, part.material, maps);
  }
  return std::move(out).finish();
}

std::expected<Texture, std::string> read_cooked_texture(std::string_view bytes) {
  return read_record(bytes, texture_tag, read_texture);
}

std::expected<Model, std::string> read_cooked_model(std::string_view bytes) {
  return read_record(bytes, model_tag, read_model);
}

}  // namespace magnetar::frame
