#include "blueprint/nodes/time/countdowns.hpp"

#include <algorithm>
#include <cmath>

#include "blueprint/nodes/scene/requirements.hpp"
#include "engine/game_world.hpp"

namespace magnetar::nodes {
namespace {

// A pause goes by the entity, not by the class that asks, so that all who ask agree.
std::int64_t ticks_left(const Context& context, const String& name, Entity target) {
  const GameWorld& world = whole(&context.world);
  const auto* own = world.get<Cooldowns>(target);
  const CooldownEnd* end = own == nullptr ? nullptr : own->ends.find(name);
  if (end == nullptr) return 0;
  const bool goes_on = world.ticks_when_paused(target);
  const std::int64_t now = world.ticks - (goes_on ? 0 : world.paused_ticks);
  return std::max(goes_on ? end->tick : end->unpaused_tick, now) - now;
}

}  // namespace

const char* Lifetime::fault() const { return std::isnan(seconds) ? "its seconds are NaN" : ""; }

void Lifetime::tick(const Context& context, double) {
  const std::int64_t length = context.world.ticks_in(seconds);
  if (age < length) ++age;
  if (age >= length) context.world.destroy(context.self);
}

CooldownExit cooldown(const Context& context, const String& name, double seconds, Entity target) {
  require_entity(context, target);
  if (ticks_left(context, name, target) > 0) return CooldownExit::cooling;
  if (auto* own = seconds > 0 ? context.world.add<Cooldowns>(target) : nullptr) {
    const GameWorld& world = whole(&context.world);
    const std::int64_t end = world.ticks + world.ticks_in(seconds);
    own->ends.set(name, {end, end - world.paused_ticks});
  }
  return CooldownExit::ready;
}

double cooldown_remaining(const Context& context, const String& name, Entity target) {
  return static_cast<double>(ticks_left(context, name, target)) / whole(&context.world).tick_rate;
}

void reset_cooldown(const Context& context, const String& name, Entity target) {
  if (ticks_left(context, name, target) > 0)
    context.world.change<Cooldowns>(target)->ends.set(name, {});
}

}  // namespace magnetar::nodes
