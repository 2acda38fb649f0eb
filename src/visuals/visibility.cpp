#include "visuals/visibility.hpp"

#include "visuals/publish.hpp"
#include "visuals/show/show.hpp"
#include "visuals/visuals.hpp"

namespace magnetar::visuals {
namespace {

void require_target(const World& world, Entity target) {
  if (!whole(&world).exists(target)) throw std::invalid_argument("the target is not valid");
}

}  // namespace

bool is_shown(const World& world, Entity entity) {
  const Instances<Visibility> visibilities(world);
  if (visibilities.is_empty()) return true;
  for (; entity != Entity::none; entity = world.parent_of(entity)) {
    const Visibility* own = visibilities.find(entity);
    if (own != nullptr && !own->visible) return false;
  }
  return true;
}

void set_visible(const Context& context, bool visible, Entity target) {
  require_target(context.world, target);
  auto* own =
      visible ? context.world.change<Visibility>(target) : context.world.add<Visibility>(target);
  if (own != nullptr) own->visible = visible;
}

bool is_visible(const Context& context, Entity target) {
  require_target(context.world, target);
  return is_shown(context.world, target);
}

void skip_interpolation(const Context& context, Entity target) {
  require_target(context.world, target);
  Show* show = context.world.require<Visuals>().show();
  if (show == nullptr) return;
  const Hierarchy& tree = whole(&context.world).hierarchy;
  for (Entity entity = target; entity != Entity::none; entity = tree.next_within(target, entity)) {
    show->places.forget(entity);
    show->particles.break_trail(entity);
  }
}

}  // namespace magnetar::visuals
