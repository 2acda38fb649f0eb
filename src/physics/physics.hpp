#pragma once

#include <memory>

#include "magnetar/subsystem.hpp"
#include "physics/settings.hpp"

namespace magnetar {
class NamedValues;
}

namespace magnetar::physics {

class Jobs;
class Layers;
class Simulation;

class Physics final : public Subsystem {
 public:
  Physics();
  ~Physics() override;

  void init(EngineContext& context, World& world) override;
  void tick(World& world) override;
  void after_sync(World& world) override;
  [[nodiscard]] bool is_busy() const override;
  void save(SubsystemState& state) const override;
  void load(World& world, const SubsystemState& state) override;

  [[nodiscard]] const Layers& layers() const { return *layers_; }
  // Null until the game has had a component that needs it.
  [[nodiscard]] const Simulation* simulation() const { return simulation_.get(); }
  Simulation& simulate() { return simulation_ != nullptr ? *simulation_ : begin_or_resume(); }

 private:
  Simulation& begin_or_resume();
  Simulation& begin_simulation();
  void resume(const SubsystemState& state);

  EngineContext* context_ = nullptr;
  World* world_ = nullptr;
  std::unique_ptr<Layers> layers_;
  // Outlives each simulation, since a worker may come to it late.
  std::unique_ptr<Jobs> jobs_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<NamedValues> postponed_;  // from a load, until the sync pass that follows
};
MAGNETAR_DECLARE(subsystem<Physics>("physics", "Moves bodies, and reports their collisions.")
                     .settings<PhysicsSettings>());

}  // namespace magnetar::physics
