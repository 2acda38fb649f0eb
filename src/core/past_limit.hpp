#pragma once

#include <stdexcept>
#include <string>

namespace magnetar {

// Something would grow past one of the limits in docs/limits.md, and has been left as it was.
// The message names the limit and its value.
class PastLimit : public std::length_error {
 public:
  PastLimit(const std::string& message, const char* advice)
      : std::length_error(message), hint(advice) {}

  const char* hint;
};

}  // namespace magnetar
