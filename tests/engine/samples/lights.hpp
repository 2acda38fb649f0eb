#pragma once

// Subsystems that note all that happens to them, and a component that mirrors itself in one.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "magnetar/subsystem.hpp"

namespace sample {

// The launch option through which a test watches them.
struct Journal {
  std::vector<std::string> lines;
  std::set<std::string> throws_at;  // lines
};

class Noting : public magnetar::Subsystem {
 public:
  explicit Noting(std::string id) : id_(std::move(id)) {}

  void init(magnetar::EngineContext& context, magnetar::World& world) override;
  void tick(magnetar::World&) override { note("tick"); }
  void shutdown() override { note("shutdown"); }
  void note(const std::string& what) const;

 private:
  std::string id_;
  Journal* journal_ = nullptr;
};

struct LightSettings {
  double brightness = 1;
  magnetar::Map<magnetar::String, magnetar::Vec3> tints;

  [[nodiscard]] const char* fault() const { return brightness < 0 ? "brightness is negative" : ""; }
};
MAGNETAR_DECLARE(structure<LightSettings>("LightSettings", "")
                     .field<&LightSettings::brightness>("brightness")
                     .field<&LightSettings::tints>("tints")
                     .checked<&LightSettings::fault>()
                     .hidden());

struct Lights : Noting {
  Lights() : Noting("lights") {}
  void tick(magnetar::World& world) override;
  void after_sync(magnetar::World&) override { note("after_sync"); }
  [[nodiscard]] bool is_busy() const override { return burnt < fuel; }
  void save(magnetar::SubsystemState& state) const override;
  void load(magnetar::World& world, const magnetar::SubsystemState& state) override;

  std::map<magnetar::Entity, magnetar::Vec3> lit;
  std::int64_t burnt = 0;  // a unit for each light and tick
  std::int64_t fuel = 0;
};
MAGNETAR_DECLARE(subsystem<Lights>("lights", "").needs("power").settings<LightSettings>());

struct Power : Noting {
  Power() : Noting("power") {}
};
MAGNETAR_DECLARE(subsystem<Power>("power", ""));

struct Sensors : Noting {
  Sensors() : Noting("sensors") {}
};
MAGNETAR_DECLARE(subsystem<Sensors>("sensors", "").early().ticks_when_paused().optional());

inline std::int64_t lights_lit(const magnetar::Context& context) {
  return static_cast<std::int64_t>(context.world.require<Lights>().lit.size());
}
MAGNETAR_DECLARE(data_node<lights_lit>("lights_lit", ""));

MAGNETAR_DECLARE(asset_kind("picture", ".png", ".jpg"));

struct Glow {
  double watts = 1;
  magnetar::Asset<"picture"> shade;

  [[nodiscard]] const char* fault() const { return watts > 0 ? "" : "it needs some watts"; }
  void sync(const magnetar::Sync& sync) const;
  void unsync(const magnetar::Sync& sync) const;
  void describe(const magnetar::Context&, magnetar::Properties& out) const {
    out.add("lumens", watts * 10);
  }
};
MAGNETAR_DECLARE(component<Glow>("Glow", "")
                     .field<&Glow::watts>("watts")
                     .field<&Glow::shade>("shade")
                     .synced<&Glow::sync, &Glow::unsync>()
                     .follows_transform()
                     .checked<&Glow::fault>()
                     .described<&Glow::describe>());

}  // namespace sample
