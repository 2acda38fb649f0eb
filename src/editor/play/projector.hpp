#pragma once

#include <QImage>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "frame/frame.hpp"

namespace magnetar::editor {

// Hands the game's frames from the thread that reads them to the one that draws them.
class FrameBox {
 public:
  struct Shot {
    std::shared_ptr<const frame::Frame> frame;
    float moment = 1;
  };

  // Whether whoever draws is waiting for one, so that no frame is copied in vain.
  [[nodiscard]] bool is_wanted() const;
  void put(const frame::Frame& frame, float moment);
  // Has the last one taken again, as for a window that has been uncovered.
  void repeat();
  // It waits for one. Nothing, once a stop has been asked for.
  std::optional<Shot> take(const std::stop_token& stop);

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any arrival_;
  Shot last_;
  bool is_fresh_ = false;
  bool is_wanted_ = false;
};

// Draws those frames on a thread of its own, which is the only one to use SDL.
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

 private:
  std::jthread thread_;
};

}  // namespace magnetar::editor
