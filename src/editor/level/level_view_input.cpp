#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>
#include <numbers>

#include "authoring/staging/scenery.hpp"
#include "editor/level/entity_commands.hpp"
#include "editor/level/level_picture.hpp"
#include "editor/level/level_view.hpp"
#include "editor/level/levels.hpp"
#include "editor/level/placing.hpp"
#include "editor/level/running_level.hpp"
#include "maths/transform.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

constexpr double least_drag = 4;  // in pixels
constexpr double degree = std::numbers::pi / 180;

}  // namespace

bool LevelView::take_pointer(QEvent& event) {
  const auto pointer = [&]() -> auto& { return static_cast<const QSinglePointEvent&>(event); };
  switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: press(pointer()); return true;
    case QEvent::MouseMove: move(pointer()); return true;
    case QEvent::MouseButtonRelease: release(pointer()); return true;
    case QEvent::Wheel: {
      const double notches = static_cast<const QWheelEvent&>(event).angleDelta().y() / 120.;
      if (gesture_ == Gesture::fly || gesture_ == Gesture::menu) {
        gesture_ = Gesture::fly;
        speed_ = std::clamp(speed_ * std::pow(1.25, notches), 0.02, 50.);
        desk_.say(QString("Flying at %1 times the usual speed.").arg(speed_, 0, 'g', 2));
      } else if (gesture_ == Gesture::none) {
        steer([&](Rover& rover) { rover.zoom(notches); });
      }
      return true;
    }
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop: return take_drop(static_cast<QDropEvent&>(event));
    case QEvent::DragLeave:
      drop_spot_.reset();
      draw_soon();
      return true;
    default: return false;
  }
}

void LevelView::press(const QSinglePointEvent& event) {
  if (gesture_ != Gesture::none) return;
  pressed_at_ = pointer_ = event.position();
  button_ = event.button();
  const bool pans = event.modifiers().testFlag(Qt::ShiftModifier);
  if (button_ == Qt::RightButton) {
    gesture_ = Gesture::menu;
    since_flight_.start();
    return flier_.start();
  }
  if (button_ == Qt::MiddleButton || event.modifiers().testFlag(Qt::AltModifier)) {
    gesture_ = pans ? Gesture::pan : Gesture::orbit;
  } else if (button_ == Qt::LeftButton) {
    const std::optional<Gizmo> handles = gizmo();
    hot_ = handles ? handles->handle_at(as_vec2(pointer_)) : std::nullopt;
    gesture_ = Gesture::click;
  }
}

void LevelView::move(const QSinglePointEvent& event) {
  const Vec2 motion =
      as_vec2((event.position() - std::exchange(pointer_, event.position())) / height());
  const bool has_left = (pointer_ - pressed_at_).manhattanLength() >= least_drag;
  if (gesture_ == Gesture::menu && has_left) gesture_ = Gesture::fly;
  if (gesture_ == Gesture::click && has_left) {
    const std::optional<Gizmo> handles = hot_ ? gizmo() : std::nullopt;
    gesture_ = handles ? Gesture::handle : Gesture::box;
    if (handles) {
      grip_ = {*handles, &level()};
      for (const SceneEntity* entity : level().scene().outermost(level().selection()))
        grip_->worlds.emplace_back(entity->path, entity->world);
    }
  }
  switch (gesture_) {
    case Gesture::orbit: return steer([&](Rover& rover) { rover.orbit(motion); });
    case Gesture::pan: return steer([&](Rover& rover) { rover.pan(motion); });
    case Gesture::fly:
      return steer(
          [&](Rover& rover) { rover.is_flat ? rover.pan(motion) : rover.look_around(motion); });
    case Gesture::handle: return drag_handle(event.modifiers());
    case Gesture::box: return draw_soon();
    case Gesture::none: {
      const std::optional<Gizmo> handles = gizmo();
      const auto now = handles ? handles->handle_at(as_vec2(pointer_)) : std::nullopt;
      if (std::exchange(hot_, now) != now) draw_soon();
      return;
    }
    default: return;
  }
}

void LevelView::release(const QSinglePointEvent& event) {
  if (event.button() != button_) return;
  const Gesture gesture = gesture_;
  if (gesture == Gesture::click || gesture == Gesture::box) pick(event.modifiers());
  end_gesture(true);
  if (gesture != Gesture::menu || level().is_running()) return;
  const SceneEntity* under = entity_at(level(), view(), as_vec2(pointer_));
  const auto holds_it = [&](const SceneEntity* entity) { return under->is_within(*entity); };
  if (under != nullptr && std::ranges::none_of(level().selected(), holds_it))
    level().select({under->instance().path});
  open_entity_menu(this, event.globalPosition().toPoint(), level(), "", spot_at(pointer_));
}

void LevelView::pick(Qt::KeyboardModifiers modifiers) {
  OpenLevel& shown = level();
  if (auto* running = dynamic_cast<RunningLevel*>(&shown)) {
    if (gesture_ == Gesture::box || followed_ == nullptr)
      return desk_.say("In the running game, select by clicks or in the outliner.");
    return running->click_at(place_hit(*followed_, view().ray_through(as_vec2(pointer_))),
                             modifiers);
  }
  if (gesture_ != Gesture::box)
    return shown.click(entity_at(shown, view(), as_vec2(pointer_)), modifiers);
  shown.select(entities_in(shown, view(), QRectF(pressed_at_, pointer_).normalized()), modifiers);
}

void LevelView::drag_handle(Qt::KeyboardModifiers modifiers) {
  const std::optional<Gizmo::Change> change =
      grip_->gizmo.drag(*hot_, as_vec2(pressed_at_), as_vec2(pointer_),
                        steps_of(desk_, modifiers.testFlag(Qt::ControlModifier)));
  if (!change || grip_->level == nullptr) return;
  OpenLevel& shown = *grip_->level;
  const Tool tool = grip_->gizmo.tool();
  grip_->locals.clear();
  for (const auto& [path, world] : grip_->worlds) {
    const SceneEntity* entity = shown.scene().find(path);
    if (entity == nullptr) continue;
    Transform local = change->applied_to(world);
    if (entity->parent != nullptr) local = maths::relative(entity->parent->world, local);
    // What the tool leaves alone is not to pick up rounding errors on the way.
    if (tool != Tool::rotate) local.rotation = entity->local.rotation;
    if (tool != Tool::scale) local.scale = entity->local.scale;
    if (tool != Tool::move && grip_->worlds.size() == 1 && shown.selection().size() == 1)
      local.position = entity->local.position;
    grip_->locals.emplace_back(path, local);
  }
  shown.drag(grip_->locals);
  constexpr const char* amounts[] = {"Moved by %1 m.", "Turned by %1°.", "Scaled by %1."};
  desk_.say(QString(amounts[std::to_underlying(tool)])
                .arg(change->amount / (tool == Tool::rotate ? degree : 1), 0, 'g', 4) +
            " Escape takes it back.");
}

void LevelView::end_gesture(bool keeps) {
  gesture_ = Gesture::none;
  flier_.stop();
  held_keys_.clear();
  draw_soon();
  const std::optional<Grip> grip = std::exchange(grip_, std::nullopt);
  if (!grip || grip->level == nullptr) return;
  OpenLevel& shown = *grip->level;
  shown.drag({});
  std::vector<Assignment> assignments;
  for (const auto& [path, local] : grip->locals) {
    if (const SceneEntity* entity = shown.scene().find(path))
      assignments.append_range(placing(shown.scene(), *entity, local));
  }
  constexpr const char* labels[] = {"Move", "Rotate", "Scale"};
  if (keeps) shown.assign(labels[std::to_underlying(grip->gizmo.tool())], assignments);
}

// While a button is down, no key is a command.
bool LevelView::take_key(QKeyEvent& event) {
  if (gesture_ == Gesture::none) return false;
  event.accept();
  if (event.type() == QEvent::ShortcutOverride || event.isAutoRepeat()) return true;
  if (event.key() == Qt::Key_Escape) {
    end_gesture(false);
  } else if (event.type() == QEvent::KeyRelease) {
    fly();
    held_keys_.remove(event.key());
  } else if (gesture_ == Gesture::menu || gesture_ == Gesture::fly) {
    gesture_ = Gesture::fly;
    held_keys_.insert(event.key());
  }
  return true;
}

void LevelView::fly() {
  const auto along = [&](int more, int less) {
    return (held_keys_.contains(more) ? 1. : 0.) - (held_keys_.contains(less) ? 1. : 0.);
  };
  const maths::Vec4d way{along(Qt::Key_D, Qt::Key_A), along(Qt::Key_E, Qt::Key_Q),
                         along(Qt::Key_S, Qt::Key_W)};
  if (!flier_.isActive()) return;
  const double seconds = std::min(static_cast<double>(since_flight_.restart()) / 1000, 0.2);
  if (is_zero(way)) return;
  const double speed =
      std::clamp(rover_.distance, 4., 200.) * speed_ * (held_keys_.contains(Qt::Key_Shift) ? 3 : 1);
  steer([&](Rover& rover) { rover.fly(way * (speed * seconds)); });
}

bool LevelView::take_drop(QDropEvent& event) {
  const std::vector<std::string> files = placeable_files(desk_, *event.mimeData());
  if (files.empty() || level().is_running()) return false;
  event.setDropAction(Qt::CopyAction);
  event.accept();
  drop_spot_ = on_grid(desk_, spot_at(event.position()));
  draw_soon();
  if (event.type() != QEvent::Drop) return true;
  place_files(level(), files, "", std::exchange(drop_spot_, std::nullopt));
  activateWindow();
  setFocus();
  return true;
}

}  // namespace magnetar::editor
