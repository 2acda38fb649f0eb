#include "ui/layout/layout.hpp"

#include <algorithm>
#include <ranges>

#include "visuals/publish.hpp"
#include "visuals/visibility.hpp"

namespace magnetar::ui {
namespace {

constexpr std::uint32_t none = Elements::none;

// The nearest element above the entity, or else the screen.
std::uint32_t parent_of(const World& world, const Elements& elements, Entity entity) {
  while ((entity = world.parent_of(entity)) != Entity::none) {
    if (const std::uint32_t index = elements.index_of(entity); index != none) return index;
  }
  return static_cast<std::uint32_t>(elements.all().size());
}

Box box_within(const Box& parent, const Widget& widget) {
  if (widget.anchor == WidgetAnchor::stretch) return parent.inset(widget.offset);
  const Vec2 share = share_of(widget.anchor);
  return {{parent.corner.x + share.x * (parent.size.x - widget.size.x) + widget.offset.x,
           parent.corner.y + share.y * (parent.size.y - widget.size.y) + widget.offset.y},
          widget.size};
}

Placed place(const Element& element, Placed parent) {
  const Widget& widget = element.widget;
  if (widget.follows != Entity::none) {
    parent.box = {};
    parent.follows = widget.follows;
    parent.world_offset = widget.world_offset;
  }
  return {.element = &element,
          .box = box_within(parent.box, widget),
          .follows = parent.follows,
          .world_offset = parent.world_offset,
          .opacity = parent.opacity * static_cast<float>(std::clamp(widget.opacity, 0.0, 1.0)),
          .in_background = parent.in_background || widget.in_background,
          .is_within_button = parent.is_within_button || element.has(Part::button)};
}

// Its parent has answered for all that are above that.
bool is_shown(const World& world, const Element& element, const Element* parent,
              bool may_be_hidden) {
  const Widget& widget = element.widget;
  if (!widget.visible || !world.is_valid(element.entity)) return false;
  if (widget.follows != Entity::none &&
      (!world.is_valid(widget.follows) ||
       (may_be_hidden && !visuals::is_shown(world, widget.follows)))) {
    return false;
  }
  const Entity end = parent == nullptr ? Entity::none : parent->entity;
  for (Entity at = element.entity; may_be_hidden && at != end; at = world.parent_of(at)) {
    const auto* visibility = world.get<visuals::Visibility>(at);
    if (visibility != nullptr && !visibility->visible) return false;
  }
  return true;
}

}  // namespace

Box Box::inset(Vec2 margin) const {
  margin = {std::min(margin.x, size.x / 2), std::min(margin.y, size.y / 2)};
  return {{corner.x + margin.x, corner.y + margin.y},
          {size.x - 2 * margin.x, size.y - 2 * margin.y}};
}

bool Box::contains(Vec2 point) const {
  return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
}

bool Box::contains(const Box& other) const {
  return other.corner.x >= corner.x && other.corner.y >= corner.y && other.end().x <= end().x &&
         other.end().y <= end().y;
}

Vec2 share_of(WidgetAnchor anchor) {
  if (anchor >= WidgetAnchor::stretch) return {0.5F, 0.5F};
  const int column = std::to_underlying(anchor) % 3;
  const int row = std::to_underlying(anchor) / 3;
  return {static_cast<float>(column) / 2, static_cast<float>(row) / 2};
}

Vec3 Placed::anchor_beside(const Transform& followed) const {
  const Vec3 at = followed.position;
  return {at.x + world_offset.x, at.y + world_offset.y, at.z + world_offset.z};
}

void Layout::link(const World& world, const Elements& elements, Filter is_wanted) {
  const std::span<const Element> all = elements.all();
  links_.assign(all.size() + 1, {});
  ranks_.clear();
  for (std::uint32_t wanted = 0; wanted < all.size(); ++wanted) {
    if (!is_wanted(all[wanted])) continue;
    for (std::uint32_t i = wanted; i < all.size() && links_[i].parent == none;
         i = links_[i].parent) {
      links_[i].parent = parent_of(world, elements, all[i].entity);
      ranks_.push_back({all[i].widget.order, all[i].serial, i});
    }
  }
  std::ranges::sort(ranks_);
  for (const Rank& rank : ranks_ | std::views::reverse) {
    Links& links = links_[rank.index];
    links.next_sibling = std::exchange(links_[links.parent].first_child, rank.index);
  }
}

// Without recursion, since widgets may be nested to any depth.
std::span<const Placed> Layout::arrange(const World& world, const Elements& elements,
                                        Filter is_wanted) {
  link(world, elements, is_wanted);
  const bool may_be_hidden = !world.entities_with<visuals::Visibility>().empty();
  placed_.assign(1, {.box = {{}, elements.screen}});
  for (std::uint32_t i = links_.back().first_child; i != none;) {
    const Element& element = elements.all()[i];
    const Placed& parent = placed_[links_[links_[i].parent].placed];
    if (is_shown(world, element, parent.element, may_be_hidden)) {
      links_[i].placed = static_cast<std::uint32_t>(placed_.size());
      placed_.push_back(place(element, parent));
      if (links_[i].first_child != none) {
        i = links_[i].first_child;
        continue;
      }
    }
    while (links_[i].next_sibling == none && links_[i].parent != none) i = links_[i].parent;
    i = links_[i].next_sibling;
  }
  return std::span(placed_).subspan(1);
}

}  // namespace magnetar::ui
