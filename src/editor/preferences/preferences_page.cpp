#include "editor/preferences/preferences_page.hpp"

#include <QColorDialog>
#include <QDesktopServices>
#include <QLineEdit>
#include <QMainWindow>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>
#include <QUrl>

#include "authoring/language/wording.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/preferences/key_bindings.hpp"
#include "editor/preferences/keys_view.hpp"
#include "editor/preferences/theme_file.hpp"
#include "editor/preferences/themes.hpp"
#include "editor/project/sectioned_page.hpp"
#include "editor/shell.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {
namespace {

constexpr const char* page_key = ":preferences";
constexpr const char* theme_section = "Theme";
constexpr const char* tools_section = "Tools";
constexpr const char* keys_section = "Keys";

struct Tool {
  const char* key;
  const char* heading;
  const char* label;
  const char* if_empty;
  const char* doc;
  bool is_program;
};

constexpr Tool tools[] = {{"code/clangd", "Code", "clangd", "Found by itself",
                           "Gives C++ its completion, errors and definitions.", true},
                          {"terminal/shell", "Terminal", "Shell", "Your login shell",
                           "For terminals that start from now on.", true},
                          {"discord/application_id", "Discord", "Application id", "Off",
                           "With one, Discord shows others that you are in the editor.", false}};

QString fault_of(const Tool& tool, const QString& value) {
  if (value.isEmpty()) return {};
  if (tool.is_program) {
    // It may have arguments.
    const bool is_there =
        !QStandardPaths::findExecutable(value).isEmpty() ||
        !QStandardPaths::findExecutable(QProcess::splitCommand(value).value(0)).isEmpty();
    return is_there ? ""
                    : "There is no such program. Give its full path, or a name that is on PATH.";
  }
  return std::ranges::all_of(value, [](QChar c) { return c >= '0' && c <= '9'; })
             ? ""
             : "An application id is a long number, from Discord's developer portal.";
}

void ask_for_theme_name(QWidget* parent, QPoint at, Themes& themes,
                        std::function<void()> then = {}) {
  ask_for_text(parent, at, "Name of the new theme", "",
               [&themes, then = std::move(then)](const std::string& name) {
                 return themes.start(name).transform([&] {
                   if (then) then();
                 });
               });
}

class PreferencesPage final : public SectionedPage {
 public:
  PreferencesPage(Desk& desk, Themes& themes, KeyBindings& bindings)
      : SectionedPage(desk), themes_(themes), bindings_(bindings) {
    themes.changed.listen(this, [this] { refresh(); });
    desk.preferences.changed.listen(this, [this](const QString&) { refresh(); });
    set_sections({theme_section, tools_section, keys_section});
  }

  [[nodiscard]] std::string key() const override { return page_key; }
  [[nodiscard]] QString title() const override { return "Preferences"; }
  [[nodiscard]] QIcon picture() const override { return icon(Icon::keys); }
  void show_place(const Location& /*place*/) override {}

 protected:
  [[nodiscard]] std::string content() const override {
    std::string all = themes_.chosen();
    for (const Tool& tool : tools) all += '\n' + value_of(tool).toStdString();
    return all;
  }

  QWidget* own_view() override {
    if (section() != keys_section) return nullptr;
    if (keys_ == nullptr) keys_ = make_keys_view(bindings_);
    return keys_;
  }

  void fill(Form& form) override {
    if (section() == theme_section) return fill_theme(form);
    for (const Tool& tool : tools) {
      QLineEdit* field = make_text_field(tool.key, value_of(tool).toStdString(),
                                         [this, &tool](const std::string& text) {
                                           desk_.preferences.set(tool.key, qt(text).trimmed());
                                         });
      field->setPlaceholderText(tool.if_empty);
      form.heading(tool.heading);
      form.note(tool.doc);
      form.row(tool.label, field);
      form.note(fault_of(tool, value_of(tool)), "error");
    }
  }

 private:
  [[nodiscard]] QString value_of(const Tool& tool) const {
    return desk_.preferences.get(tool.key).toString();
  }

  void fill_theme(Form& form) {
    auto* start = new QPushButton("New from This…");
    connect(start, &QPushButton::clicked, this,
            [this, start] { ask_for_theme_name(this, below(start), themes_); });
    form.heading("Theme");
    form.row("Theme", side_by_side({make_chooser("theme", themes_.chosen(), Themes::names,
                                                 std::bind_front(&Themes::choose, &themes_)),
                                    start}));
    const QString file = qt(themes_.file().native());
    if (file.isEmpty())
      return form.note(
          "To change its colours, make a theme of your own from it. Those are files in " +
          qt(Themes::folder().native()) + ".");
    auto* open = new QPushButton("Open the File");
    connect(open, &QPushButton::clicked, this, [this, file] {
      if (!QDesktopServices::openUrl(QUrl::fromLocalFile(file)))
        desk_.workspace.refused({"the desktop has no program for " + file.toStdString(), ""});
    });
    QLineEdit* path = make_text_field("theme/file", file.toStdString(), {});
    path->setReadOnly(true);
    form.row("File", side_by_side({path, open}));
    form.note("A change here is saved at once, and one to the file shows when you save it.");
    form.heading("Colours");
    for (const ThemeColor& color : theme_colors())
      form.row(qt(authoring::as_words(color.name)), make_color_editor(color));
  }

  QWidget* make_color_editor(const ThemeColor& color) {
    const QColor now = theme().*color.member;
    const auto set = [this, &color](const Outcome<QColor>& chosen) {
      const Outcome<void> done =
          chosen.and_then(std::bind_front(&Themes::set_color, &themes_, color.name));
      if (!done) desk_.workspace.refused(done.error());
    };
    QLineEdit* field = make_text_field(QString("theme/") + color.name, now.name().toStdString(),
                                       [set](const std::string& text) { set(read_color(text)); });
    QPixmap swatch(40, 16);
    swatch.fill(now);
    auto* button = new QPushButton(swatch, "");
    button->setIconSize(swatch.size());
    button->setProperty("chip", true);
    button->setToolTip("Choose a colour");
    connect(button, &QPushButton::clicked, this, [=, this] {
      auto* dialog = new QColorDialog(now, this);
      dialog->setAttribute(Qt::WA_DeleteOnClose);
      connect(dialog, &QColorDialog::colorSelected, this,
              [set](const QColor& chosen) { set(chosen); });
      dialog->open();
    });
    return side_by_side({field, button});
  }

  Themes& themes_;
  KeyBindings& bindings_;
  QWidget* keys_ = nullptr;
};

}  // namespace

void add_preferences(Shell& shell) {
  QMainWindow& window = shell.window();
  auto* bindings = new KeyBindings(*window.menuBar(), shell.desk().preferences);
  auto* themes = new Themes(shell.desk().preferences, *shell.add_banner());
  themes->changed.listen(themes, [&shell] { shell.update_commands(); });
  const auto show = [=, &shell](const char* section) {
    return [=, &shell] {
      Page* page = shell.show_page(
          page_key, [&] { return new PreferencesPage(shell.desk(), *themes, *bindings); });
      static_cast<PreferencesPage*>(page)->show_section(section);
      page->setFocus();
    };
  };
  const auto middle = [&window] {
    return window.mapToGlobal(QPoint(window.width() / 2 - 160, 64));
  };
  shell.add_command({.menu = "Edit",
                     .caption = "Preferences…",
                     .keys = "Ctrl+,",
                     .act = show(theme_section),
                     .starts_group = true});
  shell.add_command({"Edit", "Key Bindings…", "", show(keys_section)});
  shell.add_command({"Edit", "Choose a Theme…", "", [=, &window] {
                       Picker::open(&window, middle(), Themes::names(),
                                    std::bind_front(&Themes::choose, themes));
                     }});
  shell.add_command({"Edit", "Start a Theme from This One…", "", [=, &window] {
                       ask_for_theme_name(&window, middle(), *themes, show(theme_section));
                     }});
}

}  // namespace magnetar::editor
