#include "engine/reload/authored_changes.hpp"

#include <algorithm>

#include "engine/reload/prefab_copies.hpp"

namespace magnetar {

AuthoredChanges::AuthoredChanges(GameWorld& world, const Types::Table& former, Migration& migration)
    : world_(world), migration_(migration) {
  for (const TypeInfo& type : former) {
    const TypeInfo* heir = type.has_instances() ? migration.successor(type) : nullptr;
    if (heir == nullptr || !heir->has_instances()) continue;
    const std::size_t count = world.pool_of(*heir).count;
    Value before(type);
    if (!migration.migrate(before)) continue;
    if (std::vector<ValueChange> changes = changes_between(before, Value(*heir), migration);
        !changes.empty())
      defaults_.emplace(heir, Defaults{std::move(changes), std::vector<bool>(count)});
  }
}

Entity AuthoredChanges::entity_for(const Plan& scene, const Plan::Item& item) const {
  const auto found = world_.scene_entities.find(item.path);
  const bool is_here = found != world_.scene_entities.end() && world_.is_alive(found->second) &&
                       world_.file_of(found->second) == scene.file;
  return is_here ? found->second : Entity::none;
}

void AuthoredChanges::note_planned(const TypeInfo& type, Entity entity) {
  const auto found = defaults_.find(&type);
  if (found == defaults_.end()) return;
  Pool& pool = world_.pool_of(type);
  std::vector<bool>& is_planned = found->second.is_planned;
  if (pool.get(entity) != nullptr && pool.position_of(entity) < is_planned.size())
    is_planned[pool.position_of(entity)] = true;
}

void AuthoredChanges::apply(const PlanChanges::Component& component, const Copy& copy) {
  const Entity entity = copy[component.item];
  if (!world_.is_alive(entity)) return;
  Pool& pool = world_.pool_of(*component.type);
  if (component.is_removed) return world_.doom(entity, pool);
  if (void* instance = pool.change(entity)) {
    for (const ValueChange& change : component.changes) change.apply(instance, copy);
  } else if (component.added != nullptr) {
    resolve_entities(*component.type, world_.attach(entity, pool, component.added->data()), copy);
    const auto unknown = world_.unknown_components.find(entity);
    if (unknown == world_.unknown_components.end()) return;
    std::erase_if(unknown->second, [&](const UnknownComponent& known) {
      return known.name == component.type->name;
    });
  }
}

// What the game has destroyed stays so, and nothing is added below it.
AuthoredChanges::Copy AuthoredChanges::apply(const PlanChanges& changes, const Copy& copy,
                                             bool adds) {
  const std::vector<Plan::Item>& items = changes.after.items;
  std::vector<GameWorld::StandIn> stand_ins(items.size());
  for (std::size_t i = 0; i < copy.size(); ++i) {
    if (changes.successors[i] == PlanChanges::no_item) {
      world_.doom(copy[i]);
    } else {
      stand_ins[changes.successors[i]] = copy[i];
    }
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    const GameWorld::StandIn parent =
        items[i].parent == Plan::no_parent ? std::nullopt : stand_ins[items[i].parent];
    if (!stand_ins[i] && (!adds || (parent && !world_.is_alive(*parent))))
      stand_ins[i] = Entity::none;
  }
  const Copy entities(std::from_range, world_.instantiate(changes.after, stand_ins));
  for (const PlanChanges::Component& component : changes.components) apply(component, entities);
  for (std::size_t i = 0; i < entities.size() && !defaults_.empty(); ++i) {
    for (const Value& component : items[i].components) note_planned(component.type(), entities[i]);
  }
  return entities;
}

void AuthoredChanges::change_prefab(const Plan& before, const Plan& after) {
  const PlanChanges changes(before, after, migration_);
  if (!changes.is_empty() || !defaults_.empty() || before.name != after.name) {
    const std::vector<Copy> copies = copies_of(before, world_, migration_);
    for (const Copy& copy : copies) apply(changes, copy, true);
  }
  if (before.file != after.file) world_.rename_file(before.file, after.file);
}

// Should the file come back, its items may have other places.
void AuthoredChanges::forget_copies(const Plan& prefab) {
  for (const Entity entity : world_.entities()) {
    if (world_.origins && world_.file_of(entity) == prefab.file) world_.origins->forget(entity);
  }
}

// Of a scene that has been left, only the entities that outlasted it are here.
void AuthoredChanges::change_scene(const Plan& before, const Plan& after, bool by_hand) {
  const bool is_current = world_.current_scene == asset_id(before.name);
  if (is_current) world_.current_scene = asset_id(after.name);
  Copy copy;
  bool has_any = is_current;
  for (const Plan::Item& item : before.items) {
    has_any |= copy.emplace_back(entity_for(before, item)) != Entity::none;
  }
  if (!has_any) return;

  PlanChanges changes(before, after, migration_);
  for (PlanChanges::Component& component : changes.components) {
    const auto defaults = defaults_.find(component.type);
    for (ValueChange& change : component.changes) {
      const auto is_the_same = std::bind_front(&ValueChange::is_like, &change);
      change.wins = by_hand && (defaults == defaults_.end() ||
                                std::ranges::none_of(defaults->second.changes, is_the_same));
    }
  }
  const Copy entities = apply(changes, copy, is_current);
  for (std::size_t i = 0; i < entities.size() && changes.has_other_items; ++i) {
    if (entities[i] != Entity::none) world_.scene_entities[after.items[i].path] = entities[i];
  }
  if (before.file != after.file) world_.rename_file(before.file, after.file);
}

// An instance whose plan overrides a changed default gets only the other changes.
void AuthoredChanges::carry_over(Plan& plan) {
  std::vector<const ValueChange*> followed;
  for (Plan::Item& item : plan.items) {
    for (Value& component : item.components) {
      migration_.migrate(component);
      const auto defaults = defaults_.find(&component.type());
      if (defaults == defaults_.end()) continue;
      followed.clear();
      for (const ValueChange& change : defaults->second.changes) {
        if (change.apply(component.data(), {})) followed.push_back(&change);
      }
      if (followed.size() == defaults->second.changes.size()) continue;
      const Entity entity = entity_for(plan, item);
      void* instance = world_.pool_of(component.type()).change(entity);
      if (instance == nullptr) continue;
      for (const ValueChange* change : followed) change->apply(instance, {});
      note_planned(component.type(), entity);
    }
  }
}

void AuthoredChanges::change_defaults() {
  for (const auto& [type, defaults] : defaults_) {
    Pool& pool = world_.pool_of(*type);
    for (std::size_t i = 0; i < defaults.is_planned.size(); ++i) {
      if (defaults.is_planned[i]) continue;
      for (const ValueChange& change : defaults.changes) change.apply(pool.at(i), {});
      if (type->is_watched) pool.mark_changed(i);
    }
  }
}

}  // namespace magnetar
