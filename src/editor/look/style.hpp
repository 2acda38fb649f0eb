#pragma once

// How Qt's own widgets look in a theme.

#include <QPalette>
#include <QString>

#include "editor/look/theme.hpp"

class QStyle;

namespace magnetar::editor {

QStyle* make_style();
QPalette palette_of(const Theme& theme);
QString style_sheet_of(const Theme& theme);

}  // namespace magnetar::editor
