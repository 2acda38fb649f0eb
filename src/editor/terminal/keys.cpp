#include "editor/terminal/keys.hpp"

namespace magnetar::editor {
namespace {

bool is_function_key(int key) { return key >= Qt::Key_F1 && key <= Qt::Key_F12; }

VTermKey special_key(int key) {
  switch (key) {
    case Qt::Key_Up: return VTERM_KEY_UP;
    case Qt::Key_Down: return VTERM_KEY_DOWN;
    case Qt::Key_Left: return VTERM_KEY_LEFT;
    case Qt::Key_Right: return VTERM_KEY_RIGHT;
    case Qt::Key_Insert: return VTERM_KEY_INS;
    case Qt::Key_Delete: return VTERM_KEY_DEL;
    case Qt::Key_Home: return VTERM_KEY_HOME;
    case Qt::Key_End: return VTERM_KEY_END;
    case Qt::Key_PageUp: return VTERM_KEY_PAGEUP;
    case Qt::Key_PageDown: return VTERM_KEY_PAGEDOWN;
    case Qt::Key_Backtab: return VTERM_KEY_TAB;
    default:
      return is_function_key(key) ? static_cast<VTermKey>(VTERM_KEY_FUNCTION(key - Qt::Key_F1 + 1))
                                  : VTERM_KEY_NONE;
  }
}

}  // namespace

VTermModifier modifiers_of(const QInputEvent& event) {
  const Qt::KeyboardModifiers held = event.modifiers();
  return static_cast<VTermModifier>((held.testFlag(Qt::ShiftModifier) ? VTERM_MOD_SHIFT : 0) |
                                    (held.testFlag(Qt::AltModifier) ? VTERM_MOD_ALT : 0) |
                                    (held.testFlag(Qt::ControlModifier) ? VTERM_MOD_CTRL : 0));
}

bool is_for_editor(const QKeyEvent& key, bool is_full_screen) {
  const int code = key.key();
  if (is_function_key(code)) return !is_full_screen;
  if (!key.modifiers().testFlag(Qt::ControlModifier)) return false;
  if (key.modifiers().testFlag(Qt::ShiftModifier)) return code != Qt::Key_C && code != Qt::Key_V;
  return (code >= Qt::Key_0 && code <= Qt::Key_9) || code == Qt::Key_QuoteLeft ||
         code == Qt::Key_Tab || code == Qt::Key_PageUp || code == Qt::Key_PageDown;
}

void send_text(VTerm* terminal, const QString& text) {
  for (const char32_t code : text.toUcs4()) vterm_keyboard_unichar(terminal, code, VTERM_MOD_NONE);
}

// libvterm would spell many keys with Ctrl or Shift in a way that shells do not know, so those go
// as the control characters that they always were.
bool send_key(VTerm* terminal, const QKeyEvent& key) {
  if (const VTermKey special = special_key(key.key()); special != VTERM_KEY_NONE) {
    vterm_keyboard_key(terminal, special, modifiers_of(key));
    return true;
  }
  const bool has_control = key.modifiers().testFlag(Qt::ControlModifier);
  QString text = key.text();
  if (key.key() == Qt::Key_Backspace) text = QChar(has_control ? 0x08 : 0x7F);
  if (has_control && (key.key() == Qt::Key_Space || (key.key() >= '@' && key.key() <= '_')))
    text = QChar(key.key() & 0x1F);
  if (text.isEmpty()) return false;
  send_text(terminal, key.modifiers().testFlag(Qt::AltModifier) ? "\x1B" + text : text);
  return true;
}

}  // namespace magnetar::editor
