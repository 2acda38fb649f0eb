#pragma once

#include <QScrollArea>
#include <QTimer>
#include <functional>
#include <string>
#include <vector>

#include "editor/desk.hpp"

class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace magnetar::editor {

// Rows of labelled editors for one document. Each editor has a name of its own, by which it gets
// the focus back after the form has been made anew.
class Form : public QWidget {
 public:
  using Change = std::function<void(Json& root)>;

  Form(Desk& owner, std::string in_file);

  void title(const QString& text, const QString& kind);
  void heading(const QString& text);
  void note(const QString& text, const char* role = "faint");
  // It gives the label.
  QLabel* row(const QString& label, QWidget* editor, const std::string& tooltip = {});
  void wide_row(QWidget* editor);

  // Each edits one key of the definition at `path`, and leaves out what is empty or false.
  void text_row(const QString& label, const authoring::Path& path, const std::string& key);
  void flag_row(const QString& label, const authoring::Path& path, const std::string& key,
                const std::string& tooltip);
  // The first is what leaving it out means.
  void choice_row(const QString& label, const authoring::Path& path, const std::string& key,
                  const std::vector<std::string>& choices);

  void edit(const std::string& label, const Change& change) const;
  void set(const authoring::Path& path, const std::string& key, std::optional<Json> value) const;
  // A form may outlast a rename by a click, so its paths are followed to where they lead now.
  void note_rename(const Member& member, const std::string& name);
  [[nodiscard]] authoring::Path present(authoring::Path path) const;
  [[nodiscard]] Member present(const Member& member) const;
  [[nodiscard]] QString present_name(QString editor) const;
  // As it is now. Null JSON if it is missing.
  [[nodiscard]] Json at(const authoring::Path& path) const;
  [[nodiscard]] const authoring::Vocabulary& vocabulary() const { return *vocabulary_; }

  // An editor that can show a new value by itself spares the form being made anew. It gives false
  // if it cannot. Those that are not told of this follow the topic's content.
  void follow(std::function<bool()> editor) { followers_.push_back(std::move(editor)); }
  [[nodiscard]] bool catch_up() const;

  Desk& desk;
  const std::string file;
  // The paths that an entity of that type may have. Without it, they are typed in.
  std::function<std::vector<std::string>(const authoring::TypeName&)> entities;
  bool changes_by_itself = false;  // so a field that has the keys is left alone
  QWidget* revealed = nullptr;     // what its view scrolls to, in place of staying where it was

 private:
  std::shared_ptr<const authoring::Vocabulary> vocabulary_;
  QGridLayout* grid_;
  std::vector<std::function<bool()>> followers_;
  std::vector<std::pair<authoring::Path, std::string>> renames_;
};

QString name_for(const authoring::Path& path);
QLineEdit* make_text_field(const QString& name, const std::string& text,
                           std::function<void(const std::string&)> take);
// It opens a list to search.
QPushButton* make_chooser(const QString& name, const std::string& shown,
                          std::function<std::vector<std::string>()> choices,
                          std::function<void(const std::string&)> take);
// The first takes the room that is left.
QWidget* side_by_side(const std::vector<QWidget*>& parts);

// Shows a form, and makes it anew when what it is about has changed.
class FormView : public QScrollArea {
 public:
  explicit FormView(Desk& desk);

  // Whether it shows things as they are.
  [[nodiscard]] bool is_current() const { return !timer_.isActive(); }

 protected:
  struct Topic {
    std::string file;
    std::string name;     // which of the file's things it is
    std::string content;  // differs whenever the form would
  };

  [[nodiscard]] virtual Topic topic() const = 0;
  virtual void fill(Form& form) = 0;
  void showEvent(QShowEvent* event) override;
  void refresh_soon() { timer_.start(0); }
  [[nodiscard]] Desk& desk() const { return desk_; }

 private:
  void refresh();

  Desk& desk_;
  QTimer timer_;
  std::optional<Topic> shown_;
  std::shared_ptr<const authoring::Vocabulary> vocabulary_;
};

}  // namespace magnetar::editor
