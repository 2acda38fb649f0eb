#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "authoring/graphs/diagram.hpp"
#include "authoring/members/members.hpp"
#include "editor/basics/signal.hpp"
#include "editor/play/play_session.hpp"
#include "editor/workspace/workspace.hpp"

namespace magnetar::editor {

using authoring::GraphName;
using authoring::Member;
using authoring::operator/;  // NOLINT(misc-unused-using-decls): those who include this use it

// What the user is looking at. With neither a node nor a member, it is the graph's own definition,
// which for the event graph is the class.
struct Subject {
  std::string file;  // empty if it is no document
  GraphName graph;
  std::string node;
  std::optional<Member> member;

  // Within its file.
  [[nodiscard]] authoring::Path path() const;
  bool operator==(const Subject&) const = default;
};

class Form;
class Levels;
class Renamer;

// A literal somewhere in a document, or in the running game.
struct ValueSlot {
  QString name;
  std::function<Json()> get;  // its default, if none is written
  std::function<void(Json)> set;
  detail::FieldHints hints;
  // If it stands for several things: the value of each, and a change to each by itself.
  std::function<std::vector<Json>()> get_each;
  std::function<void(const std::function<void(Json&)>&)> change_each;
};

// The widget shows the value as it is when made. Its form is made anew after each change, but not
// while a mouse button is held in it.
using PropertyEditor = std::function<QWidget*(Form& form, const ValueSlot& slot)>;

// All that a panel needs, and its only way to the others.
class Desk {
 public:
  Desk(Target target, std::string engine);
  ~Desk();

  [[nodiscard]] const Subject& subject() const { return subject_; }
  void set_subject(Subject subject) {
    if (std::exchange(subject_, std::move(subject)) != subject_) subject_changed();
  }
  // Null if the file is not open, or is damaged.
  [[nodiscard]] std::shared_ptr<const authoring::Scope> scope_of(const std::string& file,
                                                                 const GraphName& graph) const {
    const Document* document = workspace.find(file);
    if (document == nullptr || document->json() == nullptr) return nullptr;
    return std::make_shared<authoring::Scope>(workspace.vocabulary(), document->json(), file,
                                              graph);
  }

  Preferences preferences;
  Workspace workspace;
  PlaySession play;
  const std::unique_ptr<Levels> levels;
  const std::unique_ptr<Renamer> renamer;
  // By the name of a type. They take the place of the usual editors, everywhere.
  std::map<std::string, PropertyEditor> property_editors;
  Signal<> property_editors_changed;

  Signal<> subject_changed;
  // These ask for something to be brought into view: a file of any kind, and a place within it.
  Signal<const Location&> show;
  Signal<const Location&> show_unasked;  // which leaves the keys where they are
  Signal<const std::string&>
      show_behind;  // gives a file a tab, and leaves the current one in front
  Signal<> show_details;
  // A line for the status bar.
  Signal<const QString&> say;

 private:
  Subject subject_;
};

}  // namespace magnetar::editor
