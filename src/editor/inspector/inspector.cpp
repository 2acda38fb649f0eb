#include "editor/inspector/inspector.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/details/value_editor.hpp"
#include "editor/inspector/component_menus.hpp"
#include "editor/inspector/inspection.hpp"
#include "editor/level/entity_commands.hpp"
#include "editor/level/levels.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/popup.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

// What is folded when it usually is not, and the other way round.
constexpr const char* toggled_key = "level/folded";

bool is_open(const Desk& desk, const QString& section) {
  const bool is_usually = !section.endsWith("/State") && !section.endsWith("/Private");
  return desk.preferences.get(toggled_key).toStringList().contains(section) != is_usually;
}

QToolButton* make_fold(Desk& desk, const QString& section, const std::string& caption,
                       const std::string& doc) {
  QToolButton* fold = make_button(
      icon(is_open(desk, section) ? Icon::down : Icon::right), qt(doc), [&desk, section] {
        QStringList toggled = desk.preferences.get(toggled_key).toStringList();
        if (!toggled.removeOne(section)) toggled << section;
        desk.preferences.set(toggled_key, toggled);
      });
  fold->setObjectName("fold/" + section);
  fold->setText(as_caption(as_short_line(caption, 32).toStdString()));
  fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  return fold;
}

std::vector<std::string> entity_choices(Inspection& inspection, const TypeName& type) {
  std::vector<std::string> paths{""};
  if (inspection.level() == nullptr) return paths;
  const Scene& scene = inspection.level()->scene();
  const auto fits = [&](const ComponentUse& use) {
    const ComponentType& wanted = scene.types().named(type.arguments[0].text());
    return use.type == &wanted || (use.type->entry != nullptr &&
                                   std::ranges::contains(use.type->entry->ancestors, wanted.name));
  };
  for (const SceneEntity* entity : scene.entities()) {
    if (type.arguments.empty() || std::ranges::any_of(scene.components_of(*entity), fits))
      paths.push_back(as_literal(entity->path));
  }
  return paths;
}

QString problems_of(Inspection& inspection) {
  if (inspection.entities().size() != 1) return {};
  const std::string start = "entity '" + inspection.entities()[0]->path + "': ";
  QStringList lines;
  for (const Diagnostic& found : inspection.desk.workspace.analysis().diagnostics) {
    if (found.location.file == inspection.level()->file() && found.message.starts_with(start))
      lines << as_sentence({found.message.substr(start.size()), found.hint});
  }
  return lines.mid(0, 5).join('\n');
}

// All that decides which rows there are.
std::string shape_of(Inspection& inspection) {
  const OpenLevel* level = inspection.level();
  const std::vector<const SceneEntity*>& entities = inspection.entities();
  if (entities.empty()) return "";
  const SceneEntity& last = *entities.back();
  std::string shape = fmt::format(
      "{} {} {} {} {}", level->file(), entities.size() == 1,
      last.is_inherited || last.parent == nullptr, last.instance().prefab_name,
      inspection.desk.preferences.get(toggled_key).toStringList().join(' ').toStdString());
  for (const Inspection::Component& component : inspection.components())
    shape += fmt::format("\n{} {}", component.type->name, component.is_inherited);
  return shape;
}

class Inspector {
 public:
  Inspector(Form& form, Inspection& inspection)
      : form_(form),
        desk_(form.desk),
        inspection_(inspection),
        is_running_(inspection.level()->is_running()) {}

  void add_heading() {
    const SceneEntity& entity = *inspection_.entities().back();
    const bool is_one = inspection_.entities().size() == 1;
    if (is_one && !is_running_ && !entity.is_inherited && entity.parent != nullptr) {
      add_name_field();
    } else {
      add_label("title", [&inspection = inspection_] {
        const auto& all = inspection.entities();
        return all.size() == 1 ? qt(all[0]->name) : QString("%1 entities").arg(all.size());
      });
    }
    if (is_running_) form_.note("In the running game. What you change here ends with it.");
    if (is_one && !entity.instance().prefab_name.empty())
      add_prefab_row(entity.instance().prefab_name);
    add_label("error", [&inspection = inspection_] { return problems_of(inspection); });
  }

  void add_component(const Inspection::Component& component) {
    const ComponentType& type = *component.type;
    const std::string name = type.name;
    QToolButton* fold =
        make_fold(desk_, qt(name), name + (component.is_graph ? " (event graph)" : ""),
                  type.entry != nullptr ? type.entry->doc : "");
    fold->setFont(text_font(13, true));
    auto* bar = new QFrame;
    bar->setBackgroundRole(QPalette::AlternateBase);
    bar->setAutoFillBackground(true);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    row->addWidget(fold);
    row->addStretch();
    QToolButton* more = make_button(icon(Icon::more), "More", [] {});
    more->setObjectName(qt(name) + "/more");
    QObject::connect(more, &QToolButton::clicked, more, [more, name, &inspection = inspection_] {
      open_component_menu(more, inspection, name);
    });
    row->addWidget(more);
    more->setHidden(is_running_);
    form_.wide_row(bar);
    if (inspection_.just_added == name) form_.revealed = bar;
    if (!is_open(desk_, qt(name))) return;
    if (type.entry == nullptr) {
      form_.note("The project has no such component. It is kept, and does nothing.", "error");
      return add_label("faint", [name, &inspection = inspection_] {
        return as_short_line(json::write_line(inspection.component(name).values.back()));
      });
    }
    if (QWidget* own = make_own_editor(form_, name, inspection_.component_slot(name)))
      return form_.wide_row(own);
    add_fields(type);
  }

  void add_adders() {
    if (is_running_) return;
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    const auto add = [&](const QString& name, void (*ask)(QWidget*, Inspection&)) {
      auto* button = new QPushButton(name + "…");
      button->setObjectName(name);
      QObject::connect(button, &QPushButton::clicked, button,
                       [=, &inspection = inspection_] { ask(button, inspection); });
      row->addWidget(button);
    };
    add("Add Component", ask_for_component);
    if (inspection_.entities().size() == 1) {
      add("New Blueprint", [](QWidget* button, Inspection& inspection) {
        if (!inspection.entities().empty())
          ask_for_blueprint(*inspection.level(), button, below(button));
      });
    }
    form_.wide_row(row->parentWidget());
  }

 private:
  void add_label(const char* role, const std::function<QString()>& text) {
    QLabel* label = plain_label();
    label->setProperty("role", role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    form_.wide_row(label);
    follow([label, text] {
      label->setText(text());
      label->setHidden(label->text().isEmpty());
    });
  }

  void follow(const std::function<void()>& show) {
    show();
    form_.follow([show] {
      show();
      return true;
    });
  }

  void add_name_field() {
    QLineEdit* field =
        make_text_field("entity/name", "", [&inspection = inspection_](const std::string& name) {
          if (inspection.entities().size() != 1) return;
          const std::string path = inspection.entities()[0]->path;
          const Outcome<void> begun = rename_entity(*inspection.level(), path, name);
          if (!begun) inspection.level()->desk.workspace.refused(begun.error());
        });
    field->setFont(text_font(14, true));
    form_.wide_row(field);
    follow([field, &inspection = inspection_] {
      const QString name = qt(inspection.entities()[0]->name);
      if (!field->isModified() && field->text() != name) field->setText(name);
    });
  }

  void add_prefab_row(const std::string& name) {
    // Each acts on the one entity that is selected by then.
    const auto on_entity = [&inspection =
                                inspection_](void (*act)(OpenLevel&, const SceneEntity&)) {
      return [&inspection, act] {
        if (inspection.entities().size() == 1) act(*inspection.level(), *inspection.entities()[0]);
      };
    };
    QToolButton* open =
        make_button(icon(Icon::cube, &Theme::accent), "Open the prefab", on_entity(open_prefab_of));
    open->setText(as_caption(as_short_line(name, 20).toStdString()));
    QToolButton* apply = make_button({}, "Apply all overrides to the prefab",
                                     on_entity([](OpenLevel& level, const SceneEntity& entity) {
                                       apply_to_prefab(level, std::string(entity.path));
                                     }));
    apply->setText("Apply All");
    QToolButton* revert = make_button(
        {}, "Revert all overrides", on_entity([](OpenLevel& level, const SceneEntity& entity) {
          level.assign("Revert overrides", reverting(level.scene(), entity));
        }));
    revert->setText("Revert All");
    open->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(open);
    row->addStretch();
    for (QToolButton* button : {apply, revert}) row->addWidget(button);
    form_.wide_row(row->parentWidget());
    follow([apply, revert, &inspection = inspection_] {
      const bool has_any =
          !reverting(inspection.level()->scene(), *inspection.entities()[0]).empty();
      for (QToolButton* button : {apply, revert}) button->setEnabled(has_any);
    });
  }

  // Those with no category come first.
  void add_fields(const ComponentType& type) {
    const auto category_of = [](const PinEntry& field) {
      return field.is_private ? "Private" : field.hints.category;
    };
    std::vector<std::string> categories{""};
    for (const PinEntry& field : type.entry->fields) {
      if (!std::ranges::contains(categories, category_of(field)))
        categories.push_back(category_of(field));
    }
    for (const std::string& category : categories) {
      if (!category.empty()) {
        const QString section = qt(type.name + '/' + category);
        QToolButton* fold = make_fold(desk_, section, category, "");
        fold->setFont(text_font(12, true));
        form_.wide_row(fold);
        if (!is_open(desk_, section)) continue;
      }
      for (std::size_t i = 0; i < type.entry->fields.size(); ++i) {
        if (category_of(type.entry->fields[i]) == category) add_field(type, i);
      }
    }
  }

  void add_field(const ComponentType& type, std::size_t index) {
    const PinEntry& field = type.entry->fields[index];
    const ValueSlot slot = inspection_.field_slot(type.name, field);
    QWidget* editor = make_value_editor(form_, type.field_types[index], slot);
    const QString caption = qt(as_words(field.name)) + (field.hints.is_angle ? " (°)" : "");
    const std::string tooltip =
        field.name + ": " + field.type + (field.doc.empty() ? "" : "\n" + field.doc);
    if (is_running_) return void(form_.row(caption, editor, tooltip));

    const bool is_inherited = inspection_.component(type.name).is_inherited;
    QToolButton* mark = make_button(
        icon(Icon::undo, is_inherited ? &Theme::accent : &Theme::faint),
        is_inherited ? "It overrides the prefab: revert or apply it" : "Reset to the default",
        [] {});
    mark->setObjectName(slot.name + "/override");
    mark->setFocusPolicy(Qt::NoFocus);
    QSizePolicy policy = mark->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    mark->setSizePolicy(policy);
    QObject::connect(mark, &QToolButton::clicked, mark,
                     [=, &inspection = inspection_, component = type.name, name = field.name] {
                       const auto revert = [=, &inspection] {
                         inspection.assign("Revert " + name, component, name, std::nullopt);
                       };
                       if (!is_inherited) return revert();
                       QMenu* menu = passing_menu(mark);
                       menu->addAction("Revert to the Prefab's", revert);
                       add_apply(*menu, inspection, component, name);
                       menu->popup(below(mark));
                     });
    QLabel* label = form_.row(caption, side_by_side({editor, mark}), tooltip);
    label->setMinimumWidth(std::max(
        label->minimumWidth(), QFontMetrics(text_font(13, true)).horizontalAdvance(label->text())));
    follow([=, &inspection = inspection_, component = type.name] {
      const bool is_overridden = inspection.component(component).is_overridden.at(index);
      mark->setHidden(!is_overridden);
      if (is_inherited && label->font().bold() != is_overridden)
        label->setFont(text_font(13, is_overridden));
    });
  }

  Form& form_;
  Desk& desk_;
  Inspection& inspection_;
  bool is_running_;
};

}  // namespace

void fill_for_entities(Form& form, Inspection& inspection) {
  // One like the last keeps the form, and so its place in it. Any other starts at the top.
  const auto has_moved_on = [&inspection] {
    const std::string path =
        inspection.entities().empty() ? "" : inspection.entities().back()->path;
    return std::exchange(inspection.last_shown, path) != path;
  };
  if (has_moved_on()) form.revealed = &form;
  form.follow([&inspection, has_moved_on, shape = shape_of(inspection)] {
    if (shape_of(inspection) != shape) return false;
    has_moved_on();
    return true;
  });
  if (inspection.entities().empty())
    return form.note("Select an entity, in the view or the outliner, to edit it here.");
  form.entities = [&inspection](const TypeName& type) { return entity_choices(inspection, type); };
  form.changes_by_itself = inspection.level()->is_running();
  Inspector inspector(form, inspection);
  inspector.add_heading();
  inspector.add_adders();
  for (const Inspection::Component& component : inspection.components())
    inspector.add_component(component);
  inspection.just_added.clear();
}

}  // namespace magnetar::editor
