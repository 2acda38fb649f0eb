#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "magnetar/profile.hpp"

namespace magnetar {

// What the process's `ProfileScope`s measured. Times are in nanoseconds, by `profile_clock`.
struct Profile {
  struct Total {
    std::string name;
    std::string category;
    std::uint64_t count = 0;
    std::int64_t time = 0;
  };
  struct Span {
    std::uint32_t total = 0;  // which scope it is
    std::uint32_t thread = 0;
    std::int64_t start = 0;
    std::int64_t length = 0;
  };
  // Later ones count only in the totals.
  static constexpr std::size_t most_spans = 1'000'000;

  std::vector<Total> totals;
  std::vector<Span> spans;
};

// Records a profile while it lives. A process can record one at a time.
class ProfileRecording {
 public:
  ProfileRecording();
  ProfileRecording(const ProfileRecording&) = delete;
  ProfileRecording& operator=(const ProfileRecording&) = delete;
  ~ProfileRecording() { finish(); }

  // Nothing if another was being recorded, or this has finished before.
  std::optional<Profile> finish();

 private:
  bool is_recording_ = false;
};

// The steady clock, in nanoseconds.
std::int64_t profile_clock();

}  // namespace magnetar
