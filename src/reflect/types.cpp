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
      transform_component(add_transform()) {
  built_in<Vec2>(TypeKind::vector, "vec2", "xy");
  built_in<Vec4>(TypeKind::vector, "vec4", "xyzw");
  built_in<Color>(TypeKind::vector, "color", "rgba");
}

// Defaults go first, while the types that they need are all still there.
Types::~Types() {
  for (TypeInfo& type : all_) {
    for (FieldInfo& field : type.fields) field.initial = {};
    type.functions.clear();
  }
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

TypeInfo& Types::add(TypeKind kind, std::string name, const detail::Lifetime& lifetime) {
  return all_.emplace_back(kind, std::move(name), lifetime);
}

const TypeInfo& Types::composite(TypeKind kind, std::string name, const detail::Lifetime& lifetime,
                                 const TypeInfo* key, const TypeInfo* element) {
  // By address, since a project's class may have the name of a declared component.
  const auto [entry, is_new] = composites_.try_emplace(
      fmt::format("{} {} {}", name, fmt::ptr(key), fmt::ptr(element)), nullptr);
  if (is_new) {
    TypeInfo& type = add(kind, std::move(name), lifetime);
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

const TypeInfo* Types::named(std::string_view name) const {
  if (name.starts_with(built_in_prefix)) name.remove_prefix(built_in_prefix.size());
  return find_or_null(values_, name);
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

Outcome<const TypeInfo*> Types::component(std::string_view name) {
  if (name.starts_with(built_in_prefix)) {
    const TypeInfo* declared = find_or_null(components_, name.substr(built_in_prefix.size()));
    if (declared != nullptr) return declared;
  }
  if (project_.find) {
    if (Outcome<const TypeInfo*> own = project_.find(name); !own || *own != nullptr) return own;
  }
  if (const TypeInfo* declared = find_or_null(components_, name)) return declared;
  if (const TypeInfo* renamed = project_.find_renamed ? project_.find_renamed(name) : nullptr) {
    return renamed;
  }

  std::vector<std::string> names = project_.names ? project_.names() : std::vector<std::string>();
  for (const auto& [known, type] : components_) names.push_back(known);
  return problem(fmt::format("unknown component '{}'", name),
                 suggest(name, names, "a component is a blueprint of the project, or from C++"));
}

Outcome<TypeInfo*> Types::declare(const detail::TypeDeclaration& declaration) {
  using detail::DeclaredKind;
  const bool is_component = declaration.kind == DeclaredKind::component;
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
  TypeInfo& type =
      add(kind, declaration.name, is_enum ? enumeration_lifetime : declaration.lifetime);
  type.doc = declaration.doc;
  type.cpp_name = is_enum ? integer.cpp_name : global_cpp_name(declaration.cpp_name);
  type.header = is_enum ? "" : declaration.header;
  type.enumerators = declaration.values;
  type.is_declared = true;
  type.is_watched = declaration.watched;
  by_name.emplace(declaration.name, &type);
  by_cpp_name.emplace(declaration.cpp_name, &type);
  return &type;
}

TypeInfo& Types::add_blueprint(std::string name) {
  TypeInfo& type = add(TypeKind::component, std::move(name), blueprint_lifetime);
  type.is_blueprint = true;
  return type;
}

std::string qualified_name(const TypeInfo& component) {
  return component.is_blueprint ? component.name : std::string(built_in_prefix) + component.name;
}

}  // namespace magnetar
