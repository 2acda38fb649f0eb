#pragma once

#include "authoring/staging/rover.hpp"
#include "editor/level/open_level.hpp"
#include "editor/level/overlay.hpp"

namespace magnetar::editor {

// The level as the rover sees it, with its grid and outlines. What belongs on top goes to the
// overlay. For the running game, `game` is its frame.
frame::Frame picture_of(OpenLevel& level, const frame::Frame* game, const authoring::Rover& rover,
                        Vec2 screen, Overlay& overlay);

// The entity whose marker or mesh is at that point, or null.
const SceneEntity* entity_at(OpenLevel& level, const frame::View& view, Vec2 point);
// Those whose middles are within the box. A part of a prefab counts as the whole.
EntityPaths entities_in(OpenLevel& level, const frame::View& view, const QRectF& box);

}  // namespace magnetar::editor
