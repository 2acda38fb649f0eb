#pragma once

// Where each thing stands in a TOML text. toml++ says only where a key is first written, and has
// no way to write back what it has read.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/json_edits.hpp"

namespace magnetar::authoring {

struct TomlEntry {
  enum class Kind : std::uint8_t {
    header,   // [a.b] or [[a.b]]
    line,     // a = 1
    member,   // of { a = 1 }
    element,  // of [1, 2]
  };
  // In bytes.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  Kind kind = Kind::line;
  Path path;                         // in which an element goes by its index
  std::size_t depth = 0;             // how much of that is given by its header or its brackets
  std::map<std::size_t, Span> keys;  // the parts that are written here, by their place in the path
  Span whole;
  Span value;  // a header has none
};

// Both are in the order in which they begin.
struct TomlOutline {
  std::vector<TomlEntry> entries;
  std::vector<TomlEntry::Span> comments;
};

// The text must be valid. `unquote` gives what a key in quotes stands for.
TomlOutline outline_of_toml(std::string_view text,
                            const std::function<std::string(std::string_view)>& unquote);

}  // namespace magnetar::authoring
