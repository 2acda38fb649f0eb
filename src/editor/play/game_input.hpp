#pragma once

#include <QSizeF>
#include <optional>

#include "live/messages.hpp"

class QEvent;

namespace magnetar::editor {

// Turns the viewport's keys and mouse into the game's.
class GameInput {
 public:
  // Positions are counted on the game's `screen`, as that lies within a viewport of `size`.
  live::Input translate(const QEvent& event, Vec2 screen, QSizeF size);

 private:
  std::optional<Vec2> last_position_;
};

}  // namespace magnetar::editor
