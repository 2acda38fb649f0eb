#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::authoring {

// Something that can be searched for.
struct Choice {
  std::string key;  // what whoever offered it gets back
  std::string title;
  std::string detail;   // shown beside it, and searched as a last resort
  std::string aliases;  // other names, apart by "|"
  std::string doc;
  double favour = 0;  // what ranks it among equal matches; 100 is worth a whole word
};

// Fuzzy search. Each word of a query must be in a name: whole, as a start, or with gaps.
class SearchIndex {
 public:
  explicit SearchIndex(std::vector<Choice> choices);

  [[nodiscard]] const std::vector<Choice>& choices() const { return choices_; }
  // The indices of all that match, the best first. With no query, that is by favour and then order.
  [[nodiscard]] std::vector<std::uint32_t> search(std::string_view query) const;

 private:
  // In lower case, with a space before each word.
  struct Name {
    std::string words;
    std::string letters;  // with no spaces
  };
  struct Entry {
    std::vector<Name> names;  // the title first
    std::string detail;
  };

  static double score(const Entry& entry, const Name& query, std::span<const std::string> words);

  std::vector<Choice> choices_;
  std::vector<Entry> entries_;
};

}  // namespace magnetar::authoring
