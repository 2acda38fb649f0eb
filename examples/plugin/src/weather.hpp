#pragma once

// Native code includes this header, so the work is in weather.cpp.

#include <cstdint>
#include <magnetar/subsystem.hpp>
#include <map>
#include <string>

namespace weather {

// A value type, and a conversion that lets it be wired into any string pin.

struct Water {
  double litres = 0;
};
MAGNETAR_DECLARE(structure<Water>("Water", "An amount of water.").field<&Water::litres>("litres"));

std::string water_to_text(Water water);
MAGNETAR_DECLARE(data_node<water_to_text>("water_to_text", "Writes an amount, with its unit.")
                     .inputs("water")
                     .effects(Effects::none)
                     .converts());

// A subsystem. Its settings are the table [weather] in magnetar.toml.

struct Settings {
  double rain_per_tick = 1;
};
MAGNETAR_DECLARE(structure<Settings>("WeatherSettings", "How hard it rains.")
                     .field<&Settings::rain_per_tick>("rain_per_tick", "Litres, per unit of cloud.")
                     .hidden());

class Weather : public magnetar::Subsystem {
 public:
  void init(magnetar::EngineContext& context, magnetar::World& world) override;
  void tick(magnetar::World& world) override;
  void save(magnetar::SubsystemState& state) const override;
  void load(magnetar::World& world, const magnetar::SubsystemState& state) override;

  // Not saved, since every cloud is synced again after a load. The keys keep the order repeatable.
  std::map<magnetar::Entity, double> clouds;
  Water fallen;

 private:
  double rain_per_tick_ = 0;
};
MAGNETAR_DECLARE(subsystem<Weather>("weather", "Has the clouds rain.").settings<Settings>());

Water rainfall(const magnetar::Context& context);
MAGNETAR_DECLARE(data_node<rainfall>("rainfall", "All the rain that has fallen.")
                     .effects(Effects::reads_world | Effects::may_fail));

// A component that mirrors itself in the subsystem, whenever it has been added or written.

struct Cloud {
  double size = 1;

  void push(const magnetar::Sync& sync) const;
  void withdraw(const magnetar::Sync& sync) const;
};
MAGNETAR_DECLARE(component<Cloud>("Cloud", "Rains on every tick.")
                     .field<&Cloud::size>("size")
                     .synced<&Cloud::push, &Cloud::withdraw>());

// A loop. It is called once for each turn, and keeps its progress in a declared struct. That is why
// its body can wait, and why a game can be saved in the middle of it.

struct Pouring {
  bool has_begun = false;
  double left = 0;
};
MAGNETAR_DECLARE(structure<Pouring>("Pouring", "The progress of for_each_bucket.")
                     .field<&Pouring::has_begun>("has_begun")
                     .field<&Pouring::left>("left")
                     .hidden());

enum class Turn : std::uint8_t { body, completed };

Turn for_each_bucket(magnetar::Loop<Pouring> pouring, Water water, double capacity,
                     magnetar::Out<Water> bucket);
MAGNETAR_DECLARE(flow_node<for_each_bucket>("for_each_bucket", "Runs its body for each bucketful.")
                     .inputs("water", "capacity = 10")
                     .outputs("bucket")
                     .exits("body", "completed")
                     .effects(Effects::may_fail));

}  // namespace weather
