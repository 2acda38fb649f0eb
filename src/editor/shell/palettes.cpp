#include "editor/shell/palettes.hpp"

#include <QMenuBar>

#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/pages/page_tabs.hpp"
#include "editor/preferences/key_bindings.hpp"
#include "editor/project/recent_files.hpp"
#include "editor/shell/main_window.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {
namespace {

bool is_binary_medium(const std::string& file) {
  static const QStringList endings{".png", ".jpg", ".jpeg", ".glb",  ".bin", ".ttf",
                                   ".otf", ".wav", ".ogg",  ".opus", ".so",  ".blend"};
  return endings.contains(qt(authoring::ending_of(file)), Qt::CaseInsensitive);
}

void open_at_top(MainWindow& window, const char* prompt, std::vector<Choice> choices,
                 std::function<void(const std::string&)> picked) {
  constexpr int width = 520;
  Picker::open(&window, window.mapToGlobal(QPoint((window.width() - width) / 2, 64)),
               {prompt, [choices = std::move(choices)] { return choices; }, std::move(picked)})
      ->resize(width, 400);
}

}  // namespace

void open_command_palette(MainWindow& window) {
  std::vector<Choice> choices;
  QList<QPointer<QAction>> actions;
  for (const MenuCommand& command : commands_in(*window.menuBar())) {
    QAction* action = command.action;
    if (!action->isEnabled()) continue;
    const QString state = !action->isCheckable() ? "" : action->isChecked() ? "on    " : "off    ";
    choices.push_back({std::to_string(actions.size()), action->objectName().toStdString(),
                       (state + action->shortcut().toString()).trimmed().toStdString()});
    actions << action;
  }
  open_at_top(window, "Type a command", std::move(choices), [actions](const std::string& key) {
    if (QAction* action = actions[std::stoi(key)]) action->trigger();
  });
}

void open_asset_palette(MainWindow& window) {
  std::vector<Choice> choices;
  QStringList recent = recent_files(window.desk);
  // The one in front is the least likely to be wanted.
  if (const Page* page = window.pages->current()) recent.removeAll(qt(page->key()));
  for (const std::string& file : window.desk.workspace.files()) {
    if (is_binary_medium(file)) continue;
    const std::optional<AssetKind> kind = asset_kind_of(file);
    const auto age = static_cast<double>(recent.indexOf(qt(file)));
    choices.push_back({.key = file,
                       .title = kind ? authoring::stem_of(file) : authoring::last_part_of(file),
                       .detail = file,
                       .favour = age >= 0                       ? 40 - age
                                 : kind == AssetKind::blueprint ? 5
                                 : kind                         ? 3
                                                                : 0});
  }
  open_at_top(window, "Open a file", std::move(choices),
              [&window](const std::string& file) { window.desk.show({file}); });
}

void open_node_finder(MainWindow& window) {
  using namespace authoring;
  const Document& document = *window.pages->document();
  if (document.json() == nullptr) return;
  std::vector<Choice> choices;
  std::vector<Location> places;
  for (const GraphName& graph : graphs_of(*document.json())) {
    for (const Json& node : members_at(*find(*document.json(), graph.path()), "nodes")) {
      const std::string_view text = text_at(node, "text");
      choices.push_back(
          {std::to_string(places.size()),
           text.empty() ? title_of(text_at(node, "type")) : std::string(text),
           (graph.kind == GraphName::Kind::events ? "" : graph.name + " › ") + node.key,
           node.key + "|" + std::string(text_at(node, "comment"))});
      places.push_back({.file = document.file(), .graph = graph.name, .node = node.key});
    }
  }
  open_at_top(window, "Find a node", std::move(choices), [&window, places](const std::string& key) {
    window.desk.show(places[std::stoul(key)]);
  });
}

}  // namespace magnetar::editor
