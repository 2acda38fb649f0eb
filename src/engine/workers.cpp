#include "engine/workers.hpp"

#include <pthread.h>

#include <algorithm>

namespace magnetar {

std::size_t Workers::usual_count() {
  return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 2, most) - 1;
}

Workers::Workers(std::size_t count) {
  threads_.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

Workers::~Workers() { wait_until_idle(); }

void Workers::run(void (*job)(void* data), void* data) {
  if (threads_.empty()) return job(data);
  {
    const std::scoped_lock lock(mutex_);
    if (next_ >= queue_.size() - next_) {
      queue_.erase(queue_.begin(), queue_.begin() + static_cast<std::ptrdiff_t>(next_));
      next_ = 0;
    }
    queue_.push_back({job, data});
    ++unfinished_;
  }
  has_work_.notify_one();
}

void Workers::wait_until_idle() {
  std::unique_lock lock(mutex_);
  is_idle_.wait(lock, [&] { return unfinished_ == 0; });
}

void Workers::work(const std::stop_token& stop) {
  ::pthread_setname_np(::pthread_self(), "worker");
  std::unique_lock lock(mutex_);
  while (has_work_.wait(lock, stop, [&] { return next_ < queue_.size(); })) {
    const Job job = queue_[next_++];
    lock.unlock();
    job.run(job.data);
    lock.lock();
    if (--unfinished_ == 0) is_idle_.notify_all();
  }
}

}  // namespace magnetar
