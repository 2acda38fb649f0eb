#include "blueprint/nodes/game.hpp"

#include "magnetar/world.hpp"

namespace magnetar::nodes {

void print(const Context& context, Any<"T"> value) {
  context.world.print(value.type.to_string(value.value).view());
}

std::int64_t tick_count(const Context& context) { return context.world.tick_count(); }

void quit(const Context& context) { context.world.quit(); }

}  // namespace magnetar::nodes
