#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "editor/play/projector.hpp"
#include "live/controller.hpp"

namespace magnetar::editor {

// A controller on a thread of its own, so that not even launching or killing the game, or checking
// its frames, takes the UI's time. Only the destructor waits.
class GameLink {
 public:
  using Errand = std::function<void(live::Controller&)>;

  GameLink(live::Controller::Options options, std::vector<live::Document> documents,
           std::shared_ptr<FrameBox> frames);

  void post(Errand errand);
  void send(live::Order order);
  // Of a flood of output only the newest is kept, after a line that says so.
  std::vector<live::News> take_news();
  // A picture that stands still is looked at only now and then.
  void set_moving(bool is_moving) { is_moving_ = is_moving; }
  [[nodiscard]] int process_id() const { return process_id_; }

 private:
  void attend(live::Controller& game, FrameBox& frames, const std::stop_token& stop);

  std::mutex mutex_;
  std::vector<Errand> errands_;
  std::vector<live::News> news_;
  std::size_t lines_dropped_ = 0;
  std::atomic<bool> is_moving_ = false;
  std::atomic<int> process_id_ = 0;
  std::jthread thread_;
};

}  // namespace magnetar::editor
