#include "blueprint/runtime/jobs.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace magnetar::runtime {

std::size_t Jobs::most_threads(Kind kind) {
  constexpr std::size_t most_blocking = 32;
  return kind == Kind::blocks ? most_blocking
                              : std::max(2U, std::thread::hardware_concurrency()) - 1;
}

// Jobs that have yet to start still run, though asked to stop, so that no write is lost at exit.
Jobs::~Jobs() {
  abandon_all();
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  for (Lane& lane : lanes_) {
    lane.has_work.notify_all();
    for (std::thread& thread : lane.threads) thread.join();
  }
}

void Jobs::work(Lane& lane) {
  std::unique_lock lock(mutex_);
  while (true) {
    ++lane.idle;
    lane.has_work.wait(lock, [&] { return is_closing_ || !lane.queue.empty(); });
    --lane.idle;
    if (lane.queue.empty()) return;
    Entry& entry = *lane.queue.front();
    lane.queue.pop_front();
    lock.unlock();
    try {
      entry.job->run(entry.stop.get_token());
    } catch (...) {
      entry.error = std::current_exception();
    }
    lock.lock();
    finished_.push_back(entry.signal);
  }
}

void Jobs::start(Signal signal, std::unique_ptr<Job> job, Kind kind) {
  Lane& lane = lanes_[std::to_underlying(kind)];
  const std::scoped_lock lock(mutex_);
  if (lane.queue.size() >= lane.idle && lane.threads.size() < most_threads(kind)) {
    lane.threads.emplace_back([this, &lane] { work(lane); });
  }
  lane.queue.push_back(&entries_.try_emplace(signal, signal, std::move(job)).first->second);
  ++wanted_;
  lane.has_work.notify_one();
}

std::unique_ptr<Job> Jobs::take(Signal signal) {
  const auto found = entries_.find(signal);
  if (found == entries_.end() || !found->second.is_done) {
    abandon(signal);
    return nullptr;
  }
  Entry entry = std::move(entries_.extract(found).mapped());
  --wanted_;
  if (entry.error) std::rethrow_exception(entry.error);
  return std::move(entry.job);
}

void Jobs::abandon(Signal signal) {
  const auto found = entries_.find(signal);
  if (found == entries_.end() || !found->second.stop.request_stop()) return;
  --wanted_;
  if (found->second.is_done) entries_.erase(found);
}

void Jobs::abandon_all() {
  for (const Signal signal : entries_ | std::views::keys | std::ranges::to<std::vector>()) {
    abandon(signal);
  }
}

void Jobs::collect(std::vector<Signal>& finished) {
  if (entries_.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (const Signal signal : finished_) {
    Entry& entry = entries_.at(signal);
    entry.is_done = true;
    if (entry.stop.stop_requested()) {
      entries_.erase(signal);
    } else {
      finished.push_back(signal);
    }
  }
  finished_.clear();
}

}  // namespace magnetar::runtime
