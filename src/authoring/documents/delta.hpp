#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::authoring {

// How to make one text from another. It takes room only for the lines that differ.
struct Delta {
  // A stretch of the old text, and then some new text.
  struct Piece {
    std::size_t start = 0;
    std::size_t length = 0;
    std::string added;
  };

  static Delta between(std::string_view from, std::string_view to);
  // Nothing if it was not made from a text that long.
  [[nodiscard]] std::optional<std::string> apply(std::string_view from) const;

  std::vector<Piece> pieces;
};

}  // namespace magnetar::authoring
