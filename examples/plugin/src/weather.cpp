#include "weather.hpp"

#include <algorithm>
#include <magnetar/engine_context.hpp>
#include <sstream>
#include <stdexcept>

namespace weather {

std::string water_to_text(Water water) {
  return (std::ostringstream() << water.litres << " litres").str();
}

void Weather::init(magnetar::EngineContext& context, magnetar::World&) {
  rain_per_tick_ = context.settings<Settings>().rain_per_tick;
}

void Weather::tick(magnetar::World&) {
  for (const auto& [entity, size] : clouds) fallen.litres += size * rain_per_tick_;
}

void Weather::save(magnetar::SubsystemState& state) const { state.write("fallen", fallen); }

void Weather::load(magnetar::World&, const magnetar::SubsystemState& state) {
  fallen = state.read<Water>("fallen").value_or(Water());
}

Water rainfall(const magnetar::Context& context) { return context.world.require<Weather>().fallen; }

// The subsystem is null if it has failed, and the game goes on without it.
void Cloud::push(const magnetar::Sync& sync) const {
  if (auto* sky = sync.subsystem<Weather>()) sky->clouds[sync.entity] = size;
}

void Cloud::withdraw(const magnetar::Sync& sync) const {
  if (auto* sky = sync.subsystem<Weather>()) sky->clouds.erase(sync.entity);
}

Turn for_each_bucket(magnetar::Loop<Pouring> pouring, Water water, double capacity,
                     magnetar::Out<Water> bucket) {
  // An exception becomes an error that names the node.
  if (!(capacity > 0)) throw std::invalid_argument("the capacity must be above 0");
  // Inputs are read anew on each turn, so the amount is noted on the first.
  if (!pouring->has_begun) pouring->left = water.litres;
  pouring->has_begun = true;
  if (!(pouring->left > 0)) return Turn::completed;

  const double litres = std::min(pouring->left, capacity);
  pouring->left -= litres;
  bucket = Water{litres};
  return Turn::body;
}

}  // namespace weather
