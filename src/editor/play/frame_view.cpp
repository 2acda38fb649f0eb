#include "editor/play/frame_view.hpp"

#include <QGuiApplication>
#include <QPainter>
#include <QPlatformSurfaceEvent>
#include <QWindow>

#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

bool is_of_pointer(const QEvent& event) {
  return event.isPointerEvent() || event.type() == QEvent::Leave ||
         (event.type() >= QEvent::DragEnter && event.type() <= QEvent::Drop);
}

}  // namespace

FrameView::FrameView(Desk& desk, std::shared_ptr<FrameBox> frames)
    : desk_(desk), frames_(std::move(frames)) {
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(160, 90);
}

FrameView::~FrameView() {
  if (surface_ != nullptr) surface_->removeEventFilter(this);
}

void FrameView::set_lit(bool is_lit) {
  is_lit_ = is_lit;
  if (is_lit && surface_ == nullptr)
    QGuiApplication::platformName() == "xcb" ? make_surface() : start_projector();
  if (container_ != nullptr) container_->setVisible(is_lit);
  if (!is_lit) picture_ = {};
  update();
}

void FrameView::make_surface() {
  surface_ = new QWindow;
  surface_->setSurfaceType(QSurface::VulkanSurface);
  // So the keys come to this widget, as they do without it.
  surface_->setFlags(Qt::WindowDoesNotAcceptFocus);
  surface_->installEventFilter(this);
  container_ = createWindowContainer(surface_, this);
  container_->setFocusPolicy(Qt::NoFocus);
  container_->setGeometry(rect());
}

void FrameView::start_projector() {
  if (projector_) return;
  const auto drawn = [this](const QImage& picture) {
    ++pictures_drawn_;
    if (picture.isNull()) return;
    QMetaObject::invokeMethod(this, [this, picture] {
      if (is_lit_) picture_ = picture;
      update();
    });
  };
  const auto say = [this](const std::string& line) {
    QMetaObject::invokeMethod(this,
                              [this, line] { desk_.play.heard({{Message::Kind::editor, line}}); });
  };
  projector_.emplace(frames_, Projector::Target{surface_ != nullptr ? surface_->winId() : 0,
                                                [this] { return pixels_.load(); }, drawn, say});
}

bool FrameView::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress) {
    activateWindow();
    setFocus();
  }
  // SDL draws nothing in a window that was hidden when it took it over.
  if (event->type() == QEvent::Expose && surface_->isExposed()) {
    start_projector();
    frames_->repeat();
  }
  if (event->type() == QEvent::PlatformSurface &&
      static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
          QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed)
    projector_.reset();
  // A window, unlike a widget, gets each press of a double click as a press too.
  return is_of_pointer(*event) && event->type() != QEvent::MouseButtonDblClick &&
         take_pointer(*event);
}

bool FrameView::event(QEvent* event) {
  return (is_of_pointer(*event) && take_pointer(*event)) || QWidget::event(event);
}

void FrameView::resizeEvent(QResizeEvent* /*event*/) {
  pixels_ = size() * devicePixelRatio();
  if (container_ != nullptr) container_->setGeometry(rect());
  frames_->repeat();
}

void FrameView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!picture_.isNull()) return painter.drawImage(rect(), picture_);
  painter.fillRect(rect(), theme().field);
  painter.setPen(theme().faint);
  painter.drawText(rect(), Qt::AlignCenter, notice());
}

}  // namespace magnetar::editor
