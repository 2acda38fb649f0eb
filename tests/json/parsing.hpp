#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "json/read.hpp"

namespace magnetar::testing {

// Throws, and so fails the test, if the text is not JSON.
inline json::Value parsed(std::string_view text) {
  Diagnostics diagnostics;
  auto value = json::parse(text, "test.json", diagnostics);
  if (!value) throw std::invalid_argument(diagnostics.text() + std::string(text));
  return std::move(*value);
}

}  // namespace magnetar::testing
