#pragma once

#include <QImage>
#include <QWidget>
#include <atomic>
#include <optional>

#include "editor/desk.hpp"
#include "editor/play/game_input.hpp"
#include "editor/play/projector.hpp"

namespace magnetar::editor {

// Shows the game, and gives it the keys and mouse. Under X11 the renderer draws straight into a
// window of its own. Elsewhere it draws to memory, and that is copied here.
class Viewport : public QWidget {
 public:
  explicit Viewport(Desk& desk);
  ~Viewport() override;

  [[nodiscard]] std::size_t pictures_drawn() const { return pictures_drawn_; }
  [[nodiscard]] QSize sizeHint() const override { return {420, 236}; }

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  // Gives whether it was something for the game.
  bool pass_on(const QEvent& event);
  void follow_phase();
  void make_surface();
  void start_projector();

  Desk& desk_;
  GameInput input_;
  QWindow* surface_ = nullptr;
  QWidget* container_ = nullptr;
  QImage picture_;
  std::atomic<QSize> pixels_;
  std::atomic<std::size_t> pictures_drawn_ = 0;
  bool was_running_ = false;
  std::optional<Projector> projector_;
};

}  // namespace magnetar::editor
