#pragma once

#include <cstdint>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

struct Lifetime {
  double seconds = 1;
  std::int64_t age = 0;

  [[nodiscard]] const char* fault() const;
  void tick(const Context& context, double delta_time);
};
MAGNETAR_DECLARE(
    component<Lifetime>("Lifetime", "Destroys its entity after a time.")
        .field<&Lifetime::seconds>("seconds", "How long it lives.")
        .field<&Lifetime::age>("age", "The ticks that it has lived. Set it to 0 to start again.")
        .checked<&Lifetime::fault>()
        .on<&Lifetime::tick>(events::on_tick)
        .tick_order(400));

struct CooldownEnd {
  std::int64_t tick = 0;
  std::int64_t unpaused_tick = 0;
};
MAGNETAR_DECLARE(structure<CooldownEnd>("CooldownEnd",
                                        "When it ends, with and without the paused ticks.")
                     .field<&CooldownEnd::tick>("tick")
                     .field<&CooldownEnd::unpaused_tick>("unpaused_tick")
                     .hidden());

struct Cooldowns {
  Map<String, CooldownEnd> ends;
};
MAGNETAR_DECLARE(
    component<Cooldowns>("Cooldowns",
                         "What the cooldown nodes keep for an entity. They add it themselves.")
        .field<&Cooldowns::ends>("ends", "By name."));

enum class CooldownExit : std::uint8_t { ready, cooling };
CooldownExit cooldown(const Context& context, const String& name, double seconds, Entity target);
MAGNETAR_DECLARE(
    flow_node<cooldown>("cooldown",
                        "Is ready at most once in so many seconds, for each name and entity.")
        .inputs("name", "seconds = 1", "target = self")
        .exits("ready", "cooling")
        .category("Time")
        .effects(Effects::writes_world | Effects::may_fail));

double cooldown_remaining(const Context& context, const String& name, Entity target);
MAGNETAR_DECLARE(data_node<cooldown_remaining>("cooldown_remaining",
                                               "The seconds until it is ready, or 0.")
                     .inputs("name", "target = self")
                     .category("Time")
                     .effects(Effects::reads_world));

void reset_cooldown(const Context& context, const String& name, Entity target);
MAGNETAR_DECLARE(execution_node<reset_cooldown>("reset_cooldown", "Makes it ready at once.")
                     .inputs("name", "target = self")
                     .category("Time")
                     .effects(Effects::writes_world));

}  // namespace magnetar::nodes
