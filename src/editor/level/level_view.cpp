// What it shows. Its mouse and keys are in level_view_input.cpp.

#include "editor/level/level_view.hpp"

#include <QKeyEvent>

#include "authoring/staging/outlines.hpp"
#include "authoring/staging/scenery.hpp"
#include "core/sha256.hpp"
#include "editor/basics/text.hpp"
#include "editor/level/level_picture.hpp"
#include "editor/level/levels.hpp"
#include "editor/look/theme.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;
using maths::Vec4d;
using maths::widen;

QString key_for(const Desk& desk, const std::string& file) {
  return Preferences::key_in(desk.workspace.target(), "view-") + qt(sha256(file).substr(0, 12));
}

std::optional<Rover> stored_rover(const Desk& desk, const std::string& file) {
  std::vector<double> numbers;
  for (const QString& word : desk.preferences.get(key_for(desk, file)).toStringList()) {
    if (std::abs(word.toDouble()) < 1e9) numbers.push_back(word.toDouble());
  }
  if (numbers.size() != 7 || numbers[3] <= 0) return std::nullopt;
  return Rover{
      {numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4], numbers[5], numbers[6] != 0};
}

}  // namespace

LevelView::LevelView(Desk& desk, std::string file, std::optional<Rover> rover)
    : FrameView(desk, std::make_shared<FrameBox>()), file_(std::move(file)) {
  if (!rover) rover = stored_rover(desk, file_);
  rover_ = rover.value_or(Rover());
  has_framed_ = rover.has_value();
  setAcceptDrops(true);
  addActions(desk.levels->actions);
  drawer_.setSingleShot(true);
  connect(&drawer_, &QTimer::timeout, this, &LevelView::draw);
  flier_.setInterval(16);
  connect(&flier_, &QTimer::timeout, this, &LevelView::fly);
  follower_.setInterval(30);
  connect(&follower_, &QTimer::timeout, this, [this] {
    if (isVisible() && frames_->is_wanted() && desk_.play.frames()->peek().frame != followed_)
      draw();
  });
  for (Signal<>* signal : {&desk.levels->changed, &desk.levels->selection_changed})
    signal->listen(this, [this] { draw_soon(); });
}

LevelView::~LevelView() {
  if (!has_framed_) return;
  QStringList words;
  for (const double number : {rover_.focus.x, rover_.focus.y, rover_.focus.z, rover_.distance,
                              rover_.pitch, rover_.yaw, rover_.is_flat ? 1. : 0.})
    words << QString::number(number);
  desk_.preferences.set(key_for(desk_, file_), words);
}

OpenLevel& LevelView::level() const { return desk_.levels->shown_for(file_); }

frame::View LevelView::view() const {
  return {rover_.camera(), as_vec2(QPointF(width(), height()))};
}

void LevelView::steer(const std::function<void(Rover&)>& change) {
  change(rover_);
  has_framed_ = true;
  draw_soon();
}

void LevelView::show_selection() {
  OpenLevel& shown = level();
  const std::vector<const SceneEntity*> selected = shown.selected();
  Bounds bounds;
  if (shown.is_running()) {
    for (const SceneEntity* entity : selected) bounds.add(entity->world.position);
  } else {
    bounds = shown.scenery().bounds_of(selected.empty() ? shown.scene().entities()
                                                        : std::span(selected));
  }
  steer([&](Rover& rover) { rover.show(bounds); });
}

std::optional<Gizmo> LevelView::gizmo() const {
  const std::vector<const SceneEntity*> selected = level().selected();
  if (selected.empty()) return std::nullopt;
  Bounds origins;
  for (const SceneEntity* entity : selected) origins.add(entity->world.position);
  const Tool tool = desk_.levels->tool();
  const bool is_local = tool == Tool::scale || desk_.preferences.get("level/own_axes").toBool();
  return Gizmo(tool, origins.centre(), is_local ? selected.back()->world.rotation : Quat(), view());
}

Vec3 LevelView::spot_at(QPointF point) const {
  const frame::View::Ray ray = view().ray_through(as_vec2(point));
  if (const auto hit = level().is_running() ? std::nullopt : level().scenery().hit(ray))
    return hit->point;
  const Vec4d origin = widen(ray.origin);
  const Vec4d way = widen(ray.direction);
  const double to_focus = length(rover_.focus - origin);
  const double to_ground = -origin[rover_.grid_normal()] / way[rover_.grid_normal()];
  return (origin + way * (to_ground > 0 && to_ground < 8 * to_focus ? to_ground : to_focus)).vec3();
}

bool LevelView::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::Show:
      set_lit(true);
      if (!isWindow()) desk_.levels->view = this;
      [[fallthrough]];
    case QEvent::Resize: draw_soon(); break;
    case QEvent::FocusIn:
      desk_.levels->view = this;
      if (desk_.subject().file != file_ && isWindow()) desk_.show_unasked({file_});
      break;
    case QEvent::FocusOut: end_gesture(false); break;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
      if (take_key(*static_cast<QKeyEvent*>(event))) return true;
      break;
    default: break;
  }
  return FrameView::event(event);
}

void LevelView::draw_soon() {
  if (isVisible()) drawer_.start(0);
}

void LevelView::draw() {
  if (desk_.workspace.find(file_) == nullptr) return;
  const ProfileScope scope("picture of level", "editor");
  OpenLevel& shown = level();
  if (shown.is_running() != follower_.isActive())
    shown.is_running() ? follower_.start() : follower_.stop();
  const FrameBox::Shot game = shown.is_running() ? desk_.play.frames()->peek() : FrameBox::Shot();
  followed_ = game.frame;
  if (shown.is_running() && game.frame == nullptr) return;
  if (!has_framed_ && !shown.is_running() && !desk_.workspace.vocabulary()->types().empty() &&
      !desk_.workspace.files().empty()) {
    const Scenery& scenery = shown.scenery();
    if (!scenery.solids().empty()) rover_.show(scenery.bounds_of(shown.scene().entities()));
    rover_.distance = std::max(rover_.distance * 0.8, 4.);
    has_framed_ = !desk_.levels->is_loading_art() || scenery.solids().empty();
  }

  const Vec2 screen = as_vec2(QPointF(width(), height()));
  Overlay overlay(rover_.camera(), screen);
  frame::Frame frame = picture_of(shown, game.frame.get(), rover_, screen, overlay);
  if (drop_spot_) {
    Lines lines;
    add_box({{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}}, {*drop_spot_}, overlay_color(theme().accent),
            lines);
    overlay.lines(std::move(lines), 1.5F);
  }
  if (const std::optional<Gizmo> handles = gizmo()) overlay.gizmo(*handles, hot_);
  if (gesture_ == Gesture::box)
    overlay.box(as_vec2(pressed_at_), as_vec2(pointer_), overlay_color(theme().accent));
  overlay.compass();
  if (shown.is_running()) {
    const Vec2 corners[] = {{}, {screen.x, 0}, screen, {0, screen.y}, {}};
    overlay.stroke(corners, 5, overlay_color(theme().live));
  }
  ++pictures_made_;
  frames_->put({std::make_shared<const frame::Frame>(std::move(frame)), game.moment,
                std::move(overlay.points)});
}

}  // namespace magnetar::editor
