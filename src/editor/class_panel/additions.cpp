#include "editor/class_panel/additions.hpp"

#include <QMenu>

#include "editor/basics/text.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

void show_new(Desk& desk, const std::string& file, const Member& member) {
  const std::string& kind = member.list.back();
  if (kind == "nodes") {
    desk.show({.file = file, .graph = event_graph, .node = member.name});
  } else if (kind == "functions" || kind == "macros") {
    desk.show({.file = file, .graph = member.name});
  } else {
    desk.set_subject({file, desk.subject().graph, "", member});
  }
  desk.show_details();
}

void ask_for_name(QWidget* parent, QPoint global, Desk& desk, const std::string& file,
                  const Path& list) {
  const std::string noun =
      list.back() == "nodes" ? "event" : list.back().substr(0, list.back().size() - 1);
  ask_for_text(parent, global, qt("Name of the new " + noun), "",
               [&desk, file, list, noun](const std::string& name) {
                 Member added{list};
                 return desk.workspace
                     .try_edit(file, "Add " + noun,
                               [&](Json& root) {
                                 return add_member(root, list, name).transform([&] {
                                   added.name = find(root, list)->items.back().key;
                                 });
                               })
                     .transform([&] { show_new(desk, file, added); });
               });
}

void override_member(Desk& desk, const std::string& file, const NodeEntry& call) {
  Member added;
  const bool is_added = desk.workspace.edit(file, "Override", [&](Json& root) {
    return add_override(root, call, true).transform([&](Member member) {
      added = std::move(member);
    });
  });
  if (is_added) show_new(desk, file, added);
}

}  // namespace

void ask_to_add_member(QWidget* parent, QPoint global, Desk& desk, const std::string& file,
                       const Path& list) {
  const auto scope = desk.scope_of(file, {});
  if (scope == nullptr) return;
  if (list[0] == "implements") {
    std::vector<std::string> names;
    for (const TypeEntry& type : scope->vocabulary().types()) {
      if (type.kind == TypeEntry::Kind::interface) names.push_back(type.name);
    }
    Picker::open(parent, global, names, [&desk, file, scope](const std::string& name) {
      desk.workspace.edit(file, "Implement " + name,
                          [&](Json& root) { return implement(root, *scope, name); });
    });
    return;
  }
  std::vector<NodeEntry> inherited;
  for (const NodeEntry& own : scope->own_nodes()) {
    if (own.name.starts_with("call:") && own.category.starts_with("From ") &&
        list == Path{own.calls_event ? "nodes" : "functions"})
      inherited.push_back(own);
  }
  if (inherited.empty()) return ask_for_name(parent, global, desk, file, list);
  QMenu* menu = passing_menu(parent);
  menu->addAction("New…", [=, &desk] { ask_for_name(parent, global, desk, file, list); });
  menu->addSeparator();
  for (const NodeEntry& call : inherited)
    menu->addAction("Override " + as_caption(NodeTypeName(call.name).member),
                    [&desk, file, call] { override_member(desk, file, call); });
  menu->popup(global);
}

}  // namespace magnetar::editor
