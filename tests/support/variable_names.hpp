#pragma once

#include <unistd.h>

#include <cstring>
#include <string>
#include <vector>

namespace magnetar::testing {

// Of this process's environment.
inline std::vector<std::string> variable_names() {
  std::vector<std::string> names;
  for (char** entry = ::environ; *entry != nullptr; ++entry)
    names.emplace_back(*entry, std::strcspn(*entry, "="));
  return names;
}

}  // namespace magnetar::testing
