#pragma once

#include <poll.h>

#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "live/control/process.hpp"
#include "live/controller.hpp"
#include "live/shared/frame_reader.hpp"
#include "live/wire/stream.hpp"

namespace magnetar::live {

// One run of the game's process, from its launch until it is over. No call waits for it.
class Child {
 public:
  using Clock = Controller::Clock;

  // If it cannot be launched, it is over at once.
  explicit Child(const Controller::Options& options);

  // The error is why the order was not sent.
  std::expected<void, std::string> send(const Order& order);
  // Does a bounded amount of work. `Ended` is held back until the process has gone.
  std::vector<Report> poll();
  // Gives whether there was a new one.
  bool take_frame(TakenFrame& taken);
  void add_descriptors(std::vector<pollfd>& watched) const;
  // Kills it. To drop the result before it has ended is to wait for that.
  std::unique_ptr<Process> dismiss();

  [[nodiscard]] bool is_over() const { return is_over_; }
  // None if it is not over, or has ended as it should.
  [[nodiscard]] const std::optional<Crash>& crash() const { return crash_; }
  [[nodiscard]] int process_id() const { return process_ ? process_->id() : 0; }
  // Whether it has taken an edit.
  [[nodiscard]] bool has_loaded() const { return has_loaded_; }
  [[nodiscard]] bool owes_answers() const { return !unanswered_edits_.empty(); }
  // Whether it has been told to stop, or has said that it ends.
  [[nodiscard]] bool is_leaving() const { return is_stopped_ || ended_; }

 private:
  std::expected<void, std::string> launch(std::span<const std::string> command);
  void read_reports(std::vector<Report>& reports);
  std::expected<void, std::string> accept(std::string_view message, std::vector<Report>& reports);
  void keep_watch(bool has_spoken);
  void conclude(Process::Ending ending, std::vector<Report>& reports);
  void give_up(Crash::Cause cause, std::string message);

  std::chrono::milliseconds patience_;
  std::size_t memory_cap_;
  SharedMemory memory_;
  std::optional<FrameReader> frames_;
  Descriptor socket_;
  std::unique_ptr<Process> process_;
  Inbox inbox_;
  Outbox outbox_;

  std::deque<std::uint64_t> unanswered_edits_;
  bool has_said_hello_ = false;
  bool has_loaded_ = false;
  bool has_warned_of_numbers_ = false;
  bool is_stopped_ = false;
  std::optional<Ended> ended_;

  std::uint64_t pulse_ = 0;
  Clock::time_point last_look_ = Clock::now();
  Clock::duration silence_{};
  std::optional<Clock::time_point> last_words_due_;  // once it is known to have hung

  bool is_over_ = false;
  std::optional<Crash> crash_;
};

}  // namespace magnetar::live
