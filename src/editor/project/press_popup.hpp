#pragma once

#include <QString>
#include <functional>

#include "editor/widgets/popup.hpp"

namespace magnetar::editor {

// Waits for a key, or a click on its pad, whatever those would otherwise do. It stays until `take`
// accepts one, or the user clicks elsewhere. `more` goes below the pad, and may be null.
Popup* ask_for_press(QWidget* parent, QPoint global, const QString& prompt,
                     std::function<bool(const QEvent& press)> take, QWidget* more = nullptr);

}  // namespace magnetar::editor
