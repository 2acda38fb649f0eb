#include "engine/sync_pass.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/exception_text.hpp"
#include "engine/game_world.hpp"
#include "magnetar/profile.hpp"
#include "maths/transform.hpp"

namespace magnetar {

void SyncPass::prepare() {
  pools_.clear();
  for (const TypeInfo& type : world_.catalogue.types.all()) {
    if (type.hooks.sync != nullptr) pools_.push_back(&world_.pool_of(type));
  }
  std::ranges::sort(pools_, {}, [](const Pool* pool) { return pool->type().name; });
}

void SyncPass::run() {
  const auto is_used = [](const Pool* pool) { return pool->count != 0; };
  if (!has_news_ && std::ranges::none_of(pools_, is_used)) return;
  const ProfileScope scope("sync");
  mark_followers_of_what_moved();
  for (Pool* pool : pools_) {
    pool->take_for_sync(changes_);
    for (const Pool::Change& change : changes_) push(*pool, change);
  }
  if (std::exchange(has_news_, false)) world_.subsystems.after_sync();
}

// With no followers the marks are left as they are, since a new follower is synced anyway.
void SyncPass::mark_followers_of_what_moved() {
  if (std::ranges::none_of(pools_, [](const Pool* pool) {
        return pool->count != 0 && pool->type().hooks.follows_transform;
      })) {
    return;
  }
  world_.transforms.take_for_sync(changes_);
  const Hierarchy& tree = world_.hierarchy;
  ++passes_;
  for (const Pool::Change& moved : changes_) {
    for (Entity entity = moved.entity; entity != Entity::none;) {
      if (tree.first_child_of(entity) != Entity::none && !is_first_visit(entity)) {
        entity = tree.next_beside(moved.entity, entity);
        continue;
      }
      for (Pool* pool : world_.components_of(entity)) {
        if (pool->type().hooks.follows_transform) pool->mark_moved(entity);
      }
      entity = tree.next_within(moved.entity, entity);
    }
  }
}

bool SyncPass::is_first_visit(Entity parent) {
  if (number_of(parent) >= visits_.size()) visits_.resize(number_of(parent) + 1);
  return std::exchange(visits_[number_of(parent)], passes_) != passes_;
}

void SyncPass::push(Pool& pool, const Pool::Change& change) {
  const TypeInfo& type = pool.type();
  detail::Instance instance{};
  // One that is leaving is synced too, or a game that is saved before it has left would load as
  // another.
  if (!pool.find(change.entity, instance)) return;
  has_news_ = true;
  Sync sync{world_, change.entity, {}, change.only_moved};
  std::string fault;
  try {
    if (type.hooks.follows_transform) sync.transform = world_.world_transform(change.entity);
    if (type.hooks.follows_transform && !maths::is_finite(sync.transform)) {
      fault = "its transform holds a NaN or an infinity";
    } else if (type.hooks.check != nullptr) {
      fault = type.hooks.check(instance.data);
    }
    if (fault.empty()) return type.hooks.sync(instance.data, sync);
  } catch (...) {
    fault = current_exception_text();
  }
  world_.report_error(change.entity, fmt::format("{}: {}", type.name, fault),
                      "the component has no effect until that is put right");
  withdraw(pool, change.entity);
  pool.mark_unsynced(change.entity);
}

void SyncPass::withdraw(Pool& pool, Entity entity) {
  const TypeInfo& type = pool.type();
  if (type.hooks.unsync == nullptr) return;
  has_news_ = true;
  try {
    type.hooks.unsync(pool.get(entity), {world_, entity});
  } catch (...) {
    world_.report_error(entity, fmt::format("{}: {}", type.name, current_exception_text()));
  }
}

void SyncPass::withdraw_all() {
  for (Pool* pool : pools_) {
    for (std::size_t i = 0; i < pool->count; ++i) withdraw(*pool, pool->entities[i]);
  }
  if (std::exchange(has_news_, false)) world_.subsystems.after_sync();
}

void SyncPass::mark_all() {
  for (const Pool* pool : pools_) {
    for (std::size_t i = 0; i < pool->count; ++i) pool->mark_changed(i);
  }
}

}  // namespace magnetar
