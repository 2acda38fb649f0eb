#pragma once

// Qt guesses at markup in many places. Users' text goes to those only through these.

#include <QString>
#include <string>
#include <string_view>

#include "reflect/problem.hpp"

class QLabel;

namespace magnetar::editor {

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

// Within rich text.
QString as_html(std::string_view text);
QString as_tooltip(std::string_view text);
// For a menu, tab or button, where "&" would mark a shortcut.
QString as_caption(std::string_view text);
// With a capital and a full stop, and then its hint.
QString as_sentence(const Problem& problem);
// Its first line, cut to a length that is quick to measure.
QString as_short_line(std::string_view text, qsizetype most = 200);

QLabel* plain_label(const QString& text = {});

}  // namespace magnetar::editor
