#pragma once

#include <cstdint>
#include <string_view>

namespace magnetar {

// Times the rest of a block, on any thread, while a profile is being recorded. Otherwise it does
// next to nothing. Both texts must outlive it.
class ProfileScope {
 public:
  explicit ProfileScope(std::string_view name, std::string_view category = "engine");
  ProfileScope(const ProfileScope&) = delete;
  ProfileScope& operator=(const ProfileScope&) = delete;
  ~ProfileScope() {
    if (start_ != 0) end();
  }

 private:
  void end() const;

  std::string_view name_;
  std::string_view category_;
  std::int64_t start_ = 0;
};

}  // namespace magnetar
