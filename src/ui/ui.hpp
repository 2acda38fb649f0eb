#pragma once

#include "magnetar/subsystem.hpp"
#include "ui/drawing/painter.hpp"
#include "ui/interaction/interaction.hpp"
#include "ui/layout/elements.hpp"

namespace magnetar::ui {

// Text, images, bars and buttons. See docs/ui.md.
class Ui final : public Subsystem {
 public:
  void init(EngineContext& context, World& world) override;
  void tick(World& world) override { interaction.tick(world); }
  void after_sync(World& world) override;
  void save(SubsystemState& state) const override { interaction.save(state); }
  void load(World& world, const SubsystemState& state) override;

  Elements elements;
  Interaction interaction{elements};
  Painter painter{elements, interaction};

 private:
  bool has_loaded_ = false;
};

// It ticks after `on_tick`, so the press that closes a menu is not also seen by the game behind it.
MAGNETAR_DECLARE(subsystem<Ui>("ui", "Text, images, bars and buttons.")
                     .needs("assets", "input", "visuals")
                     .ticks_when_paused());

}  // namespace magnetar::ui
