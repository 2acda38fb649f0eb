#pragma once

// Uses each kind of declaration that release 0.1 offers to plugins.

#include <cstdint>
#include <magnetar/node.hpp>
#include <magnetar/prefab.hpp>
#include <magnetar/subsystem.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace harbour {

using magnetar::Context;
using magnetar::Entity;

enum class Tide : std::uint8_t { low, high };
MAGNETAR_DECLARE(enumeration<Tide>("Tide", "").value("Low", Tide::low).value("High", Tide::high));

struct Crate {
  magnetar::String label;
  float mass = 1;
};
MAGNETAR_DECLARE(structure<Crate>("Crate", "Cargo.")
                     .field<&Crate::label>("label")
                     .field<&Crate::mass>("mass", "In tonnes.")
                     .category("Weight")
                     .range(0, 40));
MAGNETAR_DECLARE(alias<magnetar::Array<Crate>>("Crates", ""));
MAGNETAR_DECLARE(asset_kind("chart", ".chart").with_placeholder());
MAGNETAR_DECLARE(interface("Moorable", "").function<bool(Entity)>("moor", "Ties up.", "at"));

inline constexpr magnetar::Event<Tide, std::int64_t> on_tide{"on_tide"};
MAGNETAR_DECLARE(event_node(on_tide, "The tide has turned.").outputs("tide", "ships"));

struct Settings {
  std::int32_t period = 10;

  [[nodiscard]] const char* fault() const { return period > 0 ? "" : "its period is not above 0"; }
};
MAGNETAR_DECLARE(structure<Settings>("HarbourSettings", "")
                     .field<&Settings::period>("period")
                     .checked<&Settings::fault>()
                     .hidden());

class Port : public magnetar::Subsystem {
 public:
  void init(magnetar::EngineContext& context, magnetar::World& world) override;
  void tick(magnetar::World& world) override;
  void after_sync(magnetar::World& world) override;
  void shutdown() override;
  [[nodiscard]] bool is_busy() const override { return tide == Tide::low; }
  void save(magnetar::SubsystemState& state) const override;
  void load(magnetar::World& world, const magnetar::SubsystemState& state) override;

  magnetar::EngineContext* engine = nullptr;
  std::map<Entity, magnetar::Vec3> berths;
  std::int64_t ships = 0;
  Tide tide = Tide::low;
};
MAGNETAR_DECLARE(subsystem<Port>("harbour", "Turns the tide.")
                     .settings<Settings>()
                     .early()
                     .ticks_when_paused()
                     .optional());

struct Ship {
  magnetar::Array<Crate> hold;
  magnetar::Map<magnetar::String, std::int64_t> crew;
  magnetar::Set<std::int64_t> flags;
  Entity mast = Entity::none;
  double heading = 0;
  double sailed = 0;

  [[nodiscard]] double load() const;
  bool moor(const Context& context, Entity at);
  void sail(const Context& context, double delta_time);
  void push(const magnetar::Sync& sync) const;
  void withdraw(const magnetar::Sync& sync) const;
  void describe(const Context& context, magnetar::Properties& properties) const;
  [[nodiscard]] const char* fault() const { return hold.size() > 9 ? "it is overloaded" : ""; }
};
MAGNETAR_DECLARE(component<Ship>("Ship", "Carries crates.")
                     .field<&Ship::hold>("hold")
                     .field<&Ship::crew>("crew")
                     .field<&Ship::flags>("flags")
                     .field<&Ship::mast>("mast")
                     .field<&Ship::heading>("heading")
                     .angle()
                     .field<&Ship::sailed>("sailed")
                     .transient()
                     .method(data_node<&Ship::load>("load", "What its crates weigh."))
                     .method(execution_node<&Ship::moor>("moor", "Ties up.").inputs("at"))
                     .implements("Moorable")
                     .on<&Ship::sail>(magnetar::events::on_tick)
                     .overridable()
                     .tick_order(1)
                     .synced<&Ship::push, &Ship::withdraw>()
                     .follows_transform()
                     .checked<&Ship::fault>()
                     .described<&Ship::describe>());

void define_ferry(magnetar::Prefab& ferry);
MAGNETAR_DECLARE(prefab<define_ferry>("Ferry", "A ship with a mast."));

std::string crate_to_text(const Crate& crate);
MAGNETAR_DECLARE(data_node<crate_to_text>("crate_to_text", "Writes its label and mass.")
                     .inputs("crate")
                     .effects(Effects::none)
                     .category("Harbour")
                     .converts());

Crate pack(std::string_view label, const std::vector<float>& masses, magnetar::Out<int> count);
MAGNETAR_DECLARE(data_node<pack>("pack", "Makes one crate of several things.")
                     .inputs("label = \"tea\"", "masses")
                     .outputs("count", "crate")
                     .effects(Effects::none));

void stow(magnetar::Array<Crate>& hold, const Crate& crate);
MAGNETAR_DECLARE(execution_node<stow>("stow", "Adds a crate.").inputs("hold", "crate"));

void signal_twice(const Context& context, magnetar::Any<"T"> value);
MAGNETAR_DECLARE(execution_node<signal_twice>("signal_twice", "Prints it twice.")
                     .inputs("value")
                     .among("float", "vec3"));

std::string chart_of(const Context& context, magnetar::Asset<"chart"> chart);
MAGNETAR_DECLARE(data_node<chart_of>("chart_of", "The name of its file.")
                     .inputs("chart")
                     .effects(Effects::reads_world | Effects::may_fail)
                     .steady());

struct Watch {
  std::int64_t rung = 0;
};
MAGNETAR_DECLARE(structure<Watch>("Watch", "").field<&Watch::rung>("rung").hidden());

enum class Bell : std::uint8_t { rings, completed };
Bell ring_bells(const Context& context, magnetar::Loop<Watch> watch, magnetar::Wait wait,
                std::int64_t times, magnetar::Out<std::int64_t> bell);
MAGNETAR_DECLARE(flow_node<ring_bells>("ring_bells", "Rings on each of the next ticks.")
                     .inputs("times = 2")
                     .outputs("bell")
                     .exits("rings", "completed"));

}  // namespace harbour
