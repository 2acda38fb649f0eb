#pragma once

#include <QSyntaxHighlighter>
#include <optional>

#include "editor/code/text/language.hpp"

namespace magnetar::editor {

// Colours a document, and keeps each line's tokens for the functions below.
class Highlighter final : public QSyntaxHighlighter {
 public:
  Highlighter(QTextDocument* document, Language language);

 protected:
  void highlightBlock(const QString& line) override;

 private:
  Language language_;
};

QColor color_of(Token::Kind kind);
// Of the character at that position.
std::optional<Token::Kind> kind_at(const QTextDocument& document, int position);
// Where the bracket is that pairs with the one at `position`. Those in comments and strings do not
// count.
std::optional<int> partner_of(const QTextDocument& document, int position);

}  // namespace magnetar::editor
