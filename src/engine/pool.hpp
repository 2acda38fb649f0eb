#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "abi/pool_view.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {

// The instances of one component, C++ or blueprint alike: an EnTT sparse set of entities, and pages
// of values in the same order. Adding never moves an instance; removing moves the last one.
class Pool : public detail::PoolView {
 public:
  struct Change {
    Entity entity;
    bool only_moved;
  };

  explicit Pool(const TypeInfo& type);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] const TypeInfo& type() const { return *type_; }

  // Null if the entity has no instance.
  void* get(Entity entity);
  // Likewise, and marks the instance if the component is watched.
  void* change(Entity entity);

  // This pool if the entity has an instance, else that of a descendant that it has, else null.
  Pool* holder_of(Entity entity);
  void add_descendant(Pool& pool);
  // Adds a copy of `original`, or a default, to an entity that has no instance.
  void* add(Entity entity, const void* original);
  // With `alone`, its entity is not leaving yet.
  void mark_leaving(Entity entity, bool alone = false);
  [[nodiscard]] bool is_leaving(Entity entity) const;
  [[nodiscard]] bool is_leaving_alone(Entity entity) const;
  void remove(Entity entity);
  void clear();
  // Moves the instances into one block, unless they are in one, so call it only between ticks. The
  // block outlives the pool for those who keep it, but is left behind by the next such move.
  std::shared_ptr<std::byte> flatten();
  // Makes it the pool of a class's next version, with no descendants. `remake` constructs each
  // instance from the old one; without it, the two are laid out alike and the instances stay.
  void retype(const TypeInfo& type, const std::function<void(void* to, const void* from)>& remake);
  // Its place among the instances, which is the order in which they tick.
  [[nodiscard]] std::size_t position_of(Entity entity) const;

  // The two readers of a watched component's marks, each of which sees every change.
  void take_changes(std::vector<Entity>& out);
  void take_for_sync(std::vector<Change>& out);
  // For the sync pass alone: its entity has moved; and no subsystem has it, so a move is not all.
  void mark_moved(Entity entity);
  void mark_unsynced(Entity entity);

 private:
  struct Index;

  void add_page();
  void free_loose_pages();
  void refresh_view();
  template <class Visit>
  void take_marks(std::uint8_t bits, Visit visit);

  const TypeInfo* type_;
  std::unique_ptr<Index> index_;
  std::vector<PoolView*> descendants_;
  std::vector<std::byte*> pages_;
  std::shared_ptr<std::byte> block_;  // which holds the first `block_pages_` of them
  std::size_t block_pages_ = 0;
  // The marks of `marked_pages_` pages, backwards, and then those of their instances.
  std::vector<detail::Mark> marks_;
  std::size_t marked_pages_ = 0;
  std::vector<detail::Mark> leaving_;
  std::vector<std::uint8_t> notes_;
};

}  // namespace magnetar
