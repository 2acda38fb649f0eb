#include <fnmatch.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "blueprint/nodes/text/finder.hpp"
#include "blueprint/nodes/text/search.hpp"

namespace magnetar::nodes {
namespace {

std::vector<std::string> every_text(std::string_view alphabet, std::size_t longest) {
  std::vector<std::string> texts{""};
  for (std::size_t i = 0; texts[i].size() < longest; ++i) {
    for (const char letter : alphabet) texts.push_back(texts[i] + letter);
  }
  return texts;
}

TEST(TextSearch, FindsWhatTheStandardLibraryDoes) {
  const auto start_of = [](const auto& match) { return match ? match->start : std::string::npos; };
  for (const std::string& text : every_text("ab", 9)) {
    for (const std::string& part : every_text("ab", 5)) {
      if (part.empty()) continue;
      ASSERT_EQ(start_of(Finder(text, part, false).next()), text.find(part)) << text << ' ' << part;
      ASSERT_EQ(start_of(Finder(text, part, true).last()), text.rfind(part)) << text << ' ' << part;
    }
  }
}

TEST(TextSearch, MatchesWhatTheShellDoes) {
  for (const std::string& pattern : every_text("ab?*", 5)) {
    for (const std::string& text : every_text("ab", 5)) {
      ASSERT_EQ(string_matches(text, pattern, false),
                fnmatch(pattern.c_str(), text.c_str(), 0) == 0)
          << text << ' ' << pattern;
    }
  }
}

}  // namespace
}  // namespace magnetar::nodes
