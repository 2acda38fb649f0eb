#pragma once

// The text of OBJ and MTL files.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::import::obj {

struct Line {
  std::size_t number = 0;
  std::string keyword;  // in lower case
  std::string rest;
};

// Without comments and empty lines, and joined where one ends in a backslash. What is neither UTF-8
// nor UTF-16 is taken as Latin-1, which old exporters write. It may throw a `Refusal`.
std::vector<Line> read_lines(const std::string& bytes);

// Removes the first word from the text, with the spaces after it.
std::string_view take_word(std::string_view& text);
// Likewise, if that word is a finite number.
std::optional<float> take_number(std::string_view& text);
std::string_view without_quotes(std::string_view text);

}  // namespace magnetar::import::obj
