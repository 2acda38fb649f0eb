#include "reflect/node_info.hpp"

#include <algorithm>

namespace magnetar {

const NodeInfo& NodeInfo::for_types(std::span<const Type* const> types) const {
  const auto found = std::ranges::find_if(specialised, [&](const NodeInfo& one) {
    return std::ranges::equal(one.slots, types, {}, &Slot::type);
  });
  return found == specialised.end() ? *this : *found;
}

}  // namespace magnetar
