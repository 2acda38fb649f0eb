#include "harbour.hpp"

#include <magnetar/engine_context.hpp>
#include <magnetar/profile.hpp>
#include <numeric>
#include <sstream>

namespace harbour {

void Port::init(magnetar::EngineContext& context, magnetar::World& world) {
  engine = &context;
  if (context.launch().mode == magnetar::RunMode::headless)
    world.print(context.project().name + " opens");
}

void Port::tick(magnetar::World& world) {
  const magnetar::ProfileScope scope("tide", "harbour");
  if (world.tick_count() != engine->settings<Settings>().period) return;
  tide = Tide::high;
  if (world.is_heard(on_tide)) world.send_to_all(on_tide, tide, ships);
}

void Port::after_sync(magnetar::World&) { ships = std::ssize(berths); }

void Port::shutdown() { engine->log("the harbour closes"); }

void Port::save(magnetar::SubsystemState& state) const { state.write("tide", tide); }

void Port::load(magnetar::World&, const magnetar::SubsystemState& state) {
  tide = state.read<Tide>("tide").value_or(Tide::low);
}

double Ship::load() const {
  double mass = 0;
  for (const Crate& crate : hold) mass += crate.mass;
  return mass;
}

bool Ship::moor(const Context& context, Entity at) {
  crew.change("ashore", 0) += 1;
  return context.world.is_valid(at) && context.world.name_of(mast) == "mast";
}

void Ship::sail(const Context&, double delta_time) { sailed += delta_time * 4; }

void Ship::push(const magnetar::Sync& sync) const {
  if (auto* port = sync.subsystem<Port>()) port->berths[sync.entity] = sync.transform.position;
}

void Ship::withdraw(const magnetar::Sync& sync) const {
  if (auto* port = sync.subsystem<Port>()) port->berths.erase(sync.entity);
}

void Ship::describe(const Context&, magnetar::Properties& properties) const {
  properties.add("load", load());
}

void define_ferry(magnetar::Prefab& ferry) {
  magnetar::Prefab mast = ferry.child("mast");
  mast.add<magnetar::Transform>().position = {0, 3, 0};
  ferry.add<Ship>().mast = mast.entity();
}

std::string crate_to_text(const Crate& crate) {
  return (std::ostringstream() << crate.mass << " t of " << crate.label.view()).str();
}

Crate pack(std::string_view label, const std::vector<float>& masses, magnetar::Out<int> count) {
  count = static_cast<int>(masses.size());
  return {label, std::accumulate(masses.begin(), masses.end(), 0.0F)};
}

void stow(magnetar::Array<Crate>& hold, const Crate& crate) { hold.push(crate); }

void signal_twice(const Context& context, magnetar::Any<"T"> value) {
  const std::string text(value.type.to_string(value.value).view());
  context.world.print(text + " " + text);
}

std::string chart_of(const Context& context, magnetar::Asset<"chart"> chart) {
  return context.world.require<Port>().engine->file_of(chart).filename();
}

Bell ring_bells(const Context& context, magnetar::Loop<Watch> watch, magnetar::Wait wait,
                std::int64_t times, magnetar::Out<std::int64_t> bell) {
  if (watch->rung == times) return Bell::completed;
  if (wait.is_over()) {
    bell = ++watch->rung;
  } else {
    wait.until(context.world.tick_count() + 1);
  }
  return Bell::rings;
}

}  // namespace harbour
