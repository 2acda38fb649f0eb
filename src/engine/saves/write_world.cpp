#include <algorithm>
#include <map>

#include "engine/saves/saved_values.hpp"
#include "engine/saves/saved_world.hpp"

namespace magnetar::saves {
namespace {

// Node state goes by the class whose file has the node, so that it outlasts a change of parents.
void write_node_state(const TypeInfo& author, const void* instance, SaveWriter& out) {
  if (author.parent != nullptr) write_node_state(*author.parent, instance, out);
  const auto own =
      std::span(author.fields).subspan(author.parent == nullptr ? 0 : author.parent->fields.size());
  if (!std::ranges::any_of(own, &FieldInfo::is_node_state)) return;
  out.key(author.name).object([&] {
    for (const FieldInfo& field : own) {
      if (!field.is_node_state || field.is_transient) continue;
      out.key(author.key_of_node_state(field)).field(field, instance);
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
  if (const auto drawn = world.random_states.find(entity)) out.key("random").bits(*drawn);
  if (!world.name_of(entity).empty()) out.key("name").text(world.name_of(entity));
  if (!world.file_of(entity).empty()) out.key("file").text(world.file_of(entity));
  if (world.first_child_of(entity) != Entity::none) {
    out.key("children").list([&] {
      for (Entity child = world.first_child_of(entity); child != Entity::none;
           child = world.next_sibling_of(child)) {
        out.object([&] { out.key("entity").entity(child); });
      }
    });
  }
  out.key("components").list([&] {
    for (Pool* pool : world.components_of(entity)) {
      out.object([&] { write_component(*pool, entity, out); });
    }
    const auto unknown = world.unknown_components.find(entity);
    if (unknown == world.unknown_components.end()) return;
    for (const UnknownComponent& component : unknown->second) {
      out.object([&] {
        out.key("class").text(component.name);
        for (const json::Value& member : component.members.items)
          out.key(member.key).verbatim(member);
      });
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
  out.key("births").integer(static_cast<std::int64_t>(world.births));
  out.key("signals").integer(world.last_signal);
  if (world.is_pausing) out.key("paused").boolean(true);
  if (world.paused_ticks != 0) out.key("paused_ticks").integer(world.paused_ticks);
  if (world.time_scale != 1) out.key("time_scale").real(world.time_scale);
  out.key("current_scene");
  world.current_scene == AssetId::none ? out.verbatim({})
                                       : out.text(asset_name(world.current_scene));
  if (world.next_scene != AssetId::none) out.key("next_scene").text(asset_name(world.next_scene));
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
  out.key("shared").list([&] { write_values(world.shared, out); });
  write_subsystems(world, out);
}

}  // namespace magnetar::saves
