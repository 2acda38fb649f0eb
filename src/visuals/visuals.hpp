#pragma once

// The subsystem. What a graph can observe lies in the components, so it has nothing to save. All
// else is part of its `Show`, which a game that nobody watches does not have.

#include <memory>
#include <utility>
#include <vector>

#include "magnetar/subsystem.hpp"

namespace magnetar::visuals {

struct Pools;
struct Show;

class Visuals final : public Subsystem {
 public:
  Visuals();
  ~Visuals() override;

  void init(EngineContext& context, World& world) override;
  void tick(World& world) override;
  [[nodiscard]] bool is_busy() const override;
  void load(World& world, const SubsystemState& state) override;

  [[nodiscard]] Vec2 screen() const { return screen_; }
  [[nodiscard]] const Pools& pools() const { return *pools_; }
  // Null unless the game is watched.
  Show* show();
  // For one who publishes, and so watches from now on.
  Show& require_show();

 private:
  Vec2 screen_;
  std::unique_ptr<Pools> pools_;
  std::unique_ptr<Show> show_;
  std::vector<std::pair<Entity, String>> finished_;
};

MAGNETAR_DECLARE(subsystem<Visuals>("visuals", "Describes the 3D scene, and plays animations.")
                     .needs("assets")
                     .ticks_when_paused());

}  // namespace magnetar::visuals
