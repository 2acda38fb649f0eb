#include "editor/desk.hpp"

#include "editor/level/levels.hpp"
#include "editor/refactor/renamer.hpp"

namespace magnetar::editor {

authoring::Path Subject::path() const {
  if (member) return member->path();
  return node.empty() ? graph.path() : graph.path() / "nodes" / node;
}

Desk::Desk(Target target, std::string engine)
    : workspace(std::move(target), std::move(engine), preferences),
      play(workspace, preferences),
      levels(std::make_unique<Levels>(*this)),
      renamer(std::make_unique<Renamer>(*this)) {}

Desk::~Desk() = default;

}  // namespace magnetar::editor
