#include "blueprint/nodes/scene/requirements.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "magnetar/world.hpp"
#include "maths/transform.hpp"

namespace magnetar::nodes {

void require_entity(const Context& context, Entity entity, const char* pin) {
  if (context.world.serial_of(entity) != 0) return;
  throw std::invalid_argument(fmt::format("invalid entity: the {} {}", pin,
                                          entity == Entity::none ? "is null" : "was destroyed"));
}

void require_finite(const Transform& value, const char* pin) {
  if (maths::is_finite(value)) return;
  throw std::invalid_argument(fmt::format("the {} holds a NaN or an infinity", pin));
}

}  // namespace magnetar::nodes
