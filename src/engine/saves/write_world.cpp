#include <algorithm>
#include <map>

#include "engine/saves/saved_world.hpp"

namespace magnetar::saves {
namespace {

// Node state goes by the class whose file has the node, so that it outlasts a change of parents.
void write_node_state(const TypeInfo& author, const void* instance, SaveWriter& out) {
  if (author.parent != nullptr) write_node_state(*author.parent, instance, out);
  const auto own =
      std::span(author.fields).subspan(author.parent == nullptr ? 0 : author.parent->fields.size());
  if (!std::ranges::any_of(own, &FieldInfo::is_node_state)) return;
  const std::size_t prefix = author.parent == nullptr ? 0 : author.name.size() + 1;
  out.key(author.name).object([&] {
    for (const FieldInfo& field : own) {
      if (!field.is_node_state || field.is_transient) continue;
      out.key(std::string_view(field.name).substr(prefix)).field(field, instance);
    }
  });
}

void write_component(Pool& pool, Entity entity, SaveWriter& out) {
  const std::size_t position = pool.position_of(entity);
  out.key("class").text(qualified_name(pool.type()));
  out.key("order").integer(static_cast<std::int64_t>(position));
  out.key("variables").fields(pool.type(), pool.at(position));
  if (std::ranges::any_of(pool.type().fields, &FieldInfo::is_node_state)) {
    out.key("nodes").object([&] { write_node_state(pool.type(), pool.at(position), out); });
  }
}

void write_entity(const GameWorld& world, Entity entity, SaveWriter& out) {
  out.key("entity").entity(entity);
  out.key("birth").integer(static_cast<std::int64_t>(world.birth_of(entity)));
  if (const auto drawn = world.random_states.find(entity); drawn != world.random_states.end()) {
    out.key("random").bits(drawn->second);
  }
  if (const auto children = world.children_of(entity); !children.empty()) {
    out.key("children").list([&] {
      for (const GameWorld::Child& child : children) {
        out.object([&] {
          out.key("name").text(child.name);
          out.key("entity").entity(child.entity);
        });
      }
    });
  }
  out.key("components").list([&] {
    for (Pool* pool : world.components_of(entity)) {
      out.object([&] { write_component(*pool, entity, out); });
    }
  });
}

void write_members(const GameWorld& world, std::span<const GameWorld::Member> members,
                   SaveWriter& out) {
  for (const auto& [entity, pool] : members) {
    // What was destroyed in the tick that spawned it is still among the arrivals.
    if (pool == nullptr ? !world.exists(entity) : pool->get(entity) == nullptr) continue;
    out.object([&] {
      out.key("entity").entity(entity);
      if (pool != nullptr) out.key("class").text(qualified_name(pool->type()));
    });
  }
}

}  // namespace

void write_world(GameWorld& world, SaveWriter& out) {
  out.key("tick").integer(world.ticks);
  out.key("tick_rate").real(world.tick_rate);
  out.key("seed").bits(world.seed);
  out.key("births").integer(static_cast<std::int64_t>(world.births()));
  out.key("signals").integer(world.last_signal);
  out.key("entities").list([&] {
    for (const Entity entity : world.entities_by_birth()) {
      out.object([&] { write_entity(world, entity, out); });
    }
  });
  out.key("free").list([&] {
    for (const Entity entity : world.free_ids()) out.entity(entity);
  });
  out.key("scene").object([&] {
    const std::map<std::string_view, Entity> sorted(world.scene_entities.begin(),
                                                    world.scene_entities.end());
    for (const auto& [path, entity] : sorted) out.key(path).entity(entity);
  });
  out.key("arrivals").list([&] { write_members(world, world.arrivals, out); });
  out.key("departures").list([&] { write_members(world, world.departures, out); });
  out.key("shared").list([&] {
    for (const auto& [name, value] : world.shared) {
      out.object([&] {
        out.key("name").text(name);
        out.key("type").text(qualified_name(value.type()));
        out.key("value").value(value.type(), value.data());
      });
    }
  });
}

}  // namespace magnetar::saves
