#include "editor/project/recent_files.hpp"

#include <QMainWindow>
#include <QMenuBar>

#include "editor/basics/text.hpp"
#include "editor/pages/page.hpp"
#include "editor/shell.hpp"

namespace magnetar::editor {
namespace {

constexpr qsizetype most_kept = 15;

QString key_for(const Desk& desk) { return Preferences::key_in(desk.workspace.target(), "recent"); }
QStringList stored(const Desk& desk) { return desk.preferences.get(key_for(desk)).toStringList(); }

void store(Desk& desk, QStringList files) {
  files.removeAll("");
  files.removeDuplicates();
  desk.preferences.set(key_for(desk), files.mid(0, most_kept));
}

void fill(QMenu& menu, Desk& desk) {
  menu.clear();
  for (const QString& file : recent_files(desk)) {
    menu.addAction(as_caption(file.toStdString()), &menu,
                   [&desk, file] { desk.show({file.toStdString()}); });
  }
  const bool has_any = !menu.isEmpty();
  menu.addSeparator();
  menu.addAction("Clear This List", &menu, [&desk] { store(desk, {}); })->setEnabled(has_any);
}

}  // namespace

QStringList recent_files(const Desk& desk) {
  QStringList files = stored(desk);
  files.removeIf([&](const QString& file) {
    return !std::ranges::binary_search(desk.workspace.files(), file.toStdString());
  });
  return files;
}

void add_recent_files(Shell& shell) {
  Desk& desk = shell.desk();
  auto* file_menu = shell.window().menuBar()->findChild<QMenu*>("File");
  auto* menu = new QMenu("Open Recent", file_menu);
  menu->setObjectName("Open Recent");
  const QList<QAction*> entries = file_menu->actions();
  const qsizetype opener = entries.indexOf(file_menu->findChild<QAction*>("Open Asset"));
  file_menu->insertMenu(entries.value(opener + 1), menu);
  QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &desk] { fill(*menu, desk); });

  // Pages that only pass through the front, as at start-up, are not to count.
  auto* timer = new QTimer(menu);
  timer->setSingleShot(true);
  QObject::connect(timer, &QTimer::timeout, menu, [&shell, &desk] {
    const std::string key = shell.current_page() != nullptr ? shell.current_page()->key() : "";
    if (!key.starts_with(':') && !key.starts_with('/'))
      store(desk, QStringList(qt(key)) + stored(desk));
  });
  shell.page_changed.listen(menu, [timer] { timer->start(0); });
  desk.workspace.relocated.listen(menu, [&desk](std::span<const authoring::Relocation> files) {
    QStringList all = stored(desk);
    for (const authoring::Relocation& file : files)
      std::ranges::replace(all, qt(file.from), qt(file.to));
    store(desk, all);
  });
}

}  // namespace magnetar::editor
