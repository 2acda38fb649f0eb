#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::nodes {

// Finds a part in a text, from left to right and in linear time. A match starts and ends between
// characters, so "e" is not in an accented one. An empty part is never found.
//
// It runs Knuth-Morris-Pratt over the text's bytes, folded if case is ignored. Folding changes
// sizes, so a second cursor trails the first by the part's size, to say where a match began.
class Finder {
 public:
  struct Match {
    std::size_t start;  // in bytes
    std::size_t end;
    std::int64_t index;  // in characters
  };

  Finder(std::string_view text, std::string_view part, bool ignore_case);

  // The next match that does not overlap the one before.
  std::optional<Match> next();
  std::optional<Match> last();

 private:
  struct Cursor {
    std::size_t offset = 0;
    std::size_t compared = 0;  // bytes passed, once folded
    std::int64_t index = 0;
  };

  std::optional<Match> next_overlapping();
  // Passes a character, and gives the bytes to compare, which last until the next call.
  std::string_view advance(Cursor& cursor);
  [[nodiscard]] std::uint32_t extend(std::uint32_t matched, char byte) const;

  std::string_view text_;
  std::string part_;
  bool ignore_case_;
  // For each prefix of the part, by size, the longest shorter prefix that it ends with.
  std::vector<std::uint32_t> borders_;
  std::uint32_t matched_ = 0;
  Cursor lead_;
  Cursor trail_;
  std::string folded_;
};

}  // namespace magnetar::nodes
