// What pointers can reach. A property has a function that reads it, and if it can change, a macro
// that sets it and one that interpolates it.

#include <fmt/format.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "import/behaviour/pointers.hpp"
#include "import/behaviour/toolkit/toolkit.hpp"
#include "import/gltf/node_tree.hpp"
#include "import/writing/literals.hpp"

namespace magnetar::import::behaviour {
namespace {

using gltf::Field;

constexpr std::string_view own = "/extensions/KHR_interactivity";
constexpr std::string_view is_node = "array_has_index(nodes, index)";

struct Property {
  std::string pattern;
  std::string name;
  std::string_view type;
  std::string exists = "true";  // a formula of the pattern's indices: `index`, and then `item`
};

// With a `field`, such as Transform.position, the formula has that of `target` as `field`.
void add_reader(Toolkit& toolkit, const Property& property, std::string_view formula,
                std::string_view field = {}, std::string_view target = "nodes[index]") {
  const auto indices = std::ranges::count(property.pattern, '{');
  Routine& read = toolkit.calculation(
      "pointer/get " + property.pattern, "read_" + property.name,
      fmt::format("{}-> result: {}, isValid: bool",
                  indices == 0 ? "" : (indices == 1 ? "index: int " : "index: int, item: int "),
                  property.type));
  if (!field.empty()) read.sketch.let("field", fmt::format("get:{}", field), {{"target", target}});
  if (property.exists == "true") return read.give({{"result", formula}, {"isValid", "true"}});
  read.sketch.let("exists", property.exists);
  read.give({{"result", fmt::format("select(exists, {}, unset_{}())", formula,
                                    type_named(property.type)->signature)},
             {"isValid", "exists"}});
}

// Gives the start of the function that writes `value`, for the caller to draw.
Chain add_writer(Toolkit& toolkit, const Property& property) {
  const ValueType& type = *type_named(property.type);
  const std::string params = fmt::format("index: int, value: {}", type.name);
  Routine& write = toolkit.function("write_" + property.name, params, "");
  Routine& set = toolkit.members.add_macro(
      "set_" + property.name, params, fmt::format("Sets {}.", property.pattern), {"out", "err"});
  toolkit.offer("pointer/set " + property.pattern, set);
  const Chain exists = set.entry().when(property.exists);
  exists.otherwise().leave("err");
  const std::string list = fmt::format("'{}'", property.name);
  (type.is_real() ? exists.run("call:claim", {{"list", list}, {"index", "index"}}) : exists)
      .run(write.node_type(), {{"index", "index"}, {"value", "value"}})
      .leave("out");
  if (!type.is_real()) return write.entry();
  toolkit.offer(
      "pointer/interpolate " + property.pattern,
      add_interpolation(toolkit.members,
                        {property.name, &type, property.name == "rotation", property.name, "index",
                         "call:read_" + property.name, write.node_type(), property.exists}));
  // The standard leaves it open what an invalid value does, but it is no error.
  return write.entry().when(joined(type, "abs(value{0}) <= 1e9", " and "));
}

Property of_node(std::string_view path, std::string name, std::string_view type) {
  return {fmt::format("/nodes/{{}}/{}", path), std::move(name), type, std::string(is_node)};
}

void add_transforms(Toolkit& toolkit) {
  toolkit.members.add_variable("nodes: array<entity>", "The entity for each of the file's nodes.");
  toolkit.pure("widened", "v: vec3 -> Float3").give({{"result", "float3(v.x, v.y, v.z)"}});
  toolkit.pure("widened_rotation", "q: quat -> Float4")
      .give({{"result", "float4(q.x, q.y, q.z, q.w)"}});
  for (const auto& [name, field] : {std::pair("translation", "Transform.position"),
                                    {"rotation", "Transform.rotation"},
                                    {"scale", "Transform.scale"}}) {
    const bool turns = std::string_view(name) == "rotation";
    const Property property = of_node(name, name, turns ? "Float4" : "Float3");
    add_reader(toolkit, property, turns ? "widened_rotation(field)" : "widened(field)", field);
    add_writer(toolkit, property)
        .run(fmt::format("set:{}", field),
             {{"target", "nodes[index]"},
              {"value", turns ? "make_quat(value.x, value.y, value.z, value.w)"
                              : "make_vec3(value.x, value.y, value.z)"}});
  }
  add_reader(toolkit, of_node("matrix", "matrix", "Float4x4"),
             "mat_compose(read_translation(index), read_rotation(index), read_scale(index))");
  add_reader(toolkit, of_node("globalMatrix", "global_matrix", "Float4x4"),
             "select(parent_of(index) < 0, read_matrix(index), "
             "mat_mul_float4x4(read_global_matrix(parent_of(index)), read_matrix(index)))");
}

void add_switches(Toolkit& toolkit) {
  Routine& shown = toolkit.pure("is_shown", "target: entity -> bool", "Whatever its parents are.");
  shown.sketch.let("can_hide", "has:Visibility", {{"target", "target"}});
  shown.sketch.let("visible", "get:Visibility.visible", {{"target", "target"}});
  shown.give({{"result", "not can_hide or visible"}});
  const Property visible = of_node("extensions/KHR_node_visibility/visible", "visible", "bool");
  add_reader(toolkit, visible, "is_shown(nodes[index])");
  add_writer(toolkit, visible)
      .run("set_visible", {{"visible", "value"}, {"target", "nodes[index]"}});

  for (const char* stem : {"select", "hover"}) {
    const std::string set = fmt::format("un{}able", stem);
    const Property property =
        of_node(fmt::format("extensions/KHR_node_{0}ability/{0}able", stem), set.substr(2), "bool");
    toolkit.members.add_variable(set + ": set<entity>", "So is all that is below these.");
    add_reader(toolkit, property, fmt::format("not set_contains({}, nodes[index])", set));
    const Chain allows = add_writer(toolkit, property).when("value");
    allows.run("set_remove", {{"set", set}, {"value", "nodes[index]"}});
    allows.otherwise().run("set_add", {{"set", set}, {"value", "nodes[index]"}});
  }
}

void add_materials(Toolkit& toolkit, const Field& materials) {
  struct Factor {
    std::string_view path, name, type, field, formula;
    double fallback;
  };
  constexpr Factor factors[] = {
      {"pbrMetallicRoughness/baseColorFactor", "base_color", "Float4", "color",
       "make_color(max(value.x, 0.0), max(value.y, 0.0), max(value.z, 0.0), clamp(value.w))", 1},
      {"emissiveFactor", "emissive", "Float3", "emissive",
       "make_color(max(value.x, 0.0), max(value.y, 0.0), max(value.z, 0.0))", 0},
      {"extensions/KHR_materials_emissive_strength/emissiveStrength", "emissive_strength", "float",
       "emissive_strength", "max(value, 0.0)", 1},
      {"pbrMetallicRoughness/metallicFactor", "metallic", "float", "metallic", "clamp(value)", 1},
      {"pbrMetallicRoughness/roughnessFactor", "roughness", "float", "roughness", "clamp(value)",
       1}};
  toolkit.members.add_variable("material_users: array<array<entity>>",
                               "The entities that have each of the file's materials.");
  for (const auto& [path, name, type_name, field, formula, fallback] : factors) {
    const ValueType& type = *type_named(type_name);
    const std::string list = fmt::format("material_{}", name);
    json::Value& values =
        toolkit.members.add_variable(fmt::format("{}: array<{}> = []", list, type.name)).initial;
    for (const Field& material : materials.items()) {
      const Field given = field_at(material, path);
      std::vector<double> numbers(type.size(), fallback);
      for (std::size_t i = 0; given && i < numbers.size(); ++i) {
        const Field number = type.is_struct() ? given.at(i) : given;
        numbers[i] = literal(number.number()).to_real().value_or(fallback);
      }
      values.push(type.of(numbers));
    }
    const Property property{fmt::format("/materials/{{}}/{}", path), std::string(name), type.name,
                            "array_has_index(material_users, index)"};
    add_reader(toolkit, property, list + "[index]");
    add_writer(toolkit, property)
        .run("array_set", {{"array", list}, {"index", "index"}, {"value", "value"}})
        .run("for_each", {{"array", "material_users[index]"}})
        .gives("user", "element")
        .by("body")
        .run(fmt::format("set:Material.{}", field), {{"target", "user"}, {"value", formula}});
  }
}

// A formula's number, which is -1 where there is none. If it is an index into a `list`, it can be
// had as a reference too, and else only as the drafts' int.
void add_number(Toolkit& toolkit, Property property, std::string_view list,
                std::string_view formula) {
  property.exists = fmt::format("{} >= 0", formula);
  add_reader(toolkit, property, formula);
  if (list.empty()) return;
  property.name += "_reference";
  property.type = "Ref";
  add_reader(toolkit, property, fmt::format("reference('{}', {})", list, formula));
}

// The numbers that a pattern stands for, in a list for each {} of it.
json::Value numbers_at(const Field& from, std::string_view path) {
  if (const std::size_t open = path.find("/{}"); open != path.npos) {
    const std::string_view rest = path.substr(std::min(open + 4, path.size()));
    json::Value all = json::Value::array();
    for (const Field& item : field_at(from, path.substr(0, open)).items()) {
      const bool is_object = rest.empty() && item.value().kind == json::Kind::object;
      all.push(is_object ? literal(all.items.size()) : numbers_at(item, rest));
    }
    return all;
  }
  if (path.ends_with(".length"))
    return literal(field_at(from, path.substr(0, path.rfind('.'))).size());
  const Field number = field_at(from, path);
  return number ? literal(number.whole()) : literal(-1);
}

void add_structure(Toolkit& toolkit, const Field& root, const gltf::NodeTree& tree) {
  struct Link {
    std::string_view path, name, list;
  };
  constexpr Link links[] = {{"animations.length", "animation_count"},
                            {"animations/{}", "animation", "animations"},
                            {"cameras.length", "camera_count"},
                            {"materials.length", "material_count"},
                            {"materials/{}", "material", "materials"},
                            {"meshes.length", "mesh_count"},
                            {"meshes/{}", "mesh", "meshes"},
                            {"meshes/{}/primitives.length", "primitive_count"},
                            {"meshes/{}/primitives/{}/material", "primitive_material", "materials"},
                            {"nodes.length", "node_count"},
                            {"nodes/{}", "node", "nodes"},
                            {"nodes/{}/camera", "node_camera", "cameras"},
                            {"nodes/{}/children.length", "child_count"},
                            {"nodes/{}/children/{}", "child", "nodes"},
                            {"nodes/{}/mesh", "node_mesh", "meshes"},
                            {"nodes/{}/skin", "node_skin", "skins"},
                            {"scene", "scene", "scenes"},
                            {"scenes.length", "scene_count"},
                            {"scenes/{}/nodes.length", "root_count"},
                            {"scenes/{}/nodes/{}", "root", "nodes"},
                            {"skins.length", "skin_count"},
                            {"skins/{}/joints.length", "joint_count"},
                            {"skins/{}/joints/{}", "joint", "nodes"},
                            {"skins/{}/skeleton", "skeleton", "nodes"}};
  constexpr std::pair<std::string_view, std::string_view> by_indices[] = {
      {"int", "{0}"},
      {"array<int>", "array_get_or({0}, index, -1)"},
      {"array<array<int>>",
       "select(array_has_index({0}, index), array_get_or({0}[index], item, -1), -1)"}};
  for (const auto& [path, name, list] : links) {
    const auto [type, formula] = by_indices[std::ranges::count(path, '{')];
    const std::string table = fmt::format("file_{}", name);
    toolkit.members.variables.push_back({table, std::string(type), numbers_at(root, path)});
    add_number(toolkit, {fmt::format("/{}", path), std::string(name), "int"}, list,
               fmt::format(fmt::runtime(formula), table));
  }
  json::Value& parents = toolkit.members.add_variable("file_parent: array<int> = []").initial;
  for (const gltf::NodeTree::Node& node : tree.nodes)
    parents.push(node.parent ? literal(*node.parent) : literal(-1));
  toolkit.pure("parent_of", "node: int -> int", "Or -1.")
      .give({{"result", "array_get_or(file_parent, node, -1)"}});
  add_number(toolkit, of_node("parent", "parent", "int"), "nodes", "parent_of(index)");
}

void add_camera(Toolkit& toolkit) {
  const auto add = [&](std::string_view path, std::string_view type, std::string_view formula,
                       std::string_view field = {}) {
    const std::string name = "camera_" + cleaned(ascii::lower_case(path), "/");
    add_reader(toolkit, {fmt::format("{}/activeCamera/{}", own, path), name, type},
               fmt::format("select(is_valid(active_camera()){}, {}, unset_{}())",
                           path.starts_with("perspective")    ? " and not is_flat(active_camera())"
                           : path.starts_with("orthographic") ? " and is_flat(active_camera())"
                                                              : "",
                           formula, type_named(type)->signature),
               field, "active_camera()");
  };
  Routine& flat = toolkit.pure("is_flat", "camera: entity -> bool");
  flat.sketch.let("orthographic", "get:Camera.orthographic", {{"target", "camera"}});
  flat.give({{"result", "orthographic"}});
  toolkit.pure("camera_place", "-> transform", "Within the file's scene.")
      .give(
          {{"result", "relative_transform(world_transform(), world_transform(active_camera()))"}});
  add("position", "Float3", "widened(camera_place().position)");
  add("rotation", "Float4", "widened_rotation(camera_place().rotation)");
  add("perspective/aspectRatio", "float", "screen_size().x / screen_size().y");
  add("perspective/yfov", "float", "field", "Camera.field_of_view");
  add("orthographic/xmag", "float", "field / 2.0 * screen_size().x / screen_size().y",
      "Camera.height");
  add("orthographic/ymag", "float", "field / 2.0", "Camera.height");
  for (const char* kind : {"perspective", "orthographic"}) {
    add(fmt::format("{}/znear", kind), "float", "field", "Camera.near_distance");
    add(fmt::format("{}/zfar", kind), "float", "field", "Camera.far_distance");
  }
}

void add_state(Toolkit& toolkit, const gltf::Document& document) {
  const auto of_animation = [&](std::string_view path, std::string name, std::string_view type,
                                std::string_view formula) {
    add_reader(toolkit,
               {fmt::format("/animations/{{}}{}/{}", own, path), std::move(name), type,
                "array_has_index(clips, index)"},
               formula);
  };
  of_animation("isPlaying", "is_playing", "bool", "map_contains(stop_times, index)");
  of_animation("minTime", "min_time", "float", "clip_starts[index]");
  of_animation("maxTime", "max_time", "float", "clip_ends[index]");
  of_animation("playhead", "playhead", "float", "time_in_clip(index)");
  of_animation("virtualPlayhead", "virtual_playhead", "float", "map_get(playheads, index, 0.0)");
  add_reader(
      toolkit,
      {fmt::format("/{}/{{}}", delays_list), "delay", "Ref", "map_contains(delay_timers, index)"},
      fmt::format("reference('{}', index)", delays_list));
  add_reader(toolkit, {fmt::format("/{}/{{}}", events_list), "event", "Ref", "index >= 0"},
             fmt::format("reference('{}', index)", events_list));

  const auto constant = [&](const std::string& path, std::string_view type,
                            std::string_view value) {
    const Property property{fmt::format("{}/{}", own, path), cleaned(path, "/"), type};
    if (toolkit.find("pointer/get " + property.pattern).empty())
      add_reader(toolkit, property, value);
  };
  constant("asset/majorVersion", "int", "2");
  constant("asset/minorVersion", "int", "0");
  for (const char* what :
       {"Animations", "Delays", "PropertyInterpolations", "VariableInterpolations"})
    constant(fmt::format("limits/maxActive{}", what), "int", "2147483647");
  for (const Field& used : document["extensionsUsed"].items()) {
    if (gltf::is_supported_extension(used.text()))
      constant(fmt::format("asset/extensions/{}/enabled", used.text()), "bool", "true");
  }
}

}  // namespace

void add_properties(Toolkit& toolkit, gltf::Document& document, const gltf::NodeTree& tree) {
  add_transforms(toolkit);
  add_switches(toolkit);
  add_materials(toolkit, document["materials"]);
  add_structure(toolkit, document.root(), tree);
  add_camera(toolkit);
  add_state(toolkit, document);
}

}  // namespace magnetar::import::behaviour
