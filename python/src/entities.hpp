#pragma once

// What Python does to many entities at once. Each checks them all before it changes any.

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/game_world.hpp"

namespace magnetar::python {

using Entities = std::span<const Entity>;

// Copies of the prefab, or else bare entities, each with the components.
void spawn(GameWorld& world, const std::optional<std::string>& prefab,
           std::span<const std::string> components, std::span<Entity> spawned);
// Gives each entity those that it lacks. Here too, a class that is named with its heir is the heir.
void add_components(GameWorld& world, std::span<const std::string> components, Entities entities);

// The entity's instance of the component or of an heir, marked as changed if `changes`.
void* instance_of(GameWorld& world, Pool& pool, Entity entity, bool changes);
void check_instances(GameWorld& world, Pool& pool, Entities entities);
// Copies a row of `size` bytes into each entity's instance. A lone row goes into them all.
void scatter(GameWorld& world, Pool& pool, Entities entities, std::size_t offset, std::size_t size,
             std::span<const std::byte> rows);

// Rises whenever an instance of these pools, or of their heirs, comes or goes.
std::uint64_t version_of(std::span<Pool* const> pools);

struct Run {
  Pool* pool;
  std::shared_ptr<std::byte> block;
  std::byte* first;
};
// Puts the pool in one block. Nothing unless the instances lie there one after the other.
std::optional<Run> run_of(Pool& pool, Entities entities);

}  // namespace magnetar::python
