#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "expression/expression.hpp"

namespace magnetar::expression {

enum class TokenKind : std::uint8_t {
  integer,  // `text` is its JSON spelling, with no sign
  real,     // likewise
  string,   // `text` is its content
  word,     // a name, or a keyword such as `and`
  symbol,   // an operator, bracket, dot or comma
  end,
};

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;
  std::uint32_t column = 0;
};

// The formula's tokens, the last of which is `end`.
std::expected<std::vector<Token>, SyntaxError> tokenise(std::string_view text);

}  // namespace magnetar::expression
