#include "engine/snapshot.hpp"

#include <fmt/format.h>

#include "core/exception_text.hpp"
#include "reflect/value_json.hpp"

namespace magnetar {
namespace {

using Json = json::Value;

Json literal_of(const GameWorld& world, const TypeInfo& type, const void* value) {
  return to_json(type, value, [&](Entity entity) {
    return std::string(world.catalogue.types.entity.to_string(&entity).view());
  });
}

Json properties_of(GameWorld& world, Entity entity, Pool& pool) {
  NamedValues properties(world.catalogue.types);
  try {
    pool.type().hooks.describe(pool.get(entity), {world, entity}, properties);
  } catch (...) {
    world.report_error(entity, fmt::format("{}: {}", pool.type().name, current_exception_text()));
  }
  Json object = Json::object();
  for (const auto& [name, value] : properties.values) {
    object.add(name, literal_of(world, value.type(), value.data()));
  }
  return object;
}

Json describe_component(GameWorld& world, Entity entity, Pool& pool) {
  const TypeInfo& type = pool.type();
  Json fields = Json::object();
  for (const FieldInfo& field : type.fields) {
    if (field.is_node_state) continue;
    fields.add(field.name, literal_of(world, *field.type, field.value_in(pool.get(entity)).data()));
  }
  Json object = Json::object();
  object.add("class", Json::string(type.name));
  object.add("fields", std::move(fields));
  if (type.hooks.describe != nullptr) object.add("properties", properties_of(world, entity, pool));
  return object;
}

Json describe_entity(GameWorld& world, Entity entity) {
  Types& types = world.catalogue.types;
  const Entity parent = world.hierarchy.parent_of(entity);
  const Transform placed = world.world_transform(entity);
  Json components = Json::array();
  for (Pool* pool : world.components_of(entity)) {
    components.push(describe_component(world, entity, *pool));
  }
  Json object = Json::object();
  object.add("entity", literal_of(world, types.entity, &entity));
  object.add("name", Json::string(world.name_of(entity)));
  object.add("parent", literal_of(world, types.entity, &parent));
  object.add("world", literal_of(world, *types.of_cpp(detail::spelling<Transform>()), &placed));
  object.add("components", std::move(components));
  return object;
}

}  // namespace

json::Value take_snapshot(GameWorld& world) {
  Json entities = Json::array();
  for (const Entity entity : world.entities_by_birth())
    entities.push(describe_entity(world, entity));
  Json snapshot = Json::object();
  snapshot.add("format", Json::string("snapshot/1"));
  snapshot.add("tick", Json::integer(world.ticks));
  snapshot.add("entities", std::move(entities));
  return snapshot;
}

}  // namespace magnetar
