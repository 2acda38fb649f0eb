#include "blueprint/nodes/time/countdowns.hpp"

#include <algorithm>
#include <cmath>

#include "blueprint/nodes/scene/requirements.hpp"
#include "engine/game_world.hpp"

namespace magnetar::nodes {
namespace {

// By the entity, not by the class that asks, so that all who ask agree.
std::int64_t clock_of(const Context& context, Entity entity) {
  const GameWorld& world = whole(&context.world);
  return world.ticks - (world.ticks_when_paused(entity) ? 0 : world.paused_ticks);
}

std::int64_t ticks_left(const Context& context, const String& name, Entity target) {
  const auto* own = context.world.get<Cooldowns>(target);
  const std::int64_t* end = own == nullptr ? nullptr : own->ends.find(name);
  if (end == nullptr) return 0;
  const std::int64_t now = clock_of(context, target);
  return std::max(*end, now) - now;
}

}  // namespace

const char* Lifetime::fault() const { return std::isnan(seconds) ? "its seconds are NaN" : ""; }

void Lifetime::tick(const Context& context, double) {
  const std::int64_t length = context.world.ticks_in(seconds);
  if (age >= length || ++age == length) context.world.destroy(context.self);
}

CooldownExit cooldown(const Context& context, const String& name, double seconds, Entity target) {
  require_entity(context, target);
  if (ticks_left(context, name, target) > 0) return CooldownExit::cooling;
  if (auto* own = seconds > 0 ? context.world.add<Cooldowns>(target) : nullptr) {
    own->ends.set(name, clock_of(context, target) + context.world.ticks_in(seconds));
  }
  return CooldownExit::ready;
}

double cooldown_remaining(const Context& context, const String& name, Entity target) {
  return static_cast<double>(ticks_left(context, name, target)) / whole(&context.world).tick_rate;
}

void reset_cooldown(const Context& context, const String& name, Entity target) {
  if (ticks_left(context, name, target) > 0)
    context.world.change<Cooldowns>(target)->ends.set(name, 0);
}

}  // namespace magnetar::nodes
