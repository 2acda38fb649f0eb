#include "editor/play/viewport.hpp"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPlatformSurfaceEvent>
#include <QWindow>

#include "editor/look/theme.hpp"

namespace magnetar::editor {

using Phase = PlaySession::Phase;

Viewport::Viewport(Desk& desk) : desk_(desk) {
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(160, 90);
  desk.play.phase_changed.listen(this, [this] { follow_phase(); });
}

Viewport::~Viewport() {
  if (surface_ != nullptr) surface_->removeEventFilter(this);
}

void Viewport::follow_phase() {
  const bool has_picture = desk_.play.is_running() || desk_.play.phase() == Phase::crashed;
  if (QGuiApplication::platformName() != "xcb") {
    if (desk_.play.phase() != Phase::stopped) start_projector();
  } else if (has_picture && surface_ == nullptr) {
    make_surface();
  }
  if (container_ != nullptr) container_->setVisible(has_picture);
  if (!has_picture) picture_ = {};
  if (!std::exchange(was_running_, has_picture) && desk_.play.phase() == Phase::playing) setFocus();
  update();
}

void Viewport::make_surface() {
  surface_ = new QWindow;
  surface_->setSurfaceType(QSurface::VulkanSurface);
  // So the keys come to this widget, as they do without it.
  surface_->setFlags(Qt::WindowDoesNotAcceptFocus);
  surface_->installEventFilter(this);
  container_ = createWindowContainer(surface_, this);
  container_->setFocusPolicy(Qt::NoFocus);
  container_->setGeometry(rect());
}

void Viewport::start_projector() {
  if (projector_) return;
  const auto drawn = [this](const QImage& picture) {
    ++pictures_drawn_;
    if (picture.isNull()) return;
    QMetaObject::invokeMethod(this, [this, picture] {
      if (was_running_) picture_ = picture;
      update();
    });
  };
  const auto say = [this](const std::string& line) {
    QMetaObject::invokeMethod(this,
                              [this, line] { desk_.play.heard({{Message::Kind::editor, line}}); });
  };
  projector_.emplace(desk_.play.frames(),
                     Projector::Target{surface_ != nullptr ? surface_->winId() : 0,
                                       [this] { return pixels_.load(); }, drawn, say});
}

bool Viewport::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress) {
    activateWindow();
    setFocus();
  }
  // A window, unlike a widget, gets each press of a double click as a press too.
  if (event->isPointerEvent() && event->type() != QEvent::MouseButtonDblClick) pass_on(*event);
  // SDL draws nothing in a window that was hidden when it took it over.
  if (event->type() == QEvent::Expose && surface_->isExposed()) {
    start_projector();
    desk_.play.frames()->repeat();
  }
  if (event->type() == QEvent::PlatformSurface &&
      static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
          QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed)
    projector_.reset();
  return false;
}

bool Viewport::event(QEvent* event) {
  if (!desk_.play.is_running()) return QWidget::event(event);
  if (event->type() == QEvent::ShortcutOverride) {
    // Function keys, and those with Ctrl, stay the editor's.
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool is_function_key = key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F35;
    event->setAccepted(!is_function_key && !key->modifiers().testFlag(Qt::ControlModifier));
    return true;
  }
  return (pass_on(*event) && event->isInputEvent()) || QWidget::event(event);
}

bool Viewport::pass_on(const QEvent& event) {
  const live::Input input = input_.translate(event, desk_.play.screen(), size());
  if (!input.events.empty()) desk_.play.send(input);
  return !input.events.empty();
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
  pixels_ = size() * devicePixelRatio();
  if (container_ != nullptr) container_->setGeometry(rect());
  desk_.play.frames()->repeat();
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!picture_.isNull()) return painter.drawImage(rect(), picture_);
  painter.fillRect(rect(), theme().field);
  painter.setPen(theme().faint);
  const Phase phase = desk_.play.phase();
  painter.drawText(rect(), Qt::AlignCenter,
                   phase == Phase::stopped    ? "Press F5 to play"
                   : phase == Phase::starting ? "Starting…"
                                              : "");
}

}  // namespace magnetar::editor
