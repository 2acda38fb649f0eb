#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

namespace magnetar {

// The threads on which subsystems do short jobs within a tick. Any thread may add one.
class Workers {
 public:
  static constexpr std::size_t most = 256;
  static std::size_t usual_count();

  explicit Workers(std::size_t count);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  [[nodiscard]] std::size_t count() const { return threads_.size(); }
  // With no threads, it runs the job itself.
  void run(void (*job)(void* data), void* data);
  // Until every job has run, and those that they add.
  void wait_until_idle();

 private:
  struct Job {
    void (*run)(void* data);
    void* data;
  };

  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::condition_variable is_idle_;
  std::vector<Job> queue_;  // from `next_` on
  std::size_t next_ = 0;
  std::size_t unfinished_ = 0;
  std::vector<std::jthread> threads_;  // last, so that they end first
};

}  // namespace magnetar
