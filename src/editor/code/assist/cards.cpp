#include "editor/code/assist/cards.hpp"

#include <QJsonArray>
#include <QStringList>

#include "editor/code/text/highlighter.hpp"
#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

constexpr qsizetype most_characters = 2500;
constexpr qsizetype most_lines_of_code = 10;

QString in_color(const QString& html, const QColor& color) {
  return "<span style='color:" + color.name() + "'>" + html + "</span>";
}

QString as_code(const QString& line) {
  Carry carry;
  QString html;
  int done = 0;
  for (const Token& token : scan_line(Language::cpp, line, carry)) {
    html += line.mid(done, token.start - done).toHtmlEscaped() +
            in_color(line.mid(token.start, token.length).toHtmlEscaped(), color_of(token.kind));
    done = token.start + token.length;
  }
  return "<span style=\"white-space:pre-wrap; font-size:14px; font-family:'" +
         code_font().families().join("','") + "'\">" + html + line.mid(done).toHtmlEscaped() +
         "</span>";
}

// Markdown's escapes and code spans.
QString as_prose(const QString& line) {
  QString html;
  for (qsizetype i = 0; i < line.size(); ++i) {
    if (const qsizetype end = line[i] == '`' ? line.indexOf('`', i + 1) : -1; end >= 0) {
      html += as_code(line.mid(i + 1, end - i - 1));
      i = end;
    } else if (line.mid(i, 2) == "**") {
      ++i;
    } else {
      html += QString(line[line[i] == '\\' && i + 1 < line.size() ? ++i : i]).toHtmlEscaped();
    }
  }
  return html;
}

}  // namespace

QString hover_html(const QJsonValue& answer) {
  QStringList paragraphs;
  QStringList lines;
  const auto end_paragraph = [&] {
    if (!lines.isEmpty()) paragraphs << std::exchange(lines, {}).join("<br>");
  };
  bool is_code = false;
  for (const QString& line :
       answer["contents"]["value"].toString().left(most_characters).split('\n')) {
    if (line.startsWith("```") || line == "---") {
      if (line != "---") is_code = !is_code;
      end_paragraph();
    } else if (is_code) {
      if (lines.size() < most_lines_of_code) lines << as_code(line);
    } else if (line.startsWith("### ")) {
      lines << "<b>" + as_prose(line.mid(4)) + "</b>";
    } else if (!line.trimmed().isEmpty()) {
      lines << as_prose(line);
    }
  }
  end_paragraph();
  QString html;
  for (const QString& paragraph : paragraphs)
    html +=
        QString(html.isEmpty() ? "<div>" : "<div style='margin-top:7px'>") + paragraph + "</div>";
  return html;
}

QString signature_html(const QJsonValue& answer) {
  const QJsonArray all = answer["signatures"].toArray();
  const QJsonValue signature = all.at(answer["activeSignature"].toInt());
  const QString label = signature["label"].toString().left(most_characters);
  if (label.isEmpty()) return {};
  const QJsonValue span = signature["parameters"][answer["activeParameter"].toInt()]["label"];
  const qsizetype start = std::clamp<qsizetype>(span[0].toInt(), 0, label.size());
  const qsizetype end = std::clamp<qsizetype>(span[1].toInt(), start, label.size());
  return as_code(label.left(start)) + "<b><u>" + as_code(label.mid(start, end - start)) +
         "</u></b>" + as_code(label.mid(end)) +
         (all.size() > 1
              ? in_color(QString("&nbsp; and %1 more").arg(all.size() - 1), theme().faint)
              : "");
}

}  // namespace magnetar::editor
