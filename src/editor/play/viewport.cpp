#include "editor/play/viewport.hpp"

#include <QKeyEvent>

namespace magnetar::editor {

using Phase = PlaySession::Phase;

Viewport::Viewport(Desk& desk) : FrameView(desk, desk.play.frames()) {
  desk.play.phase_changed.listen(this, [this] { follow_phase(); });
}

void Viewport::follow_phase() {
  const bool has_picture = desk_.play.is_running() || desk_.play.phase() == Phase::crashed;
  set_lit(has_picture);
  if (!std::exchange(was_running_, has_picture) && desk_.play.phase() == Phase::playing) setFocus();
}

bool Viewport::event(QEvent* event) {
  if (desk_.play.is_running() && event->type() == QEvent::ShortcutOverride) {
    // Function keys, and those with Ctrl, stay the editor's.
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool is_function_key = key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F35;
    event->setAccepted(!is_function_key && !key->modifiers().testFlag(Qt::ControlModifier));
    return true;
  }
  return (!event->isPointerEvent() && take_pointer(*event)) || FrameView::event(event);
}

bool Viewport::pass_on(const QEvent& event) {
  if (!desk_.play.is_running()) return false;
  const live::Input input = input_.translate(event, desk_.play.screen(), size());
  if (!input.events.empty()) desk_.play.send(input);
  return !input.events.empty();
}

QString Viewport::notice() const {
  const Phase phase = desk_.play.phase();
  return phase == Phase::stopped ? "Press F5 to play" : phase == Phase::starting ? "Starting…" : "";
}

}  // namespace magnetar::editor
