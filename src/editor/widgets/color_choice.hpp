#pragma once

#include <QColor>
#include <functional>

#include "authoring/json_edits.hpp"

class QWidget;

namespace magnetar::editor {

// A linear colour as it looks. One that is brighter than white is dimmed to fit.
QColor shown_color(const authoring::Json& linear);
// The colour that is chosen keeps that brightness.
void choose_color(QWidget* parent, const authoring::Json& linear,
                  std::function<void(authoring::Json)> chosen);

}  // namespace magnetar::editor
