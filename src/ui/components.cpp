// What each component refuses, and how it joins the subsystem.

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>
#include <stdexcept>

#include "ui/bar.hpp"
#include "ui/button.hpp"
#include "ui/image.hpp"
#include "ui/text.hpp"
#include "ui/ui.hpp"

namespace magnetar::ui {
namespace {

// Far beyond any screen, and small enough for sums of lengths to stay finite.
constexpr double longest = 1e6;

struct Rule {
  const char* field;
  const char* demand;
  bool holds;
};

template <class... Numbers>
Rule finite(const char* field, Numbers... numbers) {
  return {field, "hold no NaN or infinity", (std::isfinite(numbers) && ...)};
}

Rule finite(const char* field, Color color) {
  return finite(field, color.r, color.g, color.b, color.a);
}

template <class... Numbers>
Rule length(const char* field, Numbers... numbers) {
  return {field, "be from 0 to 1000000", ((numbers >= 0 && numbers <= longest) && ...)};
}

std::string first_broken(std::initializer_list<Rule> rules) {
  for (const Rule& rule : rules) {
    if (!rule.holds) return fmt::format("its {} must {}", rule.field, rule.demand);
  }
  return {};
}

Element* join(const Sync& sync, Part part) {
  auto* ui = sync.subsystem<Ui>();
  return ui == nullptr ? nullptr : &ui->elements.add(sync.world, sync.entity, part);
}

void leave(const Sync& sync, Part part) {
  if (auto* ui = sync.subsystem<Ui>()) ui->elements.remove(sync.entity, part);
}

}  // namespace

std::string Widget::fault() const {
  return first_broken({{"offset", "be from -1000000 to 1000000",
                        std::abs(offset.x) <= longest && std::abs(offset.y) <= longest},
                       length("size", size.x, size.y),
                       finite("world_offset", world_offset.x, world_offset.y, world_offset.z),
                       finite("opacity", opacity)});
}

void Widget::push(const Sync& sync) const {
  if (Element* element = join(sync, Part::widget)) element->widget = *this;
}

void Widget::withdraw(const Sync& sync) const { leave(sync, Part::widget); }

std::string Text::fault() const {
  return first_broken({length("size", size), finite("color", color), length("outline", outline),
                       finite("outline_color", outline_color)});
}

void Text::push(const Sync& sync) const { join(sync, Part::text); }
void Text::withdraw(const Sync& sync) const { leave(sync, Part::text); }

std::string Image::fault() const {
  return first_broken({finite("color", color), length("corner_radius", corner_radius),
                       length("border", border), finite("border_color", border_color)});
}

void Image::push(const Sync& sync) const {
  if (Element* element = join(sync, Part::image)) {
    element->blocks_pointer = blocks_pointer && color.a > 0;
  }
}

void Image::withdraw(const Sync& sync) const { leave(sync, Part::image); }

std::string Bar::fault() const {
  return first_broken({finite("value", value),
                       finite("maximum", maximum),
                       {"maximum", "not be below 0", maximum >= 0},
                       finite("color", color),
                       finite("background_color", background_color),
                       length("corner_radius", corner_radius),
                       length("padding", padding)});
}

void Bar::push(const Sync& sync) const { join(sync, Part::bar); }
void Bar::withdraw(const Sync& sync) const { leave(sync, Part::bar); }

std::string Button::fault() const {
  return first_broken({length("text_size", text_size), finite("text_color", text_color),
                       finite("color", color), length("corner_radius", corner_radius)});
}

void Button::push(const Sync& sync) const {
  if (Element* element = join(sync, Part::button)) {
    element->is_enabled = enabled;
    element->takes_focus = takes_focus;
    element->is_focused_when_shown = focused_when_shown;
  }
}

void Button::withdraw(const Sync& sync) const { leave(sync, Part::button); }

void set_focus(const Context& context, Entity button) {
  if (button != Entity::none && context.world.get<Button>(button) == nullptr) {
    throw std::invalid_argument("the entity has no Button");
  }
  context.world.require<Ui>().interaction.set_focus(context.world, button);
}

Entity focused_button(const Context& context) {
  return context.world.require<Ui>().interaction.focused();
}

Entity hovered_button(const Context& context) {
  return context.world.require<Ui>().interaction.hovered();
}

bool is_pointer_over_ui(const Context& context) {
  return context.world.require<Ui>().interaction.is_pointer_over_ui(context.world);
}

}  // namespace magnetar::ui
