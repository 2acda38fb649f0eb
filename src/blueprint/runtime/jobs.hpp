#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <list>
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
  // Those that take turns run one at a time, in the order in which they were started.
  enum class Kind : std::uint8_t { computes, blocks, takes_turns };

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
  [[nodiscard]] bool is_wanted(Signal signal) const { return wanted_.contains(signal); }
  [[nodiscard]] bool is_any_wanted() const { return !wanted_.empty(); }

 private:
  struct Entry {
    Signal signal;
    std::unique_ptr<Job> job;
    std::stop_source stop;
    std::exception_ptr error;
    bool is_done = false;  // as far as the game's thread knows
  };
  using Place = std::list<Entry>::iterator;
  struct Lane {
    std::deque<Place> queue;
    std::vector<std::thread> threads;
    std::size_t idle = 0;
    std::condition_variable has_work;
  };

  void work(Lane& lane);

  std::list<Entry> entries_;
  // An abandoned job gives up its signal at once, since loading a game may hand that out again.
  std::map<Signal, Place> wanted_;

  std::mutex mutex_;  // over all that follows
  Lane lanes_[3];
  std::vector<Place> finished_;
  bool is_closing_ = false;
};

}  // namespace magnetar::runtime
