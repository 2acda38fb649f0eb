#pragma once

#include <optional>
#include <string>

namespace magnetar {

// What is in a blueprint, scene or other authored file.
struct AuthoredText {
  std::string file;                 // from the project's root
  std::optional<std::string> text;  // none if it has been deleted

  bool operator==(const AuthoredText&) const = default;
};

}  // namespace magnetar
