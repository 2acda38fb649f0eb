#include "blueprint/runtime/listeners.hpp"

#include <algorithm>

namespace magnetar::runtime {

void Listeners::bind(const Routine& dispatcher, const Routine& handler,
                     const LinkedRequest* maker) {
  const auto [entry, is_new] = by_handler_.try_emplace({handler, dispatcher}, next_order_, maker);
  if (entry->second.maker != maker) entry->second.maker = nullptr;
  if (!is_new) return;
  by_dispatcher_.emplace(std::pair(dispatcher, next_order_++), handler);
}

void Listeners::unbind(const Routine& dispatcher, const Routine& handler) {
  const auto bound = by_handler_.find({handler, dispatcher});
  if (bound == by_handler_.end()) return;
  by_dispatcher_.erase({dispatcher, bound->second.order});
  by_handler_.erase(bound);
}

void Listeners::unbind_all(const Routine& dispatcher) {
  each(dispatcher, [&](const Routine& handler) {
    unbind(dispatcher, handler);
    return true;
  });
}

void Listeners::forget(Entity entity, const InstalledClass* component) {
  const auto unbind_in = [&](auto& table, auto unbind_entry) {
    auto next = table.lower_bound({Routine{.entity = entity}, {}});
    while (next != table.end() && next->first.first.entity == entity) {
      const auto entry = *next++;
      if (component == nullptr || entry.first.first.owner == component) unbind_entry(entry);
    }
  };
  unbind_in(by_dispatcher_, [&](const auto& entry) { unbind(entry.first.first, entry.second); });
  unbind_in(by_handler_, [&](const auto& entry) { unbind(entry.first.second, entry.first.first); });
}

void Listeners::clear() {
  by_dispatcher_.clear();
  by_handler_.clear();
}

std::vector<Listeners::Binding> Listeners::all() const {
  std::vector<Binding> bindings;
  bindings.reserve(count());
  for (const auto& [key, handler] : by_dispatcher_) {
    bindings.push_back(
        {key.first, handler, key.second, by_handler_.at({handler, key.first}).maker});
  }
  std::ranges::sort(bindings, {}, &Binding::order);
  return bindings;
}

}  // namespace magnetar::runtime
