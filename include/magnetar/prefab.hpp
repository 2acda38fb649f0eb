#pragma once

#include <cstddef>
#include <string_view>

#include "magnetar/detail/spelling.hpp"

namespace magnetar {

namespace detail {
struct PrefabDraft;
}

// One entity of a prefab that is being defined in C++. These throw if they are misused.
class Prefab {
 public:
  Prefab(detail::PrefabDraft& draft, std::size_t item) : draft_(&draft), item_(item) {}

  // The entity's component, which is added unless it is there.
  template <class C>
  C& add() {
    return *static_cast<C*>(add_component(detail::cpp_name<C>()));
  }
  // Likewise, its child of that name.
  Prefab child(std::string_view name);
  // For a field of any component in the prefab. In each spawned copy it is that copy's entity.
  [[nodiscard]] Entity entity() const { return Entity{item_ + 1}; }

 private:
  void* add_component(std::string_view cpp_name);

  detail::PrefabDraft* draft_;
  std::size_t item_;
};

}  // namespace magnetar
