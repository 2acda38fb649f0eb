#pragma once

#include "editor/play/frame_view.hpp"
#include "editor/play/game_input.hpp"

namespace magnetar::editor {

// Shows the game, and gives it the keys and mouse.
class Viewport : public FrameView {
 public:
  explicit Viewport(Desk& desk);

  [[nodiscard]] QSize sizeHint() const override { return {420, 236}; }

 protected:
  bool event(QEvent* event) override;
  bool take_pointer(QEvent& event) override { return pass_on(event) && event.isInputEvent(); }
  [[nodiscard]] QString notice() const override;

 private:
  // Gives whether it was something for the game.
  bool pass_on(const QEvent& event);
  void follow_phase();

  GameInput input_;
  bool was_running_ = false;
};

}  // namespace magnetar::editor
