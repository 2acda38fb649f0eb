#include "ui/interaction/targets.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <tuple>

#include "frame/view.hpp"
#include "ui/button.hpp"
#include "visuals/publish.hpp"

namespace magnetar::ui {
namespace {

bool is_button(const Element& element) { return element.has(Part::button); }
bool is_target(const Element& element) { return is_button(element) || element.blocks_pointer; }

// The box as it would be if the direction were down.
Box turned_down(Box box, Direction direction) {
  if (direction == Direction::left || direction == Direction::right) {
    box = {{box.corner.y, box.corner.x}, {box.size.y, box.size.x}};
  }
  if (direction == Direction::up || direction == Direction::left) box.corner.y = -box.end().y;
  return box;
}

// Lower is better. What is straight below comes before all that is to one side.
using Cost = std::tuple<bool, float, float>;

std::optional<Cost> cost_of_going_down(const Box& from, const Box& to) {
  // By both edges, so that a taller button in the same row is not taken to be below a short one.
  if (to.corner.y <= from.corner.y || to.end().y <= from.end().y) return std::nullopt;
  const float ahead = std::max(0.0F, to.corner.y - from.end().y);
  const float aside = std::max(to.corner.x - from.end().x, from.corner.x - to.end().x);
  return Cost{aside >= 0, ahead + 2 * std::max(0.0F, aside),
              std::abs(to.middle().x - from.middle().x)};
}

}  // namespace

void Targets::find_if_any_button(const World& world, const Elements& elements) {
  targets_.clear();
  usable_.clear();
  if (world.entities_with<Button>().empty()) return;
  if (std::ranges::any_of(layout_.arrange(world, elements, is_button),
                          [](const Placed& placed) { return is_button(*placed.element); })) {
    find(world, elements);
  }
}

void Targets::find(const World& world, const Elements& elements) {
  const std::span<const Placed> all = layout_.arrange(world, elements, is_target);
  std::optional<frame::View> view;
  targets_.clear();
  for (const bool in_background : {true, false}) {
    for (const Placed& placed : all) {
      const Element& element = *placed.element;
      if (placed.in_background != in_background) continue;
      const bool blocks = element.blocks_pointer && placed.opacity > 0 && !placed.is_within_button;
      if (!is_button(element) && !blocks) continue;
      Box box = placed.box;
      if (placed.follows != Entity::none) {
        if (!view) view.emplace(visuals::current_camera(world), elements.screen);
        const std::optional<Vec2> seen =
            view->to_screen(placed.anchor_beside(world.world_transform(placed.follows)));
        if (!seen || !std::isfinite(seen->x + seen->y)) continue;
        box.corner = {box.corner.x + seen->x, box.corner.y + seen->y};
      }
      targets_.push_back({&element, box, in_background});
    }
  }
  usable_.clear();
  covers_.clear();
  for (const Target& target : targets_ | std::views::reverse) {
    if (target.element->is_enabled && std::ranges::none_of(covers_, [&](const Box& cover) {
          return cover.contains(target.box);
        })) {
      usable_.push_back(target);
    }
    if (!is_button(*target.element)) covers_.push_back(target.box);
  }
  std::ranges::reverse(usable_);
}

const Target* Targets::at(Vec2 point) const {
  for (const Target& target : targets_ | std::views::reverse) {
    if (target.box.contains(point)) return &target;
  }
  return nullptr;
}

const Target* Targets::usable(Entity button) const {
  const auto found = std::ranges::find(usable_, button,
                                       [](const Target& target) { return target.element->entity; });
  return found == usable_.end() ? nullptr : &*found;
}

Entity Targets::neighbour(Entity button, Direction direction) const {
  const Target* from = usable(button);
  std::optional<Cost> least;
  for (const Target& to : usable_) {
    if (!to.element->takes_focus) continue;
    const std::optional<Cost> cost =
        from == nullptr
            ? Cost{false, to.box.corner.y, to.box.corner.x}
            : cost_of_going_down(turned_down(from->box, direction), turned_down(to.box, direction));
    if (!cost || (least && *least <= *cost)) continue;
    least = cost;
    button = to.element->entity;
  }
  return button;
}

}  // namespace magnetar::ui
