#include <fmt/format.h>

#include <algorithm>

#include "engine/game_world.hpp"
#include "reflect/migration.hpp"

namespace magnetar {

void GameWorld::migrate(Migration& migration) {
  std::vector<Pool*> lost;
  pools_by_type_.clear();
  for (Pool& pool : pools_) {
    const TypeInfo& from = pool.type();
    const TypeInfo* to = migration.successor(from);
    if (to == nullptr || to->has_instances() != from.has_instances()) {
      if (pool.count != 0) {
        migration.note({},
                       fmt::format("the class {} is gone, so its {} instances are removed",
                                   from.name, pool.count),
                       R"(if it was renamed, list the old name under "was")");
      }
      lost.push_back(&pool);
      continue;
    }
    pools_by_type_.emplace(to, &pool);
    if (to == &from) continue;
    if (migration.is_alike(from, *to)) {
      pool.retype(*to, nullptr);
      continue;
    }
    const Value initial(*to);
    pool.retype(*to, [&](void* fresh, const void* old) {
      to->copy(fresh, initial.data());
      migration.convert(from, old, *to, fresh);
    });
  }
  if (!lost.empty()) drop_pools(lost);

  // The pool of a new ancestor is made here, and `pool_of` adds that to its own ancestors'.
  std::vector<Pool*> kept;
  for (Pool& pool : pools_) kept.push_back(&pool);
  for (Pool* pool : kept) {
    for (const TypeInfo* above = pool->type().parent; above != nullptr; above = above->parent)
      pool_of(*above).add_descendant(*pool);
  }

  for (auto next = shared.begin(); next != shared.end();) {
    if (migration.migrate(next->second)) {
      ++next;
      continue;
    }
    migration.note({}, fmt::format("'{}' held a {}, which is gone, so it is empty", next->first,
                                   next->second.type().name));
    next = shared.erase(next);
  }
  audiences_.clear();
  last_sent = nullptr;
  ++migrations;
}

// The layouts are made anew, since another pool may come to lie where one of these did.
void GameWorld::drop_pools(std::span<Pool* const> lost) {
  const auto is_lost = [&](const Pool* pool) { return std::ranges::contains(lost, pool); };
  const std::deque<Layout> former = std::exchange(layouts_, std::deque<Layout>(1));
  for (const Entity entity : entities()) {
    std::uint32_t layout = 0;
    for (Pool* pool : former[record_of(entity).layout].pools) {
      if (!is_lost(pool)) layout = layout_with(layout, *pool);
    }
    record_of(entity).layout = layout;
  }
  for (std::vector<Member>* members : {&arrivals, &departures})
    std::erase_if(*members, [&](const Member& member) { return is_lost(member.pool); });
  pools_.remove_if([&](const Pool& pool) { return is_lost(&pool); });
}

void GameWorld::rename_file(std::string_view from, std::string_view to) {
  const std::uint32_t old_number = file_number(from);
  const std::uint32_t new_number = file_number(to);
  for (Record& record : records_) {
    if (record.file == old_number) record.file = new_number;
  }
}

}  // namespace magnetar
