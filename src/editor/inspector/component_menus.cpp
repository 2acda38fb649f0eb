#include "editor/inspector/component_menus.hpp"

#include <QMenu>

#include "editor/inspector/inspection.hpp"
#include "editor/level/entity_commands.hpp"
#include "editor/level/levels.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/picker.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {

using namespace authoring;

void add_apply(QMenu& menu, Inspection& inspection, const std::string& component,
               const std::string& field) {
  if (inspection.entities().size() != 1 || inspection.entities()[0]->base == nullptr) return;
  OpenLevel* level = inspection.level();
  menu.addAction("Apply to the Prefab", level, [=, path = inspection.entities()[0]->path] {
    apply_to_prefab(*level, path, component, field);
  });
}

void open_component_menu(QWidget* button, Inspection& inspection, const std::string& name) {
  const Inspection::Component& component = inspection.component(name);
  if (component.type == nullptr) return;
  QMenu* menu = passing_menu(button);
  if (const TypeEntry* entry = component.type->entry; entry != nullptr && !entry->file.empty())
    menu->addAction("Open Its Blueprint",
                    [&desk = inspection.desk, file = entry->file] { desk.show({file}); });
  add_apply(*menu, inspection, name, "");
  const bool stays =
      component.is_inherited || component.type == &inspection.level()->scene().types().transform();
  menu->addAction(!stays                   ? "Remove"
                  : component.is_inherited ? "Revert to the Prefab's"
                                           : "Reset",
                  [&inspection, name, stays, is_inherited = component.is_inherited,
                   is_graph = component.is_graph] {
                    if (is_inherited) return inspection.revert(name);
                    if (!is_graph)
                      return inspection.assign((stays ? "Revert " : "Remove ") + name, name, "",
                                               std::nullopt);
                    inspection.level()->edit("Remove " + name, [&](SceneEdit& edit) {
                      erase(edit.root(), "graph");
                      return edit.assign({{{"", name}}}).transform([] { return EntityPaths(); });
                    });
                  });
  menu->popup(below(button));
}

void ask_for_component(QWidget* button, Inspection& inspection) {
  std::vector<Choice> choices;
  const Vocabulary& vocabulary = *inspection.desk.workspace.vocabulary();
  for (const TypeEntry& type : vocabulary.types()) {
    if (type.is_hidden ||
        (type.kind != TypeEntry::Kind::component && type.kind != TypeEntry::Kind::blueprint))
      continue;
    const std::string name =
        vocabulary.component(type.name) == &type ? type.name : "magnetar/" + type.name;
    if (inspection.component(name).type == nullptr)
      choices.push_back({name, name, type.file.empty() ? "C++" : "Blueprint", "", type.doc});
  }
  std::ranges::sort(choices, {}, &Choice::title);
  Picker::open(button, below(button),
               {.prompt = "Add a component",
                .choices = [choices] { return choices; },
                .picked =
                    [&inspection](const std::string& name) {
                      inspection.just_added = name;
                      inspection.assign("Add " + name, name, "", Json::object());
                    },
                .shows_docs = true});
}

}  // namespace magnetar::editor
