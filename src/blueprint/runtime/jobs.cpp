#include "blueprint/runtime/jobs.hpp"

#include <algorithm>
#include <utility>

namespace magnetar::runtime {

std::size_t Jobs::most_threads(Kind kind) {
  constexpr std::size_t most_blocking = 32;
  if (kind == Kind::takes_turns) return 1;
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
    const Place entry = lane.queue.front();
    lane.queue.pop_front();
    lock.unlock();
    try {
      entry->job->run(entry->stop.get_token());
    } catch (...) {
      entry->error = std::current_exception();
    }
    lock.lock();
    finished_.push_back(entry);
  }
}

void Jobs::start(Signal signal, std::unique_ptr<Job> job, Kind kind) {
  abandon(signal);
  Lane& lane = lanes_[std::to_underlying(kind)];
  const std::scoped_lock lock(mutex_);
  if (lane.queue.size() >= lane.idle && lane.threads.size() < most_threads(kind)) {
    lane.threads.emplace_back([this, &lane] { work(lane); });
  }
  const auto entry = entries_.emplace(entries_.end(), signal, std::move(job));
  wanted_.emplace(signal, entry);
  lane.queue.push_back(entry);
  lane.has_work.notify_one();
}

std::unique_ptr<Job> Jobs::take(Signal signal) {
  const auto found = wanted_.find(signal);
  if (found == wanted_.end() || !found->second->is_done) {
    abandon(signal);
    return nullptr;
  }
  Entry entry = std::move(*found->second);
  entries_.erase(found->second);
  wanted_.erase(found);
  if (entry.error) std::rethrow_exception(entry.error);
  return std::move(entry.job);
}

void Jobs::abandon(Signal signal) {
  const auto found = wanted_.extract(signal);
  if (found.empty()) return;
  found.mapped()->stop.request_stop();
  if (found.mapped()->is_done) entries_.erase(found.mapped());
}

void Jobs::abandon_all() {
  while (!wanted_.empty()) abandon(wanted_.begin()->first);
}

void Jobs::collect(std::vector<Signal>& finished) {
  if (entries_.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (const Place entry : finished_) {
    entry->is_done = true;
    if (entry->stop.stop_requested()) {
      entries_.erase(entry);
    } else {
      finished.push_back(entry->signal);
    }
  }
  finished_.clear();
}

}  // namespace magnetar::runtime
