#pragma once

#include <vector>

#include "engine/entity_numbers.hpp"

namespace magnetar {

// Who is whose child. Attaching and detaching take constant time, and a world with no children
// keeps nothing here. It takes its entities on trust: they exist, and make no cycle.
class Hierarchy {
 public:
  [[nodiscard]] Entity parent_of(Entity entity) const { return links_of(entity).parent; }
  [[nodiscard]] Entity first_child_of(Entity entity) const { return links_of(entity).first; }
  [[nodiscard]] Entity next_sibling_of(Entity entity) const { return links_of(entity).next; }
  // The next of `root`'s descendants, each before its children. Start with `root` itself.
  [[nodiscard]] Entity next_within(Entity root, Entity entity) const;
  // Likewise, passing over its own descendants.
  [[nodiscard]] Entity next_beside(Entity root, Entity entity) const;

  // False only if no entity has a parent.
  [[nodiscard]] bool is_in_use() const { return !links_.empty(); }

  // As the last child.
  void attach(Entity entity, Entity parent);
  void detach(Entity entity);
  // Detaches it, and its children from it.
  void forget(Entity entity);
  void clear() { links_.clear(); }

 private:
  struct Links {
    Entity parent, first, last, previous, next;
  };

  [[nodiscard]] const Links& links_of(Entity entity) const {
    static constexpr Links unlinked{};
    return number_of(entity) < links_.size() ? links_[number_of(entity)] : unlinked;
  }
  Links& at(Entity entity) { return links_[number_of(entity)]; }

  std::vector<Links> links_;
};

}  // namespace magnetar
