#pragma once

// What a plugin's editor library sees of the editor. See docs/editor-plugins.md. Include the Qt
// headers that you use, and call all of this on the thread that has the windows.

#include <functional>
#include <vector>

class QJsonValue;
class QObject;
class QString;
class QWidget;

namespace magnetar {

// A value that is being edited, in the form that files have it in. It lives as long as its widget.
class EditorProperty {
 public:
  // Of one of them, if it stands for several.
  [[nodiscard]] virtual QJsonValue value() const = 0;
  // Whether it stands for several that differ.
  [[nodiscard]] virtual bool is_mixed() const = 0;
  // One step of the history. Of an object, only the members that differ from `value()` are written.
  virtual void set(const QJsonValue& value) = 0;

 protected:
  ~EditorProperty() = default;
};

// It lives as long as the program. A file is named by its path from the project's folder, and the
// editor owns each widget that it is given. Only the entry point may call the `add_` functions.
class Editor {
 public:
  enum class Side { left, right, bottom };

  // `make` is called when the panel first comes into view.
  virtual void add_panel(const QString& name, Side side, std::function<QWidget*()> make) = 0;
  // An entry of the Plugins menu and the command palette.
  virtual void add_command(const QString& name, std::function<void()> act) = 0;
  // Text files whose names end in `suffix` open in the widget, and File has an entry to make one.
  virtual void add_file_type(const QString& name, const QString& suffix, const QString& new_text,
                             std::function<QWidget*(const QString& file)> make) = 0;
  // For a type or a component, by its declared name. The widget is made anew after each change.
  // Null leaves the value to the usual editor.
  virtual void add_property_editor(const QString& type,
                                   std::function<QWidget*(EditorProperty& property)> make) = 0;

  [[nodiscard]] virtual QString project_folder() const = 0;
  [[nodiscard]] virtual std::vector<QString> files() const = 0;
  // With its unsaved edits. Empty if it is missing, or is no text.
  [[nodiscard]] virtual QString text(const QString& file) const = 0;
  // An unsaved edit, which Undo calls `action`. The file gets a tab, if it has none.
  virtual void set_text(const QString& file, const QString& text, const QString& action) = 0;
  // For as long as `owner` lives, it is told of each file that is edited, changed, made or deleted.
  virtual void on_change(QObject* owner, std::function<void(const QString& file)> tell) = 0;

  virtual void open(const QString& file) = 0;
  // A line for the status bar.
  virtual void say(const QString& line) = 0;

 protected:
  ~Editor() = default;
};

}  // namespace magnetar

// Begins the library's entry point: MAGNETAR_EDITOR_PLUGIN(editor) { editor.add_panel(...); }
#define MAGNETAR_EDITOR_PLUGIN(name) \
  extern "C" [[gnu::visibility("default")]] void magnetar_editor_plugin(::magnetar::Editor& name)
