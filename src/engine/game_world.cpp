#include "engine/game_world.hpp"

#include <algorithm>
#include <entt/entity/storage.hpp>
#include <ranges>

namespace magnetar {
namespace {

// A sum, since the order in which variables are declared is no part of a world's state.
std::uint64_t hash_of(const TypeInfo& component, const void* instance) {
  std::uint64_t sum = 0;
  for (const FieldInfo& field : component.fields) {
    sum += detail::hash_combine(detail::hash_bytes(field.name.data(), field.name.size()),
                                field.type->hash(field.value_in(instance).data()));
  }
  return sum;
}

}  // namespace

struct GameWorld::Ids : entt::basic_storage<Entity, Entity> {};

GameWorld::GameWorld(Catalogue& game_catalogue)
    : catalogue(game_catalogue), ids_(std::make_unique<Ids>()), records_(1), layouts_(1) {
  // The first id is all zeros, which we keep for `Entity::none`.
  ids_->generate();
}

GameWorld::~GameWorld() = default;

Pool& GameWorld::pool_of(const TypeInfo& component) {
  Pool*& pool = pools_by_type_[&component];
  if (pool != nullptr) return *pool;
  pool = &pools_.emplace_back(component);
  for (const TypeInfo* above = component.parent; above != nullptr; above = above->parent) {
    pool_of(*above).add_descendant(*pool);
  }
  return *pool;
}

std::span<Pool* const> GameWorld::components_of(Entity entity) const {
  return layouts_[exists(entity) ? record_of(entity).layout : 0].pools;
}

bool GameWorld::exists(Entity entity) const {
  return entity != Entity::none && ids_->contains(entity) &&
         ids_->index(entity) < ids_->free_list();
}

bool GameWorld::is_alive(Entity entity) const {
  return exists(entity) && !record_of(entity).is_doomed;
}

Entity GameWorld::find_child(Entity parent, std::string_view path) const {
  if (path == ".") return parent;
  Entity reached = parent;
  for (const auto name : path | std::views::split('/')) {
    const auto children = children_.find(reached);
    if (children == children_.end()) return Entity::none;
    const auto child = std::ranges::find(children->second, std::string_view(name), &Child::name);
    if (child == children->second.end() || !exists(child->entity)) return Entity::none;
    reached = child->entity;
  }
  return reached;
}

std::span<const GameWorld::Child> GameWorld::children_of(Entity parent) const {
  const auto children = children_.find(parent);
  return children == children_.end() ? std::span<const Child>() : children->second;
}

std::span<const Entity> GameWorld::free_ids() const {
  return std::span(ids_->data(), ids_->size()).subspan(ids_->free_list());
}

std::uint64_t GameWorld::birth_of(Entity entity) const { return record_of(entity).birth; }

std::vector<Entity> GameWorld::entities_by_birth() const {
  std::vector<Entity> entities(ids_->data(), ids_->data() + ids_->free_list());
  std::erase(entities, Entity::none);
  std::ranges::sort(entities, {}, [&](Entity entity) { return birth_of(entity); });
  return entities;
}

std::uint64_t GameWorld::hash() {
  auto hash = static_cast<std::uint64_t>(ticks);
  for (const Entity entity : entities_by_birth()) {
    hash = detail::hash_combine(hash, std::to_underlying(entity));
    if (const auto drawn = random_states.find(entity); drawn != random_states.end()) {
      hash = detail::hash_combine(hash, drawn->second);
    }
    for (Pool* pool : components_of(entity)) {
      const TypeInfo& type = pool->type();
      hash = detail::hash_combine(hash, detail::hash_bytes(type.name.data(), type.name.size()));
      hash = detail::hash_combine(hash, hash_of(type, pool->get(entity)));
    }
  }
  for (const auto& [name, value] : shared) {
    hash = detail::hash_combine(hash, detail::hash_bytes(name.data(), name.size()));
    hash = detail::hash_combine(hash, value.type().hash(value.data()));
  }
  return behaviours == nullptr ? hash : detail::hash_combine(hash, behaviours->hash());
}

std::uint64_t& GameWorld::random_state_of(Entity entity) {
  return random_states.try_emplace(entity, detail::hash_combine(seed, birth_of(entity)))
      .first->second;
}

Entity GameWorld::create_bare() {
  const Entity entity = ids_->generate();
  if (static_cast<std::uint32_t>(entity) == records_.size()) records_.emplace_back();
  record_of(entity) = {.birth = births_++};
  return entity;
}

std::uint32_t GameWorld::layout_with(std::uint32_t layout, Pool& pool) {
  const auto [entry, is_new] = layouts_[layout].with.try_emplace(&pool, layouts_.size());
  if (is_new) layouts_.emplace_back(layouts_[layout].pools).pools.push_back(&pool);
  return entry->second;
}

void* GameWorld::attach(Entity entity, Pool& pool, const void* original) {
  void* instance = pool.add(entity, original);
  record_of(entity).layout = layout_with(record_of(entity).layout, pool);
  if (pool.type().is_blueprint) arrivals.push_back({entity, &pool});
  return instance;
}

std::span<const Entity> GameWorld::instantiate(const Plan& plan) {
  instantiated_.clear();
  for (const Plan::Item& item : plan.items) {
    instantiated_.push_back(create_bare());
    if (item.parent != Plan::no_parent) {
      const std::string_view name = std::string_view(item.path).substr(item.path.rfind('/') + 1);
      children_[instantiated_[item.parent]].push_back({instantiated_.back(), name});
    }
  }
  for (std::size_t i = 0; i < plan.items.size(); ++i) {
    for (const Value& component : plan.items[i].components) {
      void* instance = attach(instantiated_[i], pool_of(component.type()), component.data());
      resolve_entities(component.type(), instance, instantiated_);
    }
  }
  return instantiated_;
}

void GameWorld::load_scene(const Plan& scene) {
  const std::span<const Entity> entities = instantiate(scene);
  for (std::size_t i = 0; i < entities.size(); ++i) {
    scene_entities[scene.items[i].path] = entities[i];
  }
}

void GameWorld::replace_ids(const WorldContents& contents) {
  ids_->clear();
  ids_->generate();
  for (const WorldContents::Item& item : contents.items) ids_->generate(item.entity);
  for (const Entity entity : contents.free) ids_->generate(entity);
  ids_->free_list(contents.items.size() + 1);
  ids_->start_from(Entity{ids_->size()});
  records_.assign(ids_->size(), {});
}

void GameWorld::replace_instances(const WorldContents& contents) {
  struct Instance {
    Member member;
    const WorldContents::Component* saved;
  };
  std::vector<Instance> instances;
  for (const WorldContents::Item& item : contents.items) {
    Record& record = record_of(item.entity) = {.birth = item.birth};
    for (const WorldContents::Component& component : item.components) {
      Pool& pool = pool_of(component.value.type());
      record.layout = layout_with(record.layout, pool);
      instances.push_back({{item.entity, &pool}, &component});
    }
  }
  std::ranges::stable_sort(instances, {}, [](const Instance& next) { return next.saved->order; });
  for (Pool& pool : pools_) pool.clear();
  for (const auto& [member, saved] : instances)
    member.pool->add(member.entity, saved->value.data());
}

void GameWorld::replace(WorldContents contents) {
  replace_ids(contents);
  replace_instances(contents);
  children_.clear();
  loaded_names_.clear();
  random_states.clear();
  for (const WorldContents::Item& item : contents.items) {
    if (item.random_state) random_states.emplace(item.entity, *item.random_state);
    for (const auto& [name, child] : item.children) {
      children_[item.entity].push_back({child, *loaded_names_.insert(name).first});
    }
  }
  arrivals.clear();
  for (const auto [entity, component] : contents.arrivals) {
    arrivals.push_back({entity, &pool_of(*component)});
  }
  departures.clear();
  for (const auto [entity, component] : contents.departures) {
    component == nullptr ? mark_doomed(entity) : doom(entity, pool_of(*component));
  }
  scene_entities = std::move(contents.scene_entities);
  shared = std::move(contents.shared);
  births_ = contents.births;
  seed = contents.seed;
  last_signal = contents.last_signal;
  ticks = contents.ticks;
}

void GameWorld::mark_doomed(Entity entity) {
  if (!is_alive(entity)) return;
  record_of(entity).is_doomed = true;
  for (Pool* pool : components_of(entity)) pool->mark_leaving(entity);
  departures.push_back({entity, nullptr});
}

void GameWorld::doom(Entity entity) {
  std::size_t next = departures.size();
  for (mark_doomed(entity); next < departures.size(); ++next) {
    for (const Child& child : children_of(departures[next].entity)) mark_doomed(child.entity);
  }
}

void GameWorld::doom(Entity entity, Pool& pool) {
  if (pool.type().is_on_every_entity || pool.get(entity) == nullptr || pool.is_leaving(entity)) {
    return;
  }
  pool.mark_leaving(entity);
  departures.push_back({entity, &pool});
}

void GameWorld::erase(Member member) {
  if (behaviours != nullptr) behaviours->forget(member.entity, member.pool);
  std::uint32_t layout = 0;
  for (Pool* pool : components_of(member.entity)) {
    if (member.pool == nullptr || member.pool == pool) {
      pool->remove(member.entity);
    } else {
      layout = layout_with(layout, *pool);
    }
  }
  record_of(member.entity).layout = layout;
  if (member.pool == nullptr) {
    children_.erase(member.entity);
    random_states.erase(member.entity);
    ids_->erase(member.entity);
  }
}

void GameWorld::deliver(Member member, const NodeInfo& event, void* const* outputs) {
  if (const auto function = member.pool->type().find_engine_event(event)) {
    // An error has been reported, and ends only that activation.
    std::ignore = behaviours->run(*member.pool, member.entity, *function, outputs);
  }
}

}  // namespace magnetar
