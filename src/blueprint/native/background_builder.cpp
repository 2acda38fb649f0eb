#include "blueprint/native/background_builder.hpp"

#include <optional>
#include <utility>

#include "blueprint/native/library_cache.hpp"

namespace magnetar::native {
namespace {

// There is an entry for each class, and some for the edits that may be undone.
constexpr std::size_t most_cached = 512;

}  // namespace

BackgroundBuilder::BackgroundBuilder(std::vector<std::string> include_folders,
                                     std::filesystem::path cache_folder, Providers providers)
    : include_folders_(std::move(include_folders)),
      cache_folder_(std::move(cache_folder)),
      providers_(providers) {}

BackgroundBuilder::~BackgroundBuilder() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
    stop_.request_stop();
  }
  has_work_.notify_one();
  thread_.join();
}

void BackgroundBuilder::add(Job job) {
  const std::scoped_lock lock(mutex_);
  if (building_ != nullptr && building_->name == job.name && !stop_.stop_requested()) {
    if (building_->source == job.source) return;
    stop_.request_stop();
  }
  queue_.push_back(std::move(job));
  has_work_.notify_one();
}

void BackgroundBuilder::forget_queued() {
  const std::scoped_lock lock(mutex_);
  queue_.clear();
}

std::vector<BackgroundBuilder::Done> BackgroundBuilder::take_done() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(done_, {});
}

void BackgroundBuilder::work() {
  std::optional<std::string> prelude;  // empty if it could not be built
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [&] { return is_closing_ || !queue_.empty(); });
    if (is_closing_) return;
    Job job = std::move(queue_.front());
    queue_.pop_front();
    building_ = &job;
    stop_ = {};
    Toolchain toolchain(include_folders_, job.optimises, stop_.get_token());
    if (prelude && job.optimises) toolchain.use_prelude(*prelude);
    lock.unlock();
    auto library = obtain_library(job.source, toolchain, cache_folder_, providers_, most_cached);
    lock.lock();
    building_ = nullptr;
    if (stop_.stop_requested()) continue;
    done_.push_back({std::move(job), std::move(library)});
    // Only now, since it takes longer to build than it saves one library.
    if (!prelude) {
      const Toolchain optimising(include_folders_, true, stop_.get_token());
      lock.unlock();
      prelude = optimising.build_prelude(generated_header()).value_or(Built()).bytes;
      lock.lock();
    }
  }
}

}  // namespace magnetar::native
