#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/behaviours.hpp"
#include "engine/permissions.hpp"
#include "engine/plan.hpp"
#include "engine/pool.hpp"
#include "engine/saves/save_desk.hpp"
#include "engine/world_contents.hpp"
#include "magnetar/world.hpp"
#include "reflect/catalogue.hpp"

namespace magnetar {

// The world behind the public `World`: entities, their components, and what is about to come or go.
class GameWorld final : public World {
 public:
  // One entity's component; with no pool, the entity as a whole.
  struct Member {
    Entity entity;
    Pool* pool;
  };
  struct Child {
    Entity entity;  // which may have been removed
    std::string_view name;
  };

  explicit GameWorld(Catalogue& game_catalogue);
  ~GameWorld();

  // Made when first asked for. It stays at its address.
  Pool& pool_of(const TypeInfo& component);
  [[nodiscard]] const std::deque<Pool>& pools() const { return pools_; }
  // In the order in which they were added.
  [[nodiscard]] std::span<Pool* const> components_of(Entity entity) const;

  // True also between being destroyed and being removed.
  [[nodiscard]] bool exists(Entity entity) const;
  [[nodiscard]] bool is_alive(Entity entity) const;
  // By a path such as "arm/hand", or "." for the parent itself. None once it has been removed.
  [[nodiscard]] Entity find_child(Entity parent, std::string_view path) const;
  [[nodiscard]] std::span<const Child> children_of(Entity parent) const;
  // The ids of removed entities, as they will be given out again.
  [[nodiscard]] std::span<const Entity> free_ids() const;
  // Grows with each entity that is created.
  [[nodiscard]] std::uint64_t birth_of(Entity entity) const;
  [[nodiscard]] std::uint64_t births() const { return births_; }
  [[nodiscard]] std::vector<Entity> entities_by_birth() const;
  // Covers every reflected value, and is alike for worlds that hold the same.
  [[nodiscard]] std::uint64_t hash();

  // The state of the entity's random stream, which starts from `seed` and the entity's birth.
  std::uint64_t& random_state_of(Entity entity);

  Entity create_bare();
  void* attach(Entity entity, Pool& pool, const void* original);
  // The plan's entities, in its order. Valid until the next call. The plan must outlive them.
  std::span<const Entity> instantiate(const Plan& plan);
  void load_scene(const Plan& scene);
  // Drops all that it holds for the contents, and runs no event. Its pools stay where they are.
  void replace(WorldContents contents);

  // These two mark what is to leave, and list it in `departures`; `erase` then removes it.
  void doom(Entity entity);
  void doom(Entity entity, Pool& pool);
  void erase(Member member);

  // Runs an engine event on one instance, if its class has it.
  void deliver(Member member, const NodeInfo& event, void* const* outputs = nullptr);

  Catalogue& catalogue;
  Behaviours* behaviours = nullptr;
  std::function<void(std::string_view line)> output;
  std::function<void(std::string_view line)> log_output;
  Permissions permissions;
  saves::SaveDesk save_desk;
  double tick_rate = 60;
  std::uint64_t seed = 0;
  // Where each entity that has drawn a number has got to in its random stream.
  std::unordered_map<Entity, std::uint64_t> random_states;
  std::unordered_map<AssetId, const Plan*> prefabs;
  NameMap<Entity> scene_entities;
  std::vector<Member> arrivals;  // blueprints that have yet to begin
  std::vector<Member> departures;
  // What nodes share by name, such as channels and counters. It is saved and hashed.
  std::map<std::string, Value, std::less<>> shared;
  std::int64_t last_signal = 0;
  std::int64_t ticks = 0;
  bool is_quitting = false;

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
    bool is_doomed = false;
  };

  Record& record_of(Entity entity) { return records_[static_cast<std::uint32_t>(entity)]; }
  [[nodiscard]] const Record& record_of(Entity entity) const {
    return records_[static_cast<std::uint32_t>(entity)];
  }
  std::uint32_t layout_with(std::uint32_t layout, Pool& pool);
  void mark_doomed(Entity entity);
  void replace_ids(const WorldContents& contents);
  void replace_instances(const WorldContents& contents);

  std::unique_ptr<Ids> ids_;
  std::vector<Record> records_;
  std::deque<Layout> layouts_;
  std::deque<Pool> pools_;
  std::unordered_map<const TypeInfo*, Pool*> pools_by_type_;
  std::unordered_map<Entity, std::vector<Child>> children_;
  std::set<std::string> loaded_names_;  // of the children that came from no plan
  std::vector<Entity> instantiated_;
  std::uint64_t births_ = 0;
};

}  // namespace magnetar
