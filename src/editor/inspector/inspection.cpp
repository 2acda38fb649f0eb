#include "editor/inspector/inspection.hpp"

#include "editor/basics/text.hpp"
#include "editor/level/levels.hpp"
#include "magnetar/detail/hash.hpp"

namespace magnetar::editor {

using namespace authoring;

namespace {

std::uint64_t hash_of_shape(const Json& value) {
  std::uint64_t hash = value.items.size();
  for (const Json& item : value.items)
    hash = detail::hash_combine(detail::hash_combine(hash, std::hash<std::string>()(item.key)),
                                hash_of_shape(item));
  return hash;
}

// Of values that have one shape: which of their numbers and texts have been seen to differ.
struct Likeness {
  // Whether this one differs from the first where none before it has.
  bool differs_anew(const Json& value) {
    std::size_t leaf = 0;
    return compare(value, *first, leaf);
  }

  bool compare(const Json& value, const Json& usual, std::size_t& leaf) {
    if (differing.size() == leaf) differing.push_back(0);
    char& is_known = differing[leaf++];
    bool is_news = value.text != usual.text && std::exchange(is_known, 1) == 0;
    for (const auto& [one, other] : std::views::zip(value.items, usual.items))
      is_news |= compare(one, other, leaf);
    return is_news;
  }

  const Json* first;
  std::string differing;
  std::size_t count = 0;
};

}  // namespace

OpenLevel* Inspection::level() const { return desk.levels->current(); }

void Inspection::update() {
  OpenLevel* now = level();
  const std::pair revisions = now != nullptr
                                  ? std::pair(now->selection_revision(), now->scene().revision())
                                  : decltype(revisions_)();
  if (std::exchange(revisions_, revisions) == revisions) return;
  components_.clear();
  entities_ = now != nullptr ? now->selected() : std::vector<const SceneEntity*>();
  if (entities_.empty()) return;
  const Scene& scene = now->scene();
  for (const ComponentUse& use : scene.components_of(*entities_.back())) {
    const ComponentType& type = *use.type;
    if (!std::ranges::all_of(entities_,
                             [&](const SceneEntity* entity) { return scene.has(*entity, type); }))
      continue;
    Component& component = components_.emplace_back(&type, false, use.is_graph);
    component.is_overridden.resize(type.field_types.size());
    std::unordered_map<std::uint64_t, Likeness> kinds;
    const Json none;
    for (const SceneEntity* entity : entities_) {
      const Json* own = scene.overrides_of(*entity, type);
      if (own == nullptr) own = &none;
      const bool is_inherited = entity->base != nullptr && scene.has(*entity->base, type);
      component.is_inherited |= is_inherited;
      const auto [kind, is_new] = kinds.try_emplace(
          detail::hash_combine(reinterpret_cast<std::uintptr_t>(entity->base), hash_of_shape(*own)),
          own);
      // What an instance inherits may refer to its own parts, so it differs from the next one's.
      const bool may_differ = is_inherited && type.holds_entities && kind->second.count++ < 2;
      if (!is_new && !kind->second.differs_anew(*own) && !may_differ && entity != entities_.back())
        continue;
      component.values.push_back(scene.values_of(*entity, type));
      for (const Json& field : own->items) {
        if (const auto index = type.index_of(field.key)) component.is_overridden[*index] = true;
      }
    }
  }
}

const std::vector<const SceneEntity*>& Inspection::entities() {
  update();
  return entities_;
}

const std::vector<Inspection::Component>& Inspection::components() {
  update();
  return components_;
}

const Inspection::Component& Inspection::component(const std::string& name) {
  static const Component none{.values = {Json()}};
  const auto found = std::ranges::find_if(
      components(), [&](const Component& one) { return one.type->name == name; });
  return found != components_.end() ? *found : none;
}

void Inspection::assign(const std::string& label, const std::string& component,
                        const std::string& field, const std::optional<Json>& value) {
  std::vector<Assignment> assignments;
  for (const SceneEntity* entity : entities())
    assignments.push_back({entity->path, component, field, value});
  if (!assignments.empty()) level()->assign(label, assignments);
}

void Inspection::revert(const std::string& component) {
  const ComponentType* type = this->component(component).type;
  std::vector<Assignment> assignments;
  for (const SceneEntity* entity : entities()) {
    if (type != nullptr && entity->base != nullptr && level()->scene().has(*entity->base, *type))
      assignments.push_back({entity->path, component});
  }
  if (!assignments.empty()) level()->assign("Revert " + component, assignments);
}

// With no field, `how` is given all of them. What was begun in a game that has since ended, say, is
// dropped.
void Inspection::change(const std::string& file, const std::string& component,
                        const std::string& field, const std::function<void(Json&)>& how) {
  const ComponentType* type = this->component(component).type;
  if (type == nullptr || level()->file() != file) return;
  std::vector<Assignment> assignments;
  for (const SceneEntity* entity : entities()) {
    const Json before = level()->scene().values_of(*entity, *type);
    Json after = before;
    if (Json* changed = field.empty() ? &after : after.find(field)) {
      how(*changed);
      changed->key = field;
    }
    for (const Json& old : before.items) {
      if (const Json* value = after.find(old.key); value != nullptr && !is_same_value(*value, old))
        assignments.push_back({entity->path, component, old.key, *value});
    }
  }
  level()->assign("Set " + (field.empty() ? component : field), assignments);
}

ValueSlot Inspection::field_slot(const std::string& component, const PinEntry& field) {
  const std::string file = level()->file();
  const std::string name = field.name;
  const auto in = [name](const Json& values) {
    return values.find(name) != nullptr ? *values.find(name) : Json();
  };
  return {qt(component + '/' + name),
          [=, this] { return in(this->component(component).values.back()); },
          [=, this](const Json& value) {
            change(file, component, name, [&](Json& old) { old = value; });
          },
          field.hints,
          [=, this] {
            std::vector<Json> each;
            for (const Json& values : this->component(component).values) {
              const Json* value = values.find(name);
              if (value != nullptr && (each.empty() || !is_same_text(each.back(), *value)))
                each.push_back(*value);
            }
            return each;
          },
          [=, this](const std::function<void(Json&)>& how) { change(file, component, name, how); }};
}

ValueSlot Inspection::component_slot(const std::string& component) {
  const std::string file = level()->file();
  return {qt(component),
          [=, this] { return this->component(component).values.back(); },
          [=, this](const Json& values) {
            change(file, component, "", [&](Json& old) { old = values; });
          },
          {},
          [=, this] { return this->component(component).values; },
          [=, this](const std::function<void(Json&)>& how) { change(file, component, "", how); }};
}

}  // namespace magnetar::editor
