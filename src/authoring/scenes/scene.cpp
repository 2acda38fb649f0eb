#include "authoring/scenes/scene.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "authoring/files/relocation.hpp"
#include "authoring/scenes/prefab_shelf.hpp"
#include "maths/transform.hpp"

namespace magnetar::authoring {
namespace {

// Prefabs within prefabs multiply, so a few short files could otherwise fill the memory.
constexpr std::size_t most_entities = 500'000;

bool is_entity(const Json& source) {
  return source.kind == json::Kind::object && !source.key.empty() && source.key != "." &&
         !source.key.contains('/');
}

struct Child {
  std::string_view name;
  const SceneEntity* base = nullptr;
  const Json* source = nullptr;
};

// Those of the prefab come first.
std::vector<Child> children_from(const SceneEntity* base, std::span<const Json> sources) {
  std::vector<Child> children;
  std::unordered_map<std::string_view, std::size_t> inherited;
  for (std::size_t i = 0; base != nullptr && i < base->children.size(); ++i) {
    children.push_back({base->children[i]->name, base->children[i].get()});
    if (!sources.empty()) inherited.emplace(children.back().name, i);
  }
  for (const Json& source : sources) {
    if (!is_entity(source)) continue;
    const auto known = inherited.find(source.key);
    (known != inherited.end() ? children[known->second] : children.emplace_back(source.key))
        .source = &source;
  }
  return children;
}

void list(SceneEntity& entity, const std::function<void(SceneEntity&)>& note) {
  for (const auto& child : entity.children) {
    note(*child);
    list(*child, note);
  }
}

}  // namespace

struct Scene::Pass {
  PrefabShelf& prefabs;
  bool has_new_types = false;
  bool has_changed = false;
  bool has_new_shape = false;
  std::size_t count = 0;
};

const SceneEntity& SceneEntity::instance() const {
  return is_inherited ? parent->instance() : *this;
}

bool SceneEntity::is_within(const SceneEntity& other) const {
  return this == &other || (parent != nullptr && parent->is_within(other));
}

void Scene::update(const Json& document, PrefabShelf& prefabs) {
  // What is replaced stays until the end, so that nothing new can have its address.
  const auto old_types = std::exchange(types_, prefabs.types());
  Pass pass{prefabs, old_types != types_, false, shape_revision_ == 0};
  if (is_prefab_) {
    root_.name = asset_kind_of(file_) ? stem_of(file_) : last_part_of(file_);
    follow(root_, &document, pass);
  } else {
    follow_children(root_, members_at(document, "entities"), pass);
  }
  if (pass.has_new_shape) {
    ++shape_revision_;
    entities_.clear();
    by_path_.clear();
    by_path_.reserve(pass.count);
    const auto note = [&](SceneEntity& entity) {
      entities_.push_back(&entity);
      by_path_.emplace(entity.path, &entity);
    };
    if (is_prefab_) note(root_);
    list(root_, note);
  }
  if (pass.has_changed || pass.has_new_shape || pass.has_new_types) place_all();
}

void Scene::follow(SceneEntity& entity, const Json* source, Pass& pass) {
  static const Json nothing = Json::object();
  if (source == nullptr) source = &nothing;
  ++pass.count;
  const std::string_view named = entity.is_inherited ? "" : text_at(*source, "prefab");
  const std::string_view graph = &entity == &root_ ? text_at(*source, "graph") : "";
  std::shared_ptr<const Scene> prefab = entity.is_inherited ? entity.parent->prefab
                                        : named.empty()     ? nullptr
                                                            : pass.prefabs.find(named);
  const Json* own = source->find("components");
  if (own == nullptr || own->kind != json::Kind::object) own = &nothing;
  if (!entity.is_inherited) entity.base = prefab != nullptr ? &prefab->root() : nullptr;
  if (pass.has_new_types || prefab != entity.prefab || named != entity.prefab_name ||
      graph != entity.graph || !is_same_text(*own, entity.own)) {
    pass.has_changed = true;
    entity.prefab = std::move(prefab);
    entity.prefab_name = named;
    entity.graph = graph;
    entity.own = *own;
    entity.own_types.clear();
    for (const Json& component : own->items)
      entity.own_types.push_back(&types_->named(component.key));
    entity.appearance.reset();
    entity.local = entity.base != nullptr ? entity.base->local : Transform();
    if (const Json* place = overrides_of(entity, types_->transform())) {
      entity.local = {read_vector(place->find("position"), entity.local.position),
                      read_vector(place->find("rotation"), entity.local.rotation),
                      read_vector(place->find("scale"), entity.local.scale)};
    }
  }
  follow_children(entity, members_at(*source, "children"), pass);
}

void Scene::follow_children(SceneEntity& entity, std::span<const Json> sources, Pass& pass) {
  const std::vector<Child> wanted =
      pass.count < most_entities ? children_from(entity.base, sources) : std::vector<Child>();
  const auto is_kept = [](const Child& child, const std::unique_ptr<SceneEntity>& known) {
    return child.name == known->name && (child.base != nullptr) == known->is_inherited;
  };
  if (!std::ranges::equal(wanted, entity.children, is_kept)) {
    pass.has_new_shape = true;
    // Most changes leave the first and the last alone.
    auto& children = entity.children;
    const auto [first, first_old] = std::ranges::mismatch(wanted, children, is_kept);
    const auto [last, last_old] =
        std::mismatch(wanted.rbegin(), std::reverse_iterator(first), children.rbegin(),
                      std::reverse_iterator(first_old), is_kept);
    std::unordered_map<std::string_view, std::unique_ptr<SceneEntity>> old;
    for (auto& child : std::ranges::subrange(first_old, last_old.base()))
      old[child->name] = std::move(child);
    std::vector<std::unique_ptr<SceneEntity>> between;
    for (const Child& child : std::ranges::subrange(first, last.base())) {
      const auto known = old.find(child.name);
      between.push_back(known != old.end() && is_kept(child, known->second)
                            ? std::move(known->second)
                            : std::make_unique<SceneEntity>(std::string(child.name),
                                                            path_below(entity.path, child.name),
                                                            &entity));
    }
    children.insert(children.erase(first_old, last_old.base()), std::move_iterator(between.begin()),
                    std::move_iterator(between.end()));
  }
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    SceneEntity& child = *entity.children[row];
    child.row = row;
    child.is_inherited = wanted[row].base != nullptr;
    child.base = wanted[row].base;
    if (wanted[row].source != nullptr) child.source_row = wanted[row].source - sources.data();
    follow(child, wanted[row].source, pass);
  }
}

void Scene::drag(std::span<const std::pair<std::string, Transform>> places) {
  for (const auto& [path, entity] : by_path_) entity->dragged.reset();
  for (const auto& [path, place] : places) {
    if (const auto found = by_path_.find(path); found != by_path_.end())
      found->second->dragged = place;
  }
  place_all();
}

void Scene::place_all() {
  ++revision_;
  root_.world = root_.dragged.value_or(root_.local);
  list(root_, [](SceneEntity& entity) {
    entity.world = entity.dragged.value_or(entity.local);
    if (entity.parent->world != Transform())
      entity.world = maths::compose(entity.parent->world, entity.world);
  });
}

const SceneEntity* Scene::find(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : found->second;
}

std::vector<const SceneEntity*> Scene::outermost(const EntityPaths& paths) const {
  std::unordered_set<const SceneEntity*> chosen;
  for (const std::string& path : paths) chosen.insert(find(path));
  chosen.erase(nullptr);
  std::vector<const SceneEntity*> outer;
  for (const SceneEntity* entity : entities_) {
    if (chosen.contains(entity) && (outer.empty() || !entity->is_within(*outer.back())))
      outer.push_back(entity);
  }
  return outer;
}

std::vector<ComponentUse> Scene::components_of(const SceneEntity& entity) const {
  std::vector<ComponentUse> uses{{&types_->transform()}};
  if (entity.base != nullptr) {
    uses = components_of(*entity.base);
    for (ComponentUse& use : uses) use.is_inherited = true;
  }
  const auto use_of = [&](std::string_view name) -> ComponentUse& {
    const ComponentType* type = &types_->named(name);
    const auto known = std::ranges::find(uses, type, &ComponentUse::type);
    return known != uses.end() ? *known : uses.emplace_back(type);
  };
  for (const Json& component : entity.own.items) use_of(component.key);
  if (!entity.graph.empty()) use_of(entity.graph).is_graph = true;
  return uses;
}

bool Scene::has(const SceneEntity& entity, const ComponentType& type) const {
  return &type == &types_->transform() || overrides_of(entity, type) != nullptr ||
         (!entity.graph.empty() && &types_->named(entity.graph) == &type) ||
         (entity.base != nullptr && has(*entity.base, type));
}

const Json* Scene::overrides_of(const SceneEntity& entity, const ComponentType& type) const {
  const auto found = std::ranges::find(entity.own_types, &type);
  return found == entity.own_types.end() ? nullptr
                                         : &entity.own.items[found - entity.own_types.begin()];
}

Json Scene::inherited_values_of(const SceneEntity& entity, const ComponentType& type) const {
  if (entity.base == nullptr) return type.defaults;
  Json values = values_of(*entity.base, type);
  const std::string& top = entity.instance().path;
  types_->map_entities(values, type, [&](std::string& path) {
    path = as_literal(path_below(top, literal_path(path)));
  });
  return values;
}

Json Scene::values_of(const SceneEntity& entity, const ComponentType& type) const {
  Json values = inherited_values_of(entity, type);
  const Json* own = overrides_of(entity, type);
  if (own == nullptr || own->kind != json::Kind::object) return values;
  for (const Json& literal : own->items) {
    if (const auto index = type.index_of(literal.key)) {
      types_->overlay(values.items[*index], literal, type.field_types[*index]);
    } else if (type.entry == nullptr) {
      put(values, literal.key, literal);
    }
  }
  return values;
}

std::string path_below(std::string_view path, std::string_view name) {
  return std::string(path).append(path.empty() || name.empty() ? "" : "/").append(name);
}

std::optional<std::string> path_within(std::string_view path, std::string_view top) {
  if (top.empty() || path == top) return std::string(path.substr(top.size()));
  if (!path.starts_with(top) || path[top.size()] != '/') return std::nullopt;
  return std::string(path.substr(top.size() + 1));
}

std::optional<std::string> entity_at_line(const Json& document, std::uint32_t line) {
  const bool is_scene = document.find("entities") != nullptr;
  std::optional<std::string> path = is_scene ? std::nullopt : std::optional<std::string>("");
  const Json* section = document.find(is_scene ? "entities" : "children");
  while (section != nullptr) {
    const auto later = std::ranges::find_if(
        section->items, [&](const Json& child) { return child.position.line > line; });
    if (later == section->items.begin()) break;
    path = path_below(path.value_or(""), later[-1].key);
    section = later[-1].find("children");
  }
  return path;
}

}  // namespace magnetar::authoring
