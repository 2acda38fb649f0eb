#include "editor/level/placing.hpp"
#include "editor/assets/asset_tree.hpp"

#include <QMimeData>
#include <numbers>

#include "authoring/language/literals.hpp"
#include "authoring/staging/art_shelf.hpp"
#include "authoring/staging/scenery.hpp"
#include "editor/level/levels.hpp"
#include "editor/widgets/picker.hpp"
#include "maths/transform.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

struct Stock {
  const char* title;
  const char* name;
  const char* components;
  float height = 0;  // of its origin above the spot, if it has no mesh to stand on that
};

constexpr Stock stock[] = {
    {"Empty", "entity", "{}"},
    {"Floor", "floor",
     R"({"Transform": {"position": [0, -0.25, 0], "scale": [20, 0.5, 20]}, "Mesh": {}, "Material": {"color": [0.25, 0.27, 0.3, 1]}, "Collider": {}})"},
    {"Cube", "cube", R"({"Mesh": {}, "Material": {}, "Collider": {}})"},
    {"Sphere", "sphere",
     R"({"Mesh": {"shape": "Sphere"}, "Material": {}, "Collider": {"shape": "Sphere"}})"},
    {"Capsule", "capsule",
     R"({"Mesh": {"shape": "Capsule"}, "Material": {}, "Collider": {"shape": "Capsule"}})"},
    {"Cylinder", "cylinder", R"({"Mesh": {"shape": "Cylinder"}, "Material": {}})"},
    {"Cone", "cone", R"({"Mesh": {"shape": "Cone"}, "Material": {}})"},
    {"Trigger", "trigger", R"({"Collider": {"is_trigger": true}})", 0.5F},
    {"Camera", "camera", R"({"Camera": {}})", 1.7F},
    {"Point Light", "lamp", R"({"Light": {"intensity": 8}})", 2},
    {"Spot Light", "spot",
     R"({"Light": {"kind": "Spot", "intensity": 20, "direction": [0, -1, 0]}})", 3},
    {"Sun", "sun", R"({"Light": {"kind": "Directional", "direction": [0.6, -1, -0.45]}})", 4},
    {"Sky", "sky", R"({"Sky": {}})"},
    {"Particles", "particles", R"({"ParticleEmitter": {}})"},
    {"Sound", "sound", R"({"SoundSource": {}})", 1},
    {"Text", "text",
     R"({"Widget": {"anchor": "Top", "offset": [0, 24]}, "Text": {"text": "Text", "size": 48, "outline": 2}})"},
    {"Button", "button", R"({"Widget": {}, "Button": {}})"}};

Json with_components(std::string_view name, Json components, const ComponentTypes* built_in) {
  Json source = Json::object();
  source.key = name;
  for (Json& component : components.items) {
    if (built_in != nullptr) component.key = built_in->built_in(component.key).name;
  }
  if (!components.items.empty()) source.add("components", std::move(components));
  return source;
}

std::optional<Json> source_for(Desk& desk, const std::string& file) {
  const PrefabShelf& prefabs = desk.levels->prefabs();
  const Vocabulary& vocabulary = *desk.workspace.vocabulary();
  const std::string leaf = file.substr(file.rfind('/') + 1);
  const std::string stem = leaf.substr(0, leaf.find('.', 1));
  if (const std::string name = prefabs.name_of(file); !name.empty()) {
    Json source = object_of({{"prefab", Json::string(name)}});
    source.key = stem;
    return source;
  }
  if (const TypeEntry* type =
          asset_kind_of(file) == AssetKind::blueprint ? vocabulary.type_in(file) : nullptr)
    return with_components(stem, object_of({{type->name, Json::object()}}), nullptr);
  for (const auto& [kind, component] : {std::pair("model", "Mesh"), {"sound", "SoundSource"}}) {
    if (const std::string name = media_name_of(vocabulary, kind, file); !name.empty())
      return with_components(stem,
                             object_of({{component, object_of({{kind, Json::string(name)}})}}),
                             prefabs.types().get());
  }
  return std::nullopt;
}

// Gives it the position at which it stands on the spot.
void stand(Json& source, OpenLevel& level, const SceneEntity& parent, Vec3 spot) {
  Scene alone("", true);
  alone.update(source, level.desk.levels->prefabs());
  const Bounds bounds = Scenery(alone, level.desk.levels->art()).bounds_of(alone.entities());
  spot.y += std::max(alone.root().world.position.y - bounds.least.y, 0.F);
  Transform local = alone.root().local;
  local.position = maths::inverse_transform_point(parent.world, spot);
  std::ignore = SceneEdit(source, alone).assign(placing(alone, alone.root(), local));
}

void place(OpenLevel& level, std::vector<Json> sources, const std::string& parent,
           std::optional<Vec3> spot) {
  if (sources.empty()) return;
  const std::string label = "Add " + sources[0].key;
  level.edit(label, [&](SceneEdit& edit) -> Outcome<EntityPaths> {
    const SceneEntity* above = parent.empty() ? &edit.scene().root() : edit.scene().find(parent);
    for (Json& source : sources) {
      const Outcome<void> fits = level.desk.levels->prefabs().check_placing(source, level.file());
      if (!fits) return std::unexpected(fits.error());
      if (spot && above != nullptr) stand(source, level, *above, *spot);
    }
    return edit.add(parent, std::move(sources));
  });
}

}  // namespace

std::vector<std::string> placeable_files(Desk& desk, const QMimeData& dragged) {
  std::vector<std::string> files;
  for (const QByteArray& line : dragged.data(files_mime_type).split('\n')) {
    if (!line.isEmpty() && source_for(desk, line.toStdString()))
      files.push_back(line.toStdString());
  }
  return files;
}

void place_files(OpenLevel& level, const std::vector<std::string>& files, const std::string& parent,
                 std::optional<Vec3> spot) {
  std::vector<Json> sources;
  for (const std::string& file : files) {
    if (std::optional<Json> source = source_for(level.desk, file))
      sources.push_back(std::move(*source));
  }
  place(level, std::move(sources), parent, spot);
}

void ask_to_place(QWidget* owner, QPoint global, OpenLevel& level, const std::string& parent,
                  std::optional<Vec3> spot) {
  // A key's first letter says what it is.
  std::vector<Choice> choices;
  for (const Stock& one : stock) choices.push_back({std::string("s") + one.title, one.title});
  for (const std::string& file : level.desk.workspace.files()) {
    if (const std::optional<Json> source = source_for(level.desk, file))
      choices.push_back({.key = "f" + file,
                         .title = source->key,
                         .detail = file,
                         .favour = source->find("prefab") != nullptr ? 0. : -10.});
  }
  for (const AuthoredText& prefab : level.desk.workspace.vocabulary()->cpp_prefabs())
    choices.push_back({"c" + prefab.file, prefab.file, "C++ prefab"});
  if (spot) spot = on_grid(level.desk, *spot);
  const auto picked = [level = QPointer(&level), parent, spot](const std::string& key) {
    if (level == nullptr) return;
    const std::string name = key.substr(1);
    if (key[0] == 'f') return place_files(*level, {name}, parent, spot);
    if (key[0] == 'c') {
      Json source = object_of({{"prefab", Json::string(name)}});
      source.key = name.substr(name.rfind('/') + 1);
      return place(*level, {source}, parent, spot);
    }
    const Stock& one = *std::ranges::find(stock, name, &Stock::title);
    const Json components = *parse_json(one.components);
    const bool has_own_place = components.find("Transform") || components.find("Widget");
    std::optional<Vec3> raised = has_own_place ? std::nullopt : spot;
    if (raised) raised->y += one.height;
    place(*level, {with_components(one.name, components, &level->scene().types())}, parent, raised);
  };
  Picker::open(owner, global, {"Add an entity", [choices] { return choices; }, picked});
}

Steps steps_of(const Desk& desk, bool is_inverted) {
  if (desk.preferences.get("level/snaps").toBool() == is_inverted) return {};
  const auto step = [&](int which) {
    return desk.preferences.get(step_settings[which].key, step_settings[which].usual).toDouble();
  };
  return {step(0), step(1) * std::numbers::pi / 180, step(2)};
}

Vec3 on_grid(const Desk& desk, Vec3 spot) {
  const double step = std::max(steps_of(desk).metres, 0.01);
  const auto stepped = [&](float lane) {
    return static_cast<float>(std::round(lane / step) * step);
  };
  return {stepped(spot.x), spot.y, stepped(spot.z)};
}

}  // namespace magnetar::editor
