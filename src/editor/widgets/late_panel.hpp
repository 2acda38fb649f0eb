#pragma once

#include <functional>

class QWidget;

namespace magnetar::editor {

// It makes its content when it is first seen, or given the keys.
QWidget* make_when_seen(std::function<QWidget*()> make);

}  // namespace magnetar::editor
