#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "magnetar/detail/pool_view.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {

// The instances of one component, C++ or blueprint alike: an EnTT sparse set of entities, and pages
// of values in the same order. Adding never moves an instance; removing moves the last one.
class Pool : public detail::PoolView {
 public:
  explicit Pool(const TypeInfo& type);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] const TypeInfo& type() const { return type_; }

  // Null if the entity has no instance.
  void* get(Entity entity);
  // Likewise, and marks the instance if the component is watched.
  void* change(Entity entity);

  // This pool if the entity has an instance, else that of a descendant that it has, else null.
  Pool* holder_of(Entity entity);
  void add_descendant(Pool& pool);
  // Adds a copy of `original`, or a default, to an entity that has no instance.
  void* add(Entity entity, const void* original);
  void mark_leaving(Entity entity);
  [[nodiscard]] bool is_leaving(Entity entity) const;
  void remove(Entity entity);
  void clear();
  // Its place among the instances, which is the order in which they tick.
  [[nodiscard]] std::size_t position_of(Entity entity) const;

  void take_changes(std::vector<Entity>& out);

 private:
  struct Index;

  void refresh_view();

  const TypeInfo& type_;
  std::unique_ptr<Index> index_;
  std::vector<PoolView*> descendants_;
  std::vector<std::byte*> pages_;
  std::vector<detail::Mark> changed_;
  std::vector<detail::Mark> leaving_;
};

}  // namespace magnetar
