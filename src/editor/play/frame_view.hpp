#pragma once

#include <QImage>
#include <QWidget>
#include <atomic>
#include <optional>

#include "editor/desk.hpp"
#include "editor/play/projector.hpp"

namespace magnetar::editor {

// Shows frames. Under X11 the renderer draws straight into a window of its own, over which no
// widget can draw. Elsewhere it draws to memory, and that is copied here.
class FrameView : public QWidget {
 public:
  ~FrameView() override;

  [[nodiscard]] std::size_t pictures_drawn() const { return pictures_drawn_; }

 protected:
  FrameView(Desk& desk, std::shared_ptr<FrameBox> frames);

  // Until it is lit, it shows the notice.
  void set_lit(bool is_lit);
  [[nodiscard]] virtual QString notice() const { return {}; }
  // Each event of the pointer or of a drag, whichever window it came to. Gives whether it was used.
  virtual bool take_pointer(QEvent& event) = 0;

  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

  Desk& desk_;
  const std::shared_ptr<FrameBox> frames_;

 private:
  void make_surface();
  void start_projector();

  QWindow* surface_ = nullptr;
  QWidget* container_ = nullptr;
  QImage picture_;
  std::atomic<QSize> pixels_;
  std::atomic<std::size_t> pictures_drawn_ = 0;
  bool is_lit_ = false;
  std::optional<Projector> projector_;
};

}  // namespace magnetar::editor
