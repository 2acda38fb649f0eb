#pragma once

// What clangd says, as HTML for a hover card. None of its text is taken for markup.

#include <QJsonValue>
#include <QString>

namespace magnetar::editor {

// Each takes the answer to its question, and gives nothing for an empty one.
QString hover_html(const QJsonValue& answer);
QString signature_html(const QJsonValue& answer);

}  // namespace magnetar::editor
