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
  quoted,   // a name in backticks; `text` is its content
  symbol,   // an operator, bracket, dot or comma. A line's end is ";" where it ends a statement
  end,
};

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;
  std::uint32_t column = 0;
};

enum class Dialect : std::uint8_t { formula, statements };

// What messages call a text in that dialect.
constexpr std::string_view noun_for(Dialect dialect) {
  return dialect == Dialect::formula ? "formula" : "batch expression";
}

// The text's tokens, the last of which is `end`.
std::expected<std::vector<Token>, SyntaxError> tokenise(std::string_view text,
                                                        Dialect dialect = Dialect::formula);

// Whether statements can spell the name without backticks.
bool is_plain_name(std::string_view name);

}  // namespace magnetar::expression
