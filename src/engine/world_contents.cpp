#include "engine/world_contents.hpp"

#include <algorithm>

namespace magnetar {

const WorldContents::Item* WorldContents::find(Entity entity) const {
  const auto found = std::ranges::lower_bound(
      items, number_of(entity), {}, [](const Item& item) { return number_of(item.entity); });
  return found != items.end() && found->entity == entity ? &*found : nullptr;
}

bool WorldContents::has(Member member) const {
  const Item* item = find(member.entity);
  return item != nullptr &&
         (member.component == nullptr ||
          std::ranges::contains(item->components, member.component,
                                [](const Component& held) { return &held.value.type(); }));
}

}  // namespace magnetar
