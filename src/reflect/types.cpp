#include "reflect/types.hpp"

#include <fmt/format.h>

#include <cstddef>

#include "core/suggest.hpp"
#include "magnetar/detail/spelling.hpp"
#include "reflect/cpp_names.hpp"
#include "reflect/lifetimes.hpp"

namespace magnetar {

template <class T>
TypeInfo& Types::built_in(TypeKind kind, const char* name, const char* lanes) {
  TypeInfo& type = add(kind, name, detail::lifetime_of<T>);
  type.cpp_name = global_cpp_name(detail::cpp_name<T>());
  type.lanes = lanes;
  values_.emplace(name, &type);
  values_by_cpp_name_.emplace(detail::cpp_name<T>(), &type);
  return type;
}

Types::Types()
    : boolean(built_in<bool>(TypeKind::boolean, "bool")),
      integer(built_in<std::int64_t>(TypeKind::integer, "int")),
      real(built_in<double>(TypeKind::real, "float")),
      string(built_in<String>(TypeKind::string, "string")),
      entity(built_in<Entity>(TypeKind::entity, "entity")),
      vec3(built_in<Vec3>(TypeKind::vector, "vec3", "xyz")),
      transform_component(add_transform()),
      wake(add_wake()) {
  built_in<Vec2>(TypeKind::vector, "vec2", "xy");
  built_in<Vec4>(TypeKind::vector, "vec4", "xyzw");
  built_in<Color>(TypeKind::vector, "color", "rgba");
}

// Defaults go first, while the types that they need are all still there.
Types::Table::~Table() {
  for (const std::unique_ptr<TypeInfo>& type : slots_) {
    if (type == nullptr) continue;
    for (FieldInfo& field : type->fields) field.initial = {};
    type->functions.clear();
  }
}

Types::Taken Types::take_project() {
  Taken taken{.classes = std::exchange(project_, {})};
  taken.all.slots_.resize(all_.slots_.size());
  for (const TypeInfo& type : all_) {
    if (type.is_of_project) {
      taken.all.slots_[type.id] = std::move(all_.slots_[type.id]);
      continue;
    }
    std::erase_if(change(type).heirs, [&](const TypeInfo* heir) {
      if (heir->is_of_project) taken.heirs.emplace_back(&type, heir);
      return heir->is_of_project;
    });
  }
  std::erase_if(composites_, [&](const auto& entry) {
    return entry.second->is_of_project && taken.composites.insert(entry).second;
  });
  std::erase_if(by_cpp_spelling_, [](const auto& entry) { return entry.second->is_of_project; });
  first_gap_ = 0;
  return taken;
}

void Types::put_back(Taken taken) {
  for (const TypeInfo& type : taken.all)
    all_.slots_[type.id] = std::move(taken.all.slots_[type.id]);
  composites_.merge(taken.composites);
  for (const auto& [interface, heir] : taken.heirs) change(*interface).heirs.push_back(heir);
  project_ = std::move(taken.classes);
}

TypeInfo& Types::add_transform() {
  const TypeInfo& quat = built_in<Quat>(TypeKind::vector, "quat", "xyzw");
  TypeInfo& value = built_in<Transform>(TypeKind::structure, "transform");
  const auto field = [&](const char* name, const TypeInfo& type, std::size_t offset,
                         const char* doc) {
    value.fields.push_back(
        {.name = name, .doc = doc, .type = &type, .offset = offset, .cpp_name = name});
  };
  field("position", vec3, offsetof(Transform, position), "In metres.");
  field("rotation", quat, offsetof(Transform, rotation), "As [x, y, z, w].");
  field("scale", vec3, offsetof(Transform, scale), "Along each axis.");
  value.finish();

  TypeInfo& component = add(TypeKind::component, "Transform", value.lifetime());
  component.doc = "Where an entity is, relative to its parent.";
  component.cpp_name = value.cpp_name;
  component.fields = value.fields;
  component.is_declared = component.is_watched = component.is_on_every_entity = true;
  component.finish();
  components_.emplace(component.name, &component);
  components_by_cpp_name_.emplace(detail::cpp_name<Transform>(), &component);
  return component;
}

TypeInfo& Types::add_wake() {
  TypeInfo& type = built_in<detail::Wake>(TypeKind::structure, "wake");
  type.fields.push_back({.name = "tick",
                         .type = &integer,
                         .offset = offsetof(detail::Wake, tick),
                         .cpp_name = "tick"});
  type.fields.push_back({.name = "signal",
                         .type = &integer,
                         .offset = offsetof(detail::Wake, signal),
                         .cpp_name = "signal"});
  type.is_declared = true;
  type.finish();
  return type;
}

// Only a project's type fills a gap, so those that were taken out can always go back.
TypeInfo& Types::add(TypeKind kind, std::string name, const detail::Lifetime& lifetime,
                     bool is_of_project) {
  std::vector<std::unique_ptr<TypeInfo>>& slots = all_.slots_;
  while (first_gap_ < slots.size() && slots[first_gap_] != nullptr) ++first_gap_;
  const std::size_t id = is_of_project ? first_gap_ : slots.size();
  if (id == slots.size()) slots.emplace_back();
  TypeInfo& type = *(slots[id] = std::make_unique<TypeInfo>(kind, std::move(name), lifetime));
  type.id = static_cast<std::uint32_t>(id);
  type.is_of_project = is_of_project;
  return type;
}

const TypeInfo& Types::composite(TypeKind kind, std::string name, const detail::Lifetime& lifetime,
                                 const TypeInfo* key, const TypeInfo* element) {
  // By address, since a project's class may have the name of a declared component.
  const auto [entry, is_new] = composites_.try_emplace(
      fmt::format("{} {} {}", name, fmt::ptr(key), fmt::ptr(element)), nullptr);
  if (is_new) {
    TypeInfo& type = add(
        kind, std::move(name), lifetime,
        (key != nullptr && key->is_of_project) || (element != nullptr && element->is_of_project));
    type.key = key;
    type.element = element;
    if (kind == TypeKind::asset) type.asset_kind = type.name.substr(6, type.name.size() - 7);
    entry->second = &type;
  }
  return *entry->second;
}

const TypeInfo& Types::array_of(const TypeInfo& element) {
  return composite(TypeKind::array, fmt::format("array<{}>", element.name), array_lifetime, nullptr,
                   &element);
}

const TypeInfo& Types::set_of(const TypeInfo& key) {
  return composite(TypeKind::set, fmt::format("set<{}>", key.name), set_lifetime, &key, nullptr);
}

const TypeInfo& Types::map_of(const TypeInfo& key, const TypeInfo& element) {
  return composite(TypeKind::map, fmt::format("map<{},{}>", key.name, element.name), map_lifetime,
                   &key, &element);
}

const TypeInfo& Types::ref_to(const TypeInfo& component) {
  return composite(TypeKind::entity, fmt::format("ref<{}>", component.name), entity.lifetime(),
                   nullptr, &component);
}

// A project's type hides one that a library declares, but none of the language's own.
Outcome<const TypeInfo*> Types::named(std::string_view name) {
  if (name.starts_with(built_in_prefix)) {
    return find_or_null(values_, name.substr(built_in_prefix.size()));
  }
  const TypeInfo* built = find_or_null(values_, name);
  if (!project_.find_value || (built != nullptr && !built->is_declared && built->name == name)) {
    return built;
  }
  if (Outcome<const TypeInfo*> own = project_.find_value(name, false); !own || *own != nullptr)
    return own;
  return built != nullptr ? built : project_.find_value(name, true);
}

const TypeInfo* Types::component_by_cpp_name(std::string_view cpp_name) const {
  return find_or_null(components_by_cpp_name_, cpp_name);
}

const TypeInfo* Types::of_cpp(std::string_view spelling) {
  if (const TypeInfo* known = find_or_null(by_cpp_spelling_, spelling)) return known;
  const TypeInfo* type = parse(spelling).value_or(nullptr);
  if (type != nullptr) by_cpp_spelling_.emplace(spelling, type);
  return type;
}

Outcome<const TypeInfo*> Types::find_component(std::string_view name) {
  if (name.starts_with(built_in_prefix)) {
    const TypeInfo* declared = find_or_null(components_, name.substr(built_in_prefix.size()));
    // Naming an interface has the project open the classes that implement it.
    if (declared != nullptr && declared->is_interface && project_.find)
      std::ignore = project_.find(name);
    if (declared != nullptr) return declared;
  }
  if (project_.find) {
    if (Outcome<const TypeInfo*> own = project_.find(name); !own || *own != nullptr) return own;
  }
  if (const TypeInfo* declared = find_or_null(components_, name)) return declared;
  return project_.find_renamed ? project_.find_renamed(name) : nullptr;
}

Outcome<const TypeInfo*> Types::component(std::string_view name) {
  if (Outcome<const TypeInfo*> found = find_component(name); !found || *found != nullptr)
    return found;
  std::vector<std::string> names = project_.names ? project_.names() : std::vector<std::string>();
  for (const auto& [known, type] : components_) names.push_back(known);
  return problem(fmt::format("unknown component '{}'", name),
                 suggest(name, names, "a component is a blueprint of the project, or from C++"));
}

Outcome<TypeInfo*> Types::declare(const detail::TypeDeclaration& declaration) {
  using detail::DeclaredKind;
  const bool is_interface = declaration.kind == DeclaredKind::interface;
  const bool is_component = declaration.kind == DeclaredKind::component || is_interface;
  const bool is_enum = declaration.kind == DeclaredKind::enumeration;
  auto& by_name = is_component ? components_ : values_;
  auto& by_cpp_name = is_component ? components_by_cpp_name_ : values_by_cpp_name_;
  if (by_name.contains(declaration.name) || by_cpp_name.contains(declaration.cpp_name)) {
    return problem("it is declared twice", "give each type one declaration, and a name of its own");
  }
  if (is_enum && declaration.values.empty()) {
    return problem("an enum needs a value", "add .value(name, enumerator)");
  }
  const TypeKind kind = is_component ? TypeKind::component
                        : is_enum    ? TypeKind::enumeration
                                     : TypeKind::structure;
  TypeInfo& type = add(kind, declaration.name,
                       is_enum        ? enumeration_lifetime
                       : is_interface ? authored_lifetime
                                      : declaration.lifetime);
  type.is_interface = is_interface;
  type.doc = declaration.doc;
  type.cpp_name = is_enum ? integer.cpp_name : global_cpp_name(declaration.cpp_name);
  type.header = is_enum ? "" : declaration.header;
  type.enumerators = declaration.values;
  type.is_declared = true;
  type.is_watched = declaration.watched;
  type.is_hidden = declaration.hidden;
  type.hooks = declaration.hooks;
  type.tick_order = declaration.tick_order;
  type.ticks_when_paused = declaration.ticks_when_paused;

  by_name.emplace(declaration.name, &type);
  if (!is_interface) by_cpp_name.emplace(declaration.cpp_name, &type);
  return &type;
}

TypeInfo& Types::add_blueprint(std::string name) {
  TypeInfo& type = add(TypeKind::component, std::move(name), authored_lifetime, true);
  type.is_blueprint = true;
  return type;
}

TypeInfo& Types::add_value_type(TypeKind kind, std::string name) {
  return add(kind, std::move(name),
             kind == TypeKind::enumeration ? enumeration_lifetime : authored_lifetime, true);
}

Outcome<void> Types::add_alias(const std::string& name, std::string_view spelling) {
  return parse(spelling).and_then([&](const TypeInfo* type) -> Outcome<void> {
    if (values_.emplace(name, type).second) return {};
    return problem("it is declared twice", "give each type a name of its own");
  });
}

std::string qualified_name(const TypeInfo& type) {
  switch (type.kind) {
    case TypeKind::array: return fmt::format("array<{}>", qualified_name(*type.element));
    case TypeKind::set: return fmt::format("set<{}>", qualified_name(*type.key));
    case TypeKind::map:
      return fmt::format("map<{},{}>", qualified_name(*type.key), qualified_name(*type.element));
    default:
      if (type.element != nullptr) return fmt::format("ref<{}>", qualified_name(*type.element));
      return type.is_declared ? std::string(built_in_prefix) + type.name : type.name;
  }
}

Outcome<void> check_keys(const TypeInfo& type) {
  for (const FieldInfo& field : type.fields) {
    for (const TypeInfo* part = field.type; part != nullptr; part = part->element) {
      if (part->key == nullptr || part->key->can_be_key()) continue;
      return problem(fmt::format("{} cannot be a key: keys hold no floats", part->key->name),
                     "use an int or a string");
    }
  }
  return {};
}

}  // namespace magnetar
