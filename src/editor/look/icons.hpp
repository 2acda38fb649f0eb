#pragma once

#include <QIcon>
#include <cstdint>

#include "editor/look/theme.hpp"
#include "project/asset_index.hpp"

namespace magnetar::editor {

// Line drawings, so they are sharp at any scale.
enum class Icon : std::uint8_t {
  play,
  pause,
  tick,
  stop,
  over,
  into,
  out,
  save,
  undo,
  redo,
  search,
  plus,
  close,
  up,
  down,
  right,
  window,
  clock,
  error,
  warning,
  flame,
  spark,
  code,
  folder,
  file,
  graph,
  function,
  macro,
  event,
  dispatcher,
  interface,
  structure,
  enumeration,
  alias,
  table,
  cube,
  scene,
  gear,
  arrange,
  terminal,
  box,
  chart,
  plug,
  trash,
  keys,
  move,
  rotate,
  scale,
  globe,
  magnet,
  eye,
  camera,
  light,
  entity,
  split,
  more,
};

void draw_icon(QPainter& painter, Icon which, const QRectF& box, const QColor& color);
void draw_check_box(QPainter& painter, const QRectF& box, bool is_checked);

// It follows the theme.
QIcon icon(Icon which, QColor Theme::* color = &Theme::faint);
QIcon icon_of(AssetKind kind);
QIcon icon_of(Severity severity);
// A pin's mark in that colour.
QIcon dot_icon(const QColor& color);

}  // namespace magnetar::editor
