#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/behaviours.hpp"
#include "engine/entity_names.hpp"
#include "engine/hierarchy.hpp"
#include "engine/permissions.hpp"
#include "engine/plan.hpp"
#include "engine/pool.hpp"
#include "engine/random_states.hpp"
#include "engine/reload/origins.hpp"
#include "engine/saves/save_desk.hpp"
#include "engine/subsystems.hpp"
#include "engine/sync_pass.hpp"
#include "engine/world_contents.hpp"
#include "magnetar/world.hpp"
#include "reflect/catalogue.hpp"

namespace magnetar {

class Migration;

// The world behind the public `World`: entities, their components, and what is about to come or go.
class GameWorld final : public World, public WorldState {
 public:
  // One entity's component; with no pool, the entity as a whole.
  struct Member {
    Entity entity;
    Pool* pool;
  };
  // What takes the place of a plan's item, which is then not made. It may be none.
  using StandIn = std::optional<Entity>;
  // Who may have to be told of an event.
  struct Audience {
    std::vector<Pool*> pools;
    bool is_awaited = false;
  };

  explicit GameWorld(Catalogue& game_catalogue);
  ~GameWorld();

  // Made when first asked for. It stays at its address.
  Pool& pool_of(const TypeInfo& component);
  // Null unless a component is declared for that C++ type.
  Pool* declared_pool(std::string_view cpp_name);
  [[nodiscard]] const std::list<Pool>& pools() const { return pools_; }
  // In the order in which they were added.
  [[nodiscard]] std::span<Pool* const> components_of(Entity entity) const;

  // True also between being destroyed and being removed.
  [[nodiscard]] bool exists(Entity entity) const;
  [[nodiscard]] bool is_alive(Entity entity) const;
  // By a path such as "arm/hand", or "." for the parent itself. None once it has been removed.
  [[nodiscard]] Entity find_child(Entity parent, std::string_view path) const;
  // The oldest that is alive, or none.
  Entity find_by_name(std::string_view name);
  // The ids of removed entities, as they will be given out again.
  [[nodiscard]] std::span<const Entity> free_ids() const;
  // Grows with each entity that is created.
  [[nodiscard]] std::uint64_t birth_of(Entity entity) const;
  // All that exist, in no order that a save keeps.
  [[nodiscard]] std::span<const Entity> entities() const;
  [[nodiscard]] std::vector<Entity> entities_by_birth() const;
  // And leaves each in once.
  void sort_by_birth(std::pmr::vector<Entity>& list) const;
  // Whether any of its classes does.
  [[nodiscard]] bool ticks_when_paused(Entity entity) const;
  // The scene or prefab that it came from, if any.
  [[nodiscard]] std::string_view file_of(Entity entity) const;
  // For messages: "entity 'house/door'", or "entity 7" if it has no name.
  [[nodiscard]] std::string describe(Entity entity) const;
  // Covers every reflected value, and is alike for worlds that hold the same.
  [[nodiscard]] std::uint64_t hash();

  // The state of the entity's random stream, which starts from `seed` and the entity's birth.
  std::uint64_t& random_state_of(Entity entity);

  Entity create_bare();
  void* attach(Entity entity, Pool& pool, const void* original);
  // The plan's entities, in its order. Valid until the next call.
  std::span<const Entity> instantiate(const Plan& plan, std::span<const StandIn> stand_ins = {});
  // Drops all that it holds for the contents, and runs no event. Its pools stay where they are.
  // The subsystems are left with nothing synced.
  void replace(WorldContents contents);

  // Turns all that is of the project's types into their successors, in place, and runs no event.
  // The pool of a class that has none goes. In reload/world_migration.cpp.
  void migrate(Migration& migration);
  // For the entities that came from a scene or prefab that has moved.
  void rename_file(std::string_view from, std::string_view to);

  // These two mark what is to leave, and list it in `departures`; `erase` then removes it.
  void doom(Entity entity);
  void doom(Entity entity, Pool& pool);
  void erase(Member member);

  // Runs an engine event on one instance, if its class has it.
  void deliver(Member member, const NodeInfo& event, void* const* outputs = nullptr);
  const Audience& audience_of(const NodeInfo& event);
  // Logs a run-time error or warning that lies outside any graph.
  void report(const Diagnostic& diagnostic);

  Catalogue& catalogue;
  Behaviours* behaviours = nullptr;
  std::function<void(std::string_view line)> output;
  std::function<void(std::string_view line)> log_output;
  Permissions permissions;
  saves::SaveDesk save_desk;
  double tick_rate = 60;
  std::size_t batch_threads = 1;  // that kernels may use, the game's own among them
  RandomStates random_states;
  std::unordered_map<Entity, std::vector<UnknownComponent>> unknown_components;
  std::unordered_map<AssetId, const Plan*> prefabs;
  std::unordered_map<AssetId, const Plan*> scenes;
  std::optional<Origins> origins;  // of prefabs' copies, in a game that can be reloaded
  std::vector<Member> arrivals;    // instances that have yet to begin
  std::vector<Member> departures;
  const NodeInfo* last_sent = nullptr;  // since a subsystem sends one event many times over
  Hierarchy hierarchy;
  EntityNames names;
  bool is_tick_paused = false;  // `is_pausing`, as it was when the tick began
  bool is_quitting = false;
  std::uint64_t migrations = 0;  // what knows of a class is stale after each

 private:
  struct Ids;
  // A list of components, shared by all the entities that have those, in that order.
  struct Layout {
    std::vector<Pool*> pools;
    std::map<const Pool*, std::uint32_t> with;
  };
  struct Record {
    std::uint64_t birth = 0;
    std::uint32_t layout = 0;
    std::uint32_t file : 31 = 0;
    std::uint32_t is_doomed : 1 = 0;
  };

  Record& record_of(Entity entity) { return records_[number_of(entity)]; }
  [[nodiscard]] const Record& record_of(Entity entity) const { return records_[number_of(entity)]; }
  std::uint32_t layout_with(std::uint32_t layout, Pool& pool);
  std::uint32_t file_number(std::string_view file);
  void mark_doomed(Entity entity);
  void run_handler(Member member, const Handler& handler, void* const* outputs);
  void drop_pools(std::span<Pool* const> lost);
  void replace_ids(const WorldContents& contents);
  void replace_instances(const WorldContents& contents);

  std::unique_ptr<Ids> ids_;
  std::vector<Record> records_;
  std::deque<Layout> layouts_;
  std::list<Pool> pools_;
  std::unordered_map<const TypeInfo*, Pool*> pools_by_type_;
  // The last pools that C++ asked for, found by the address of the name that it gave.
  std::array<std::pair<std::string, Pool*>, 61> recent_pools_;
  std::unordered_map<const NodeInfo*, Audience> audiences_;
  std::deque<std::string> files_{""};
  NameMap<std::uint32_t> file_numbers_{{"", 0}};
  std::vector<Entity> instantiated_;

 public:
  Pool& transforms;
  SyncPass sync_pass{*this};
  Subsystems subsystems{*this};  // last, so that they shut down while the world is whole
};

// Even reading moves a pool's cursor, which is no part of the world's state.
inline GameWorld& whole(const World* world) {
  return *static_cast<GameWorld*>(const_cast<World*>(world));
}

}  // namespace magnetar
