#include "ui/ui.hpp"

#include "magnetar/engine_context.hpp"
#include "ui/publish.hpp"

namespace magnetar::ui {

void Ui::init(EngineContext& context, World&) {
  elements.screen = {static_cast<float>(context.project().screen_width),
                     static_cast<float>(context.project().screen_height)};
}

void Ui::after_sync(World& world) {
  if (world.tick_count() == 0 && !has_loaded_) interaction.start(world);
}

void Ui::load(World&, const SubsystemState& state) {
  has_loaded_ = true;
  interaction.load(state);
}

void publish(World& world, frame::Frame& frame) {
  if (auto* ui = world.subsystem<Ui>()) ui->painter.paint(world, frame);
}

}  // namespace magnetar::ui
