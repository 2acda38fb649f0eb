#include "engine/reload/value_changes.hpp"

#include "engine/plan.hpp"

namespace magnetar {
namespace {

void compare(const Value& before, const Value& after, std::vector<const FieldInfo*>& path,
             std::vector<ValueChange>& changes) {
  if (is_same(before.type(), before.data(), after.data())) return;
  if (before.type().kind < TypeKind::structure) return changes.push_back({path, before, after});
  for (const FieldInfo& field : before.type().fields) {
    path.push_back(&field);
    compare(field.value_in(before.data()), field.value_in(after.data()), path, changes);
    path.pop_back();
  }
}

template <class Change>
void reach(std::span<const FieldInfo* const> path, void* value, const Change& change) {
  if (path.empty()) return change(value);
  const FieldInfo& field = *path.front();
  if (field.storage == Storage::exact)
    return reach(path.subspan(1), static_cast<std::byte*>(value) + field.offset, change);
  Value part = field.value_in(value);
  reach(path.subspan(1), part.data(), change);
  field.write(value, part.data());
}

}  // namespace

bool ValueChange::apply(void* instance, std::span<const Entity> entities) const {
  const TypeInfo& type = before.type();
  const auto change = [&](const Value& from, const Value& to) {
    bool follows = wins;
    reach(path, instance, [&](void* value) {
      follows = follows || is_same(type, value, from.data());
      if (follows) type.assign(value, to.data());
    });
    return follows;
  };
  if (type.kind < TypeKind::entity) return change(before, after);
  Value from = before;
  Value to = after;
  resolve_entities(type, from.data(), entities);
  resolve_entities(type, to.data(), entities);
  return change(from, to);
}

bool ValueChange::is_like(const ValueChange& other) const {
  return path == other.path && is_same(before.type(), before.data(), other.before.data()) &&
         is_same(after.type(), after.data(), other.after.data());
}

std::vector<ValueChange> changes_between(const Value& before, const Value& after,
                                         Migration& migration) {
  std::vector<ValueChange> changes;
  std::vector<const FieldInfo*> path;
  compare(before, after, path, changes);
  // To put another entry first in an enum is no wish to change what holds the former one.
  std::erase_if(changes, [&](const ValueChange& change) {
    const TypeInfo& type = change.after.type();
    return type.kind == TypeKind::enumeration &&
           type.equal(change.after.data(), Value(type).data()) &&
           migration.was_first(change.before);
  });
  return changes;
}

}  // namespace magnetar
