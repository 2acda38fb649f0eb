#include "blueprint/nodes/scene/scenes.hpp"

#include <stdexcept>

#include "engine/game_world.hpp"

namespace magnetar::nodes {
namespace {

void require(const World::Result<void>& done) {
  if (!done) throw std::invalid_argument(done.error());
}

}  // namespace

void load_scene(const Context& context, Asset<"scene"> scene) {
  require(context.world.load_scene(scene));
}

Asset<"scene"> current_scene(const Context& context) {
  return {whole(&context.world).current_scene};
}

void set_paused(const Context& context, bool paused) { context.world.set_paused(paused); }

bool is_paused(const Context& context) { return context.world.is_paused(); }

void set_time_scale(const Context& context, double scale) {
  if (!(scale >= 0.01 && scale <= 100)) {
    throw std::invalid_argument("the scale must be from 0.01 to 100; set_paused stops the game");
  }
  whole(&context.world).time_scale = scale;
}

double time_scale(const Context& context) { return whole(&context.world).time_scale; }

void restart_subsystem(const Context& context, const String& id) {
  require(context.world.restart_subsystem(id.view()));
}

bool is_subsystem_running(const Context& context, const String& id) {
  return whole(&context.world).subsystems.is_running(id.view());
}

}  // namespace magnetar::nodes
