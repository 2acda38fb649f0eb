#include "editor/desk.hpp"

#include "editor/level/levels.hpp"

namespace magnetar::editor {

Desk::Desk(Target target, std::string engine)
    : workspace(std::move(target), std::move(engine), preferences),
      play(workspace, preferences),
      levels(std::make_unique<Levels>(*this)) {}

Desk::~Desk() = default;

}  // namespace magnetar::editor
