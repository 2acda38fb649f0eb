#include "editor/plugins/fittings.hpp"

#include <QAction>
#include <QMainWindow>

#include "core/files.hpp"
#include "editor/basics/text.hpp"
#include "editor/plugins/berth.hpp"
#include "editor/plugins/plugin_page.hpp"
#include "editor/plugins/property.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {

Fittings::Fittings(Shell& shell) : QObject(&shell.window()), shell_(shell) {
  shell.add_page_kind([this](const std::string& file) -> Page* {
    if (file.starts_with('/') || additions_.type_of(qt(file)) == nullptr) return nullptr;
    return new PluginPage(shell_.desk(), file, changed_, [this, name = qt(file)] {
      const Additions::FileType* type = additions_.type_of(name);
      return type != nullptr ? std::function(type->make)(name) : nullptr;
    });
  });
}

void Fittings::take(Additions additions) {
  additions_ = std::move(additions);
  changed_();
  fit_panels();
  fit_commands();
  fit_property_editors();
  reopen_pages();
}

void Fittings::fit_panels() {
  for (const auto& [name, panel] : additions_.panels) {
    if (!panels_.insert(name).second) continue;
    const auto content = [this, name] {
      const auto known = additions_.panels.find(name);
      return known != additions_.panels.end() ? known->second.make() : nullptr;
    };
    shell_.add_panel({name, [this, content] { return new Berth(changed_, content); },
                      panel.side == Editor::Side::left    ? Panel::Side::left
                      : panel.side == Editor::Side::right ? Panel::Side::right
                                                          : Panel::Side::bottom});
  }
}

void Fittings::offer(const QString& menu, const QString& name, std::function<void()> act) {
  Entry& entry = entries_[menu + '/' + name];
  entry.act = std::move(act);
  if (entry.action != nullptr) return;
  // A copy runs, since the plugin may be loaded anew while it waits in a dialog.
  entry.action = shell_.add_command({menu, as_caption(name.toStdString()), "",
                                     [&entry] { std::function(entry.act)(); },
                                     [&entry] { return entry.act != nullptr; }});
}

void Fittings::fit_commands() {
  for (Entry& entry : entries_ | std::views::values) entry.act = nullptr;
  for (const auto& [name, act] : additions_.commands) offer(plugins_menu, name, act);
  for (const Additions::FileType& type : additions_.file_types)
    offer("File", "New " + type.name + "…", [this, type] { ask_for_new_file(type); });
  for (const Entry& entry : entries_ | std::views::values)
    entry.action->setVisible(entry.act != nullptr);
  shell_.update_commands();
}

void Fittings::fit_property_editors() {
  Desk& desk = shell_.desk();
  if (displaced_.empty() && additions_.property_editors.empty()) return;
  for (auto& [type, editor] : std::exchange(displaced_, {})) {
    desk.property_editors.erase(type);
    if (editor) desk.property_editors[type] = editor;
  }
  for (const auto& [type, make] : additions_.property_editors) {
    const PropertyEditor usual = displaced_[type] = desk.property_editors[type];
    desk.property_editors[type] = [type, make, usual](Form& form, const ValueSlot& slot) {
      QWidget* editor = make_plugin_property(form, type, slot, make);
      return editor == nullptr && usual ? usual(form, slot) : editor;
    };
  }
  desk.property_editors_changed();
}

// The tabs of the last time are back before any plugin is loaded.
void Fittings::reopen_pages() {
  Desk& desk = shell_.desk();
  const Page* front = shell_.current_page();
  const std::string in_front = front != nullptr ? front->key() : "";
  for (const std::string& file : desk.workspace.files()) {
    if (asset_kind_of(file) || additions_.type_of(qt(file)) == nullptr) continue;
    const Page* page = shell_.find_page(file);
    const Document* document = desk.workspace.find(file);
    const bool has_edits = document != nullptr && document->is_modified();
    // Closing it would cost its history.
    if (page == nullptr || dynamic_cast<const PluginPage*>(page) != nullptr || has_edits) continue;
    shell_.close_page(file);
    desk.show_unasked({file});
    if (shell_.find_page(in_front) != nullptr) shell_.show_page(in_front, {});
  }
}

void Fittings::ask_for_new_file(const Additions::FileType& type) {
  const auto create = [this, type](const std::string& typed) -> Outcome<void> {
    const std::string suffix = type.suffix.toStdString();
    const std::filesystem::path file =
        std::filesystem::path(typed.ends_with(suffix) ? typed : typed + suffix).lexically_normal();
    const auto is_hidden = [](const auto& part) { return part.native().starts_with('.'); };
    if (file.is_absolute() || std::ranges::any_of(file, is_hidden))
      return problem("it needs a name within the project, such as notes/Today", "");
    const std::filesystem::path path = shell_.desk().workspace.target().root / file;
    std::error_code ignored;
    if (exists(symlink_status(path, ignored)))
      return problem("the project has a " + file.native() + " already", "");
    create_directories(path.parent_path(), ignored);
    if (const auto written = write_atomically(path, type.new_text.toStdString()); !written)
      return problem(file.native() + ' ' + written.error(), "");
    shell_.desk().show({file});
    return {};
  };
  QWidget& window = shell_.window();
  ask_for_text(&window, window.mapToGlobal(QPoint(window.width() / 2 - 160, 90)),
               "Name of the new " + type.name, "", create);
}

}  // namespace magnetar::editor
