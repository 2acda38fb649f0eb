#include "editor/refactor/refactor.hpp"

#include <QApplication>
#include <QMainWindow>

#include "editor/assets/asset_browser.hpp"
#include "editor/basics/text.hpp"
#include "editor/refactor/references_panel.hpp"
#include "editor/refactor/renamer.hpp"
#include "editor/shell/main_window.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {
namespace {

using authoring::Path;

void find_references(Shell& shell) {
  QWidget* focus = QApplication::focusWidget();
  AssetBrowser* assets = static_cast<MainWindow&>(shell.window()).assets;
  if (focus != nullptr && assets->isAncestorOf(focus)) return assets->find_references();
  auto* own = focus != nullptr
                  ? focus->findChild<QAction*>(own_references_action, Qt::FindDirectChildrenOnly)
                  : nullptr;
  if (own != nullptr) return own->trigger();
  const Subject& subject = shell.desk().subject();
  if (subject.file.empty()) return shell.desk().say("Select a node, a member or a file first.");
  shell.desk().renamer->find_references(subject.file, subject.path());
}

}  // namespace

void ask_to_rename(Desk& desk, QWidget* owner, QPoint global, const std::string& file,
                   const Path& path) {
  std::string name = path.empty() ? authoring::stem_of(file) : path.back();
  const Document* document = desk.workspace.find(file);
  const bool is_node = path.size() >= 2 && path[path.size() - 2] == "nodes";
  if (is_node && document != nullptr && document->json() != nullptr) {
    if (const Json* type = authoring::find(*document->json(), path / "type"))
      name = authoring::last_part_of(authoring::NodeTypeName(type->text).member);
  }
  ask_for_text(owner, global, "New name for " + as_short_line(name, 60), name,
               [&desk, file, path](const std::string& typed) {
                 return desk.renamer->rename(file, path, typed);
               });
}

void add_refactor(Shell& shell) {
  Desk& desk = shell.desk();
  QMainWindow& window = shell.window();
  shell.add_panel({.name = "References", .make = [&desk] { return new ReferencesPanel(desk); }});
  desk.renamer->found.listen(&window, [&shell] { shell.raise_panel("References"); });
  shell.add_command({.menu = "Edit",
                     .caption = "Find References",
                     .keys = "Shift+F12",
                     .act = [&shell] { find_references(shell); },
                     .starts_group = true});
  shell.add_command({.menu = "Edit",
                     .caption = "Rename…",
                     .keys = "Shift+F2",
                     .act =
                         [&] {
                           ask_to_rename(
                               desk, &window,
                               window.mapToGlobal(QPoint((window.width() / 2) - 160, 120)),
                               desk.subject().file, desk.subject().path());
                         },
                     .is_possible = [&desk] { return !desk.subject().file.empty(); }});
  for (const bool is_redo : {false, true}) {
    shell.add_command(
        {.menu = "Edit",
         .caption = is_redo ? "Redo Last Rename" : "Undo Last Rename",
         .act = [&desk] { desk.renamer->turn_last(); },
         .is_possible = [&desk, is_redo] { return desk.renamer->can_turn_last(is_redo); }});
  }
  desk.workspace.relocated.listen(&window, [&shell](auto) { shell.update_commands(); });
}

}  // namespace magnetar::editor
