#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "magnetar/node.hpp"

namespace magnetar::runtime {

// Slow work, done away from the tick. It is made, taken back and destroyed on the game's thread.
class Job {
 public:
  virtual ~Job() = default;
  // Runs on a worker, so it must share no String or container with the game. Once `stop` is
  // requested nobody waits for it, and the game cannot exit until it returns.
  virtual void run(const std::stop_token& stop) = 0;
};

// Worker threads, which are started as they are needed. A job is known by the signal that the
// runtime raises once it is done.
class Jobs {
 public:
  // Jobs that compute share the processor's cores, and those that block get threads of their own.
  enum class Kind : std::uint8_t { computes, blocks };

  Jobs() = default;
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs();

  static std::size_t most_threads(Kind kind);
  void start(Signal signal, std::unique_ptr<Job> job, Kind kind);
  // Null for a job that is unknown, as after a load, or not done, which is then abandoned.
  // Throws what the job threw.
  std::unique_ptr<Job> take(Signal signal);
  // Asks the job to stop, and drops what comes of it. Any other signal is passed over.
  void abandon(Signal signal);
  void abandon_all();
  // Adds the jobs that have finished since the last call.
  void collect(std::vector<Signal>& finished);
  [[nodiscard]] bool is_any_wanted() const { return wanted_ != 0; }
  [[nodiscard]] bool is_wanted(Signal signal) const {
    const auto found = entries_.find(signal);
    return found != entries_.end() && !found->second.stop.stop_requested();
  }
  // It counts a job that was abandoned, for as long as that holds on to its signal.
  [[nodiscard]] Signal newest() const {
    return entries_.empty() ? Signal::none : entries_.rbegin()->first;
  }

 private:
  struct Entry {
    Signal signal;
    std::unique_ptr<Job> job;
    std::stop_source stop;
    std::exception_ptr error;
    bool is_done = false;  // as far as the game's thread knows
  };
  struct Lane {
    std::deque<Entry*> queue;
    std::vector<std::thread> threads;
    std::size_t idle = 0;
    std::condition_variable has_work;
  };

  void work(Lane& lane);

  std::map<Signal, Entry> entries_;
  std::size_t wanted_ = 0;

  std::mutex mutex_;  // over all that follows
  Lane lanes_[2];
  std::vector<Signal> finished_;
  bool is_closing_ = false;
};

}  // namespace magnetar::runtime
