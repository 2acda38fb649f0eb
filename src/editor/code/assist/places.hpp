#pragma once

// Places as the language server protocol gives them: from 0, with columns in UTF-16 as Qt's are.

#include <QJsonObject>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <algorithm>

namespace magnetar::editor {

// The parameters of a question about that place.
inline QJsonObject about(const QTextCursor& cursor) {
  return {{"position",
           QJsonObject{{"line", cursor.blockNumber()}, {"character", cursor.positionInBlock()}}}};
}

// The nearest that the document has.
inline int offset_of(const QTextDocument& document, const QJsonValue& position) {
  const QTextBlock line = document.findBlockByNumber(
      std::clamp(position["line"].toInt(), 0, document.blockCount() - 1));
  return line.position() + std::clamp(position["character"].toInt(), 0, line.length() - 1);
}

}  // namespace magnetar::editor
