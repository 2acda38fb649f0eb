#pragma once

#include <optional>
#include <string>

#include "authoring/language/vocabulary.hpp"

namespace magnetar::authoring {

// Where a node's function or field stands in its header.
struct CppSource {
  std::string file;
  std::uint32_t line = 1;
  std::string signature;  // on one line; empty if it has none, as an event has not
};

// It reads the header. Nothing for a node that does not come from one.
std::optional<CppSource> cpp_source_of(const NodeEntry& node);

}  // namespace magnetar::authoring
