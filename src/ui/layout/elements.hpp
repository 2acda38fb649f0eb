#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "magnetar/world.hpp"
#include "ui/widget.hpp"

namespace magnetar::ui {

enum class Part : std::uint8_t { widget = 1, image = 2, bar = 4, button = 8, text = 16 };

// An entity that has any of the UI's components, with what the game's logic needs of them as they
// were at the last sync pass. So it holds no value that was refused.
struct Element {
  Entity entity = Entity::none;
  std::uint64_t serial = 0;
  Widget widget;  // the defaults, if it has none
  std::uint8_t parts = 0;
  bool blocks_pointer = false;
  bool is_enabled = false;
  bool takes_focus = false;
  bool is_focused_when_shown = false;

  [[nodiscard]] bool has(Part part) const { return (parts & std::to_underlying(part)) != 0; }
};

// They are in no order that a save keeps, so nothing may depend on their indices.
class Elements {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  Element& add(const World& world, Entity entity, Part part);
  void remove(Entity entity, Part part);

  [[nodiscard]] std::span<const Element> all() const { return elements_; }
  [[nodiscard]] std::uint32_t index_of(Entity entity) const;

  Vec2 screen;

 private:
  std::vector<Element> elements_;
  std::vector<std::uint32_t> indices_;  // by the entities' numbers
};

}  // namespace magnetar::ui
