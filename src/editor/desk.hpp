#pragma once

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

  bool operator==(const Subject&) const = default;
};

// All that a panel needs, and its only way to the others.
class Desk {
 public:
  Desk(Target target, std::string engine)
      : workspace(std::move(target), std::move(engine), preferences),
        play(workspace, preferences) {}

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

  Signal<> subject_changed;
  // These ask for something to be brought into view: a file of any kind, and a place within it.
  Signal<const Location&> show;
  Signal<const Location&> show_unasked;  // which leaves the keys where they are
  Signal<> show_details;
  // A line for the status bar.
  Signal<const QString&> say;

 private:
  Subject subject_;
};

}  // namespace magnetar::editor
