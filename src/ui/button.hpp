#pragma once

#include <string>

#include "magnetar/node.hpp"

namespace magnetar {
struct Sync;
}  // namespace magnetar

namespace magnetar::ui {

struct Button {
  String label = "Button";
  Asset<"font"> font;
  double text_size = 24;
  Color text_color{1, 1, 1, 1};
  Color color{0.025F, 0.09F, 0.3F, 1};
  double corner_radius = 10;
  bool enabled = true;
  bool takes_focus = true;
  bool focused_when_shown = false;

  [[nodiscard]] std::string fault() const;
  void push(const Sync& sync) const;
  void withdraw(const Sync& sync) const;
};

MAGNETAR_DECLARE(
    component<Button>("Button",
                      "Sends on_clicked when it is pressed with the mouse, keyboard or gamepad. A "
                      "Widget says where it is.")
        .field<&Button::label>("label", "What is written on it.")
        .field<&Button::font>("font", "A TrueType or OpenType file, or none for the built-in font.")
        .field<&Button::text_size>("text_size", "Of the label's font, in the screen's units.")
        .field<&Button::text_color>("text_color", "Of the label, and of the ring that shows focus.")
        .field<&Button::color>("color", "At rest. Its other looks are made from this.")
        .field<&Button::corner_radius>("corner_radius", "How far its corners are rounded.")
        .field<&Button::enabled>("enabled", "If not, it is grey and does nothing.")
        .field<&Button::takes_focus>("takes_focus", "Whether the keyboard and gamepads reach it.")
        .field<&Button::focused_when_shown>("focused_when_shown",
                                            "Whether it takes the focus whenever it appears.")
        .checked<&Button::fault>()
        .synced<&Button::push, &Button::withdraw>());

// Each goes to the button's entity, and then to each of those above it.
using ButtonEvent = Event<Entity, String>;
inline constexpr ButtonEvent on_clicked{"on_clicked"};
inline constexpr ButtonEvent on_focused{"on_focused"};
inline constexpr ButtonEvent on_hovered{"on_hovered"};

MAGNETAR_DECLARE(event_node(on_clicked,
                            "A Button of this entity, or of one within it, was pressed. The name "
                            "is that of the button's entity.")
                     .outputs("button", "name")
                     .category("UI"));
MAGNETAR_DECLARE(event_node(on_focused,
                            "A Button of this entity, or of one within it, has got the focus.")
                     .outputs("button", "name")
                     .category("UI"));
MAGNETAR_DECLARE(
    event_node(on_hovered,
               "The pointer has come over a Button of this entity, or of one within it.")
        .outputs("button", "name")
        .category("UI"));

void set_focus(const Context& context, Entity button);
Entity focused_button(const Context& context);
Entity hovered_button(const Context& context);
bool is_pointer_over_ui(const Context& context);

MAGNETAR_DECLARE(execution_node<set_focus>("set_focus",
                                           "Chooses the Button that the keyboard and gamepads "
                                           "press. With no entity, none is chosen.")
                     .inputs("button")
                     .category("UI")
                     .effects(Effects::writes_world | Effects::may_fail));
MAGNETAR_DECLARE(data_node<focused_button>(
                     "focused_button", "The Button that the keyboard and gamepads press, if any.")
                     .category("UI")
                     .effects(Effects::reads_world | Effects::may_fail));
MAGNETAR_DECLARE(data_node<hovered_button>("hovered_button",
                                           "The Button that the pointer is on, if any.")
                     .category("UI")
                     .effects(Effects::reads_world | Effects::may_fail));
MAGNETAR_DECLARE(data_node<is_pointer_over_ui>(
                     "is_pointer_over_ui",
                     "Whether the pointer is on a Button, or on an Image that blocks it, in front "
                     "of the 3D scene.")
                     .category("UI")
                     .effects(Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::ui
