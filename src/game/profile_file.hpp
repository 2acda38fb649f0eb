#pragma once

#include <string>

#include "blueprint/runtime/runtime.hpp"
#include "core/profiler.hpp"

namespace magnetar::game {

struct ProfileReport {
  std::string json;     // a Chrome trace, with the totals added
  std::string summary;  // of the classes and nodes that took longest, with no last line end
};

ProfileReport report_profile(const Profile& profile, const runtime::Runtime& runtime);

}  // namespace magnetar::game
