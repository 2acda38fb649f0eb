#include "core/profiler.hpp"

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <utility>

namespace magnetar {
namespace {

constinit std::atomic<bool> is_on = false;

struct Recorder {
  std::mutex mutex;
  std::int64_t start = 0;
  Profile profile;
  std::map<std::string, std::map<std::string, std::uint32_t, std::less<>>, std::less<>> totals;
};

Recorder& recorder() {
  static Recorder only;
  return only;
}

std::uint32_t thread_number() {
  static std::atomic<std::uint32_t> count = 0;
  static thread_local const std::uint32_t number = ++count;
  return number;
}

std::uint32_t total_for(Recorder& all, std::string_view category, std::string_view name) {
  auto names = all.totals.find(category);
  if (names == all.totals.end()) names = all.totals.try_emplace(std::string(category)).first;
  auto total = names->second.find(name);
  if (total == names->second.end()) {
    total = names->second.emplace(name, all.profile.totals.size()).first;
    all.profile.totals.push_back({std::string(name), std::string(category)});
  }
  return total->second;
}

}  // namespace

std::int64_t profile_clock() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

ProfileScope::ProfileScope(std::string_view name, std::string_view category)
    : name_(name),
      category_(category),
      start_(is_on.load(std::memory_order_relaxed) ? profile_clock() : 0) {}

void ProfileScope::end() const {
  const std::int64_t length = profile_clock() - start_;
  Recorder& all = recorder();
  const std::scoped_lock lock(all.mutex);
  if (!is_on || start_ < all.start) return;
  const std::uint32_t number = total_for(all, category_, name_);
  ++all.profile.totals[number].count;
  all.profile.totals[number].time += length;
  if (all.profile.spans.size() < Profile::most_spans) {
    all.profile.spans.push_back({number, thread_number(), start_, length});
  }
}

ProfileRecording::ProfileRecording() {
  const std::scoped_lock lock(recorder().mutex);
  if (is_on) return;
  recorder().start = profile_clock();
  is_on = is_recording_ = true;
}

std::optional<Profile> ProfileRecording::finish() {
  if (!std::exchange(is_recording_, false)) return std::nullopt;
  const std::scoped_lock lock(recorder().mutex);
  is_on = false;
  recorder().totals.clear();
  return std::exchange(recorder().profile, {});
}

}  // namespace magnetar
