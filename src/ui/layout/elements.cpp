#include "ui/layout/elements.hpp"

#include "engine/entity_numbers.hpp"

namespace magnetar::ui {

std::uint32_t Elements::index_of(Entity entity) const {
  const std::uint32_t number = number_of(entity);
  const std::uint32_t index = number < indices_.size() ? indices_[number] : none;
  return index != none && elements_[index].entity == entity ? index : none;
}

Element& Elements::add(const World& world, Entity entity, Part part) {
  std::uint32_t index = index_of(entity);
  if (index == none) {
    index = static_cast<std::uint32_t>(elements_.size());
    elements_.push_back({.entity = entity, .serial = world.serial_of(entity)});
    if (number_of(entity) >= indices_.size()) indices_.resize(number_of(entity) + 1, none);
    indices_[number_of(entity)] = index;
  }
  elements_[index].parts |= std::to_underlying(part);
  return elements_[index];
}

void Elements::remove(Entity entity, Part part) {
  const std::uint32_t index = index_of(entity);
  if (index == none) return;
  Element& element = elements_[index];
  element.parts &= static_cast<std::uint8_t>(~std::to_underlying(part));
  if (part == Part::widget) element.widget = {};
  if (part == Part::image) element.blocks_pointer = false;
  if (part == Part::button) element.is_enabled = false;
  if (element.parts != 0) return;
  element = elements_.back();
  indices_[number_of(element.entity)] = index;
  indices_[number_of(entity)] = none;
  elements_.pop_back();
}

}  // namespace magnetar::ui
