#pragma once

#include <cstdint>
#include <map>
#include <memory_resource>
#include <vector>

#include "blueprint/runtime/installed_class.hpp"

namespace magnetar::runtime {

// Which handlers are bound to which dispatchers. Either side can leave without a search.
class Listeners {
 public:
  struct Binding {
    Routine dispatcher;
    Routine handler;
    std::uint64_t order = 0;               // grows with each binding
    const LinkedRequest* maker = nullptr;  // null if several nodes made it, or a saved game
  };

  // Binding twice is binding once.
  void bind(const Routine& dispatcher, const Routine& handler,
            const LinkedRequest* maker = nullptr);
  void unbind(const Routine& dispatcher, const Routine& handler);
  void unbind_all(const Routine& dispatcher);
  // Unbinds the entity on both sides; with a class, only that component of it.
  void forget(Entity entity, const InstalledClass* component);
  void clear();

  // Visits the handlers that are bound now and still are at their turn, oldest first, for as long
  // as the visit gives true.
  template <class Visit>
  bool each(const Routine& dispatcher, Visit visit) {
    const std::pair end(dispatcher, next_order_);
    for (std::pair from(dispatcher, std::uint64_t{0});;) {
      const auto next = by_dispatcher_.lower_bound(from);
      if (next == by_dispatcher_.end() || !(next->first < end)) return true;
      from.second = next->first.second + 1;
      if (!visit(Routine(next->second))) return false;
    }
  }
  // Oldest first.
  [[nodiscard]] std::vector<Binding> all() const;
  [[nodiscard]] std::size_t count() const { return by_handler_.size(); }

 private:
  struct Bound {
    std::uint64_t order;
    const LinkedRequest* maker;
  };

  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::map<std::pair<Routine, std::uint64_t>, Routine> by_dispatcher_{&memory_};
  std::pmr::map<std::pair<Routine, Routine>, Bound> by_handler_{&memory_};
  std::uint64_t next_order_ = 0;
};

}  // namespace magnetar::runtime
