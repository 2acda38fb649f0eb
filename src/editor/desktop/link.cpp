#include "editor/desktop/link.hpp"

#include <QUrl>
#include <QUrlQuery>

#include "editor/basics/text.hpp"

namespace magnetar::editor {

bool is_link(std::string_view text) {
  return qt(text).startsWith("magnetar:", Qt::CaseInsensitive);
}

Outcome<Target> follow_link(std::string_view link) {
  const char* form = "write it like magnetar://open?path=/srv/games/arena";
  const QUrl url(qt(link));
  if (!url.isValid() || url.authority() != "open" || url.path().size() > 1)
    return problem("the link is not one that opens a project", form);
  const QStringList paths = QUrlQuery(url).allQueryItemValues("path", QUrl::FullyEncoded);
  const std::string path = QByteArray::fromPercentEncoding(paths.value(0).toUtf8()).toStdString();
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  // So it can pass for no flag, and does not depend on the browser's folder.
  if (paths.size() != 1 || !path.starts_with('/') || std::ranges::any_of(path, is_control))
    return problem("the link must have one full path", form);
  Outcome<Target> target = locate(path);
  if (target && target->has_settings) return target;
  return problem("the link leads to " + as_short_line(path).toStdString() + ", but " +
                     (target ? "that is in no project" : target.error().message),
                 "");
}

QString link_to(const std::filesystem::path& path) {
  return "magnetar://open?path=" + QByteArray::fromStdString(path).toPercentEncoding("/");
}

}  // namespace magnetar::editor
