#include "definitions.hpp"

#include <fmt/ranges.h>

#include <cstring>
#include <ranges>

#include "failure.hpp"
#include "magnetar/detail/convert.hpp"

namespace magnetar::python {
namespace {

// In place of the header that declares it.
constexpr std::string_view origin = "Python";

std::string hiding_name(std::string_view name) { return fmt::format("{} ({})", name, origin); }

// A catalogue has each name once, so one that hides another is declared under a longer name.
std::string catalogue_name(GameWorld& world, std::string_view component) {
  const std::string hiding = fmt::format("{}{}", built_in_prefix, hiding_name(component));
  const TypeInfo* found = world.catalogue.types.find_component(hiding).value_or(nullptr);
  return found != nullptr ? found->name : std::string(component);
}

struct FieldType {
  std::string_view name;
  std::size_t size;
  std::size_t alignment;
  detail::FieldDeclaration declaration;
};

// `Carried` is what a field is taken for in saves and in the world's hash.
template <class T, class Carried = T>
FieldType field_type(std::string_view name, const char* in_graphs) {
  using Held = detail::Held<Carried>;
  return {name,
          sizeof(T),
          alignof(T),
          {.type = in_graphs,
           .storage = detail::storage_of<T>(),
           .read =
               [](const void* field, void* value) {
                 *static_cast<Held*>(value) = detail::from_cpp(*static_cast<const Carried*>(field));
               },
           .write =
               [](void* field, const void* value) {
                 detail::store(*static_cast<Carried*>(field), *static_cast<const Held*>(value));
               }}};
}

const FieldType& find_type(std::string_view field, std::string_view name) {
  // An int would saturate, and so lose the upper half of the u64s.
  static const FieldType all[] = {field_type<float>("f32", "float"),
                                  field_type<double>("f64", "float"),
                                  field_type<std::int32_t>("i32", "int"),
                                  field_type<std::int64_t>("i64", "int"),
                                  field_type<std::uint32_t>("u32", "int"),
                                  field_type<std::uint64_t, std::int64_t>("u64", "int"),
                                  field_type<bool>("bool", "bool"),
                                  field_type<Vec2>("vec2", "vec2"),
                                  field_type<Vec3>("vec3", "vec3"),
                                  field_type<Vec4>("vec4", "vec4"),
                                  field_type<Quat>("quat", "quat"),
                                  field_type<Color>("color", "color")};
  const FieldType* found = std::ranges::find(all, name, &FieldType::name);
  if (found != std::end(all)) return *found;
  fail(Raise::type_error, "field '{}': unknown type '{}'; the types are {}", field, name,
       fmt::join(all | std::views::transform(&FieldType::name), ", "));
}

// The catalogue would keep the part of a declaration that comes before a bad name.
void check_name(std::string_view name) {
  if (!name.empty() && name.find_first_of(".:<>,/") == std::string_view::npos) return;
  fail(Raise::value_error, "'{}' cannot be a name; leave out . : < > , and /", name);
}

// A type's lifetime is its first member.
void construct(const detail::Lifetime& self, void* at) {
  static_assert(std::is_standard_layout_v<Type> && sizeof(Type) == sizeof(detail::Lifetime));
  std::memset(at, 0, self.size);
  for (const FieldInfo& field : info(reinterpret_cast<const Type&>(self)).fields) {
    if (field.initial) field.write(at, field.initial.data());
  }
}

// A declaration cannot carry them, since a C++ type has its defaults in its constructor.
void set_defaults(const TypeInfo& type, std::span<const FieldDefinition> fields) {
  Value instance(type);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::vector<std::uint8_t>& bytes = std::get<2>(fields[i]);
    if (bytes.empty()) continue;
    auto& field = const_cast<FieldInfo&>(type.fields[i]);
    std::memcpy(static_cast<std::byte*>(instance.data()) + field.offset, bytes.data(),
                bytes.size());
    field.initial = field.value_in(instance.data());
  }
}

constexpr detail::Lifetime plain_bytes{
    0,
    1,
    true,
    construct,
    [](const detail::Lifetime& self, void* to, const void* from) {
      std::memcpy(to, from, self.size);
    },
    [](const detail::Lifetime& self, void* to, void* from) { std::memcpy(to, from, self.size); },
    [](const detail::Lifetime&, void*) {}};

}  // namespace

void define_component(GameWorld& world, const std::string& name,
                      std::span<const FieldDefinition> fields) {
  check_name(name);
  const Outcome<const TypeInfo*> existing =
      world.catalogue.types.find_component(catalogue_name(world, name));
  const auto can_be_hidden = [](const TypeInfo& other) {
    return other.is_declared && !other.is_on_every_entity && other.header != origin;
  };
  if (!existing || (*existing != nullptr && !can_be_hidden(**existing))) {
    fail(Raise::value_error, "there is a component '{}' already", name);
  }
  detail::TypeDeclaration type{.name = *existing == nullptr ? name : hiding_name(name),
                               .header = std::string(origin),
                               .cpp_name = "python::" + name,
                               .lifetime = plain_bytes};
  detail::Lifetime& layout = type.lifetime;
  for (const auto& [field_name, type_name, initial] : fields) {
    check_name(field_name);
    const FieldType& found = find_type(field_name, type_name);
    if (!initial.empty() && initial.size() != found.size)
      fail(Raise::value_error, "field '{}': the default is no {}", field_name, type_name);
    detail::FieldDeclaration& field = type.fields.emplace_back(found.declaration);
    field.name = field_name;
    field.offset = __builtin_align_up(layout.size, found.alignment);
    layout.size = field.offset + found.size;
    layout.alignment = std::max(layout.alignment, found.alignment);
  }
  layout.size = __builtin_align_up(std::max(layout.size, 1UZ), layout.alignment);

  Diagnostics diagnostics;
  world.catalogue.add({.name = "python", .types = {std::move(type)}}, diagnostics);
  if (diagnostics.has_errors()) fail(Raise::value_error, "{}", diagnostics.all().front().message);
  set_defaults(**world.catalogue.types.find_component(catalogue_name(world, name)), fields);
}

Pool& pool_named(GameWorld& world, std::string_view component) {
  const Outcome<const TypeInfo*> type =
      world.catalogue.types.component(catalogue_name(world, component));
  if (!type) fail(Raise::lookup_error, type.error());
  if (!(*type)->has_instances()) {
    fail(Raise::type_error, "{} is a library or an interface, so it has no instances", component);
  }
  return world.pool_of(**type);
}

}  // namespace magnetar::python
