#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "json/value.hpp"

namespace magnetar::nodes {

// A way into a JSON value, written as in players[0].name or scores["a.b"].
class JsonPath {
 public:
  // Throws if the text is no path.
  explicit JsonPath(std::string_view text);

  // Null if nothing is there.
  json::Value* find(json::Value& root) const;
  // Makes objects and arrays of what is null or missing on the way. An index may be one beyond the
  // last. Gives false, and may have changed `root`, if something else is in the way.
  bool set(json::Value& root, json::Value value) const;
  bool remove(json::Value& root) const;

 private:
  std::vector<std::variant<std::string, std::size_t>> steps_;
};

}  // namespace magnetar::nodes
