#include "editor/play/game_input.hpp"

#include <QKeyEvent>
#include <QWheelEvent>
#include <algorithm>

#include "renderer/renderer.hpp"

namespace magnetar::editor {
namespace {

using Sent = live::InputEvent;

// A game knows keys by their places. These are USB's usage ids, in the order of Linux's key codes.
constexpr std::uint8_t usages[] = {
    0,  41, 30,  31,  32,  33,  34, 35, 36, 37, 38,  39,  45,  46,  42, 43, 20,  26,  8,
    21, 23, 28,  24,  12,  18,  19, 47, 48, 40, 224, 4,   22,  7,   9,  10, 11,  13,  14,
    15, 51, 52,  53,  225, 49,  29, 27, 6,  25, 5,   17,  16,  54,  55, 56, 229, 85,  226,
    44, 57, 58,  59,  60,  61,  62, 63, 64, 65, 66,  67,  83,  71,  95, 96, 97,  86,  92,
    93, 94, 87,  89,  90,  91,  98, 99, 0,  0,  100, 68,  69,  135, 0,  0,  138, 136, 139,
    0,  88, 228, 84,  70,  230, 0,  74, 82, 75, 80,  79,  77,  81,  78, 73, 76,  0,   0,
    0,  0,  0,   103, 0,   72,  0,  0,  0,  0,  137, 227, 231, 101};
constexpr unsigned code_offset = 8;  // which X11 and Wayland add

constexpr Qt::MouseButton buttons[] = {Qt::LeftButton, Qt::MiddleButton, Qt::RightButton,
                                       Qt::BackButton, Qt::ForwardButton};

}  // namespace

live::Input GameInput::translate(const QEvent& event, Vec2 screen, QSizeF size) {
  const QEvent::Type type = event.type();
  if (type == QEvent::FocusOut) return {{{.kind = Sent::lose_focus}}};
  if (type == QEvent::KeyPress || type == QEvent::KeyRelease) {
    const auto& key = static_cast<const QKeyEvent&>(event);
    const unsigned code = key.nativeScanCode() - code_offset;
    if (key.isAutoRepeat() || code >= std::size(usages) || usages[code] == 0) return {};
    return {
        {{type == QEvent::KeyPress ? Sent::press : Sent::release, Sent::keyboard, usages[code]}}};
  }
  if (type == QEvent::Wheel) {
    const QPointF turn = QPointF(static_cast<const QWheelEvent&>(event).angleDelta()) / 120;
    return {{{.kind = Sent::wheel,
              .motion = {static_cast<float>(-turn.x()), static_cast<float>(turn.y())}}}};
  }
  const bool is_press = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
  if (!is_press && type != QEvent::MouseButtonRelease && type != QEvent::MouseMove) return {};

  const auto& mouse = static_cast<const QMouseEvent&>(event);
  const auto [corner, scale] =
      renderer::fit(screen, {static_cast<float>(size.width()), static_cast<float>(size.height())});
  const Vec2 position{(static_cast<float>(mouse.position().x()) - corner.x) / scale,
                      (static_cast<float>(mouse.position().y()) - corner.y) / scale};
  const Vec2 last = std::exchange(last_position_, position).value_or(position);
  live::Input input{{{.kind = Sent::move,
                      .position = position,
                      .motion = {position.x - last.x, position.y - last.y}}}};
  if (const auto* button = std::ranges::find(buttons, mouse.button());
      button != std::end(buttons)) {
    input.events.push_back({is_press ? Sent::press : Sent::release, Sent::mouse,
                            static_cast<std::uint8_t>(button - buttons)});
  }
  return input;
}

}  // namespace magnetar::editor
