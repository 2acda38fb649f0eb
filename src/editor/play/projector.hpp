#pragma once

#include <QImage>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "frame/frame.hpp"
#include "frame/overlay.hpp"

namespace magnetar::editor {

// Hands frames from the thread that makes or reads them to the one that draws them.
class FrameBox {
 public:
  struct Shot {
    std::shared_ptr<const frame::Frame> frame;
    float moment = 1;
    std::vector<frame::OverlayPoint> overlay;
  };

  // Whether anyone is waiting for one, so that no frame is copied in vain.
  [[nodiscard]] bool is_wanted() const;
  void put(Shot shot);
  // Has the last one taken again, as for a window that has been uncovered.
  void repeat();
  // For whoever draws: nothing, unless there is a new one.
  std::optional<Shot> take();
  // For anyone else. It also asks for the next.
  Shot peek();

 private:
  mutable std::mutex mutex_;
  Shot last_;
  bool is_fresh_ = false;
  bool is_wanted_ = false;
};

// Draws those frames. All projectors share one thread, which is the only one to use SDL.
class Projector {
 public:
  // The functions are called on that thread.
  struct Target {
    std::uintptr_t window = 0;  // of X11; with none, it draws to memory
    std::function<QSize()> size;
    std::function<void(QImage)> drawn;  // null in a window
    std::function<void(const std::string&)> say;
  };

  Projector(std::shared_ptr<FrameBox> frames, Target target);
  Projector(const Projector&) = delete;
  Projector& operator=(const Projector&) = delete;
  // It waits until the window has been let go of.
  ~Projector();

 private:
  class Booth;
  struct Seat;

  std::shared_ptr<Booth> booth_;
  std::shared_ptr<Seat> seat_;
};

}  // namespace magnetar::editor
