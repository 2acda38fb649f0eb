#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::expression {

enum class Kind : std::uint8_t {
  integer,  // `text` is its spelling, as a JSON number; a minus before a literal is part of it
  real,     // likewise
  string,   // `text` is its content
  boolean,  // `text` is "true" or "false"
  name,     // `text` is the name
  member,   // `text` is the member of operands[0]
  call,     // `text` names the data node. Operators are calls: `a + b` is add, `a[i]` array_get
  // Only among statements. `text` is empty for `=`, and else names the node, as add for `+=`.
  assignment,
};

struct Term {
  Kind kind = Kind::name;
  std::string text;
  std::vector<std::uint32_t> operands;  // indices of earlier terms
  std::uint32_t column = 0;             // from 1, in characters
};

// A tree stored flat, each term after its operands, so the last term is the whole.
using Expression = std::vector<Term>;

struct SyntaxError {
  std::uint32_t column = 0;
  std::string message;
  std::string hint;
};

// How deep brackets, calls and prefix operators may nest. A flat chain may be of any length.
inline constexpr int nesting_limit = 200;

std::expected<Expression, SyntaxError> parse(std::string_view text);

// The dialect of batch expressions. It has no strings, but `**`, `//`, `names in backticks`,
// comments from #, and ints up to the highest u64. Columns count from the start of the whole text.
struct Statements {
  Expression terms;
  std::vector<std::uint32_t> ends;  // the last term of each
};
std::expected<Statements, SyntaxError> parse_statements(std::string_view text);

// "Hello, {name}" as the calls that join its parts. A doubled brace stands for itself.
std::expected<Expression, SyntaxError> parse_template(std::string_view text);

}  // namespace magnetar::expression
