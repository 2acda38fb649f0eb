#include "expression/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <utility>

#include "expression/length_limit.hpp"
#include "expression/tokens.hpp"

// Precedence climbing. Operators of one level are gathered in a loop, so only nesting takes stack,
// and `nesting_limit` bounds that. Errors unwind to `parse` as a thrown `SyntaxError`.
namespace magnetar::expression {
namespace {

// From the loosest to the tightest, as in Python.
enum class Level : std::uint8_t { either, both, inversion, comparison, sum, product, negation };

Level tighter_than(Level level) { return static_cast<Level>(std::to_underlying(level) + 1); }

struct Operator {
  std::string_view text;
  std::string_view node;
  Level level;
};

constexpr auto binary_operators = std::to_array<Operator>({
    {"or", "or", Level::either},
    {"and", "and", Level::both},
    {"==", "equals", Level::comparison},
    {"!=", "not_equals", Level::comparison},
    {"<", "less_than", Level::comparison},
    {"<=", "less_equal", Level::comparison},
    {">", "greater_than", Level::comparison},
    {">=", "greater_equal", Level::comparison},
    {"+", "add", Level::sum},
    {"-", "subtract", Level::sum},
    {"*", "multiply", Level::product},
    {"/", "divide", Level::product},
    {"%", "modulo", Level::product},
    {"//", "floor_divide", Level::product},
});

// Each with the node that it applies.
constexpr std::pair<std::string_view, std::string_view> assignments[] = {
    {"=", ""}, {"+=", "add"}, {"-=", "subtract"}, {"*=", "multiply"}, {"/=", "divide"}};

bool spells(const Token& token, std::string_view text) {
  return token.kind != TokenKind::string && token.kind != TokenKind::quoted && token.text == text;
}

bool is_number(const Token& token) {
  return token.kind == TokenKind::integer || token.kind == TokenKind::real;
}

const Operator* as_operator(const Token& token) {
  const auto* found = std::ranges::find_if(
      binary_operators, [&](const Operator& candidate) { return spells(token, candidate.text); });
  return found == binary_operators.end() ? nullptr : found;
}

template <typename Number>
bool fits(std::string_view text) {
  Number number{};
  return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
}

[[noreturn]] void fail(const Token& at, std::string message, std::string hint) {
  throw SyntaxError{at.column, std::move(message), std::move(hint)};
}

class Parser {
 public:
  Parser(std::span<const Token> tokens, Dialect dialect) : tokens_(tokens), dialect_(dialect) {}

  Expression formula() && {
    if (peek().kind == TokenKind::end) {
      fail(peek(), "the formula is empty", "write an expression, such as speed * 2");
    }
    read_operators(Level::either);
    require_end();
    return std::move(terms_);
  }

  Statements statements() && {
    std::vector<Index> ends;
    while (true) {
      while (spells(peek(), ";")) take();
      if (peek().kind == TokenKind::end) return {std::move(terms_), std::move(ends)};
      ends.push_back(read_statement());
      if (!spells(peek(), ";")) require_end();
    }
  }

 private:
  using Index = std::uint32_t;

  [[nodiscard]] bool is_formula() const { return dialect_ == Dialect::formula; }

  [[nodiscard]] std::string describe(const Token& token) const {
    if (token.kind == TokenKind::end) return fmt::format("the end of the {}", noun_for(dialect_));
    return fmt::format("{}'{}'", token.kind == TokenKind::string ? "the text " : "", token.text);
  }

  void require_end() const {
    if (spells(peek(), ")") || spells(peek(), "]")) {
      fail(peek(), fmt::format("this {} closes nothing", describe(peek())),
           "remove it, or add the bracket that opens it");
    }
    if (peek().kind != TokenKind::end) fail_after_value("an operator");
  }

  Index read_statement() {
    const Index left = read_operators(Level::either);
    for (const auto& [text, node] : assignments) {
      if (!spells(peek(), text)) continue;
      const Token& token = take();
      return add(Kind::assignment, node, token, {left, read_operators(Level::either)});
    }
    return left;
  }

  [[nodiscard]] const Token& peek() const { return tokens_.front(); }

  const Token& take() {
    const Token& token = peek();
    if (token.kind != TokenKind::end) tokens_ = tokens_.subspan(1);
    return token;
  }

  Index add(Kind kind, std::string_view text, const Token& at, std::vector<Index> operands = {}) {
    terms_.push_back({kind, std::string(text), std::move(operands), at.column});
    return static_cast<Index>(terms_.size() - 1);
  }

  // Reads what lies within the bracket or prefix operator `opening`.
  Index read_nested(const Token& opening, Level loosest) {
    if (++depth_ > nesting_limit) {
      fail(opening,
           fmt::format("the {} nests more than {} deep", noun_for(dialect_), nesting_limit),
           is_formula() ? "split it into several formula nodes"
                        : "give a part of it a name, as in part = a + b");
    }
    const Index nested = read_operators(loosest);
    --depth_;
    return nested;
  }

  Index read_operators(Level loosest) {
    Index left = read_prefixed(loosest);
    bool compared = false;
    for (const Operator* op = as_operator(peek()); op != nullptr && op->level >= loosest;
         op = as_operator(peek())) {
      const Token& token = take();
      if (op->level == Level::comparison && std::exchange(compared, true)) {
        fail(token, "comparisons do not chain", "join two with 'and', as in a < b and b < c");
      }
      const Index right = read_operators(tighter_than(op->level));
      left = add(Kind::call, op->node, token, {left, right});
    }
    return left;
  }

  Index read_prefixed(Level loosest) {
    if (spells(peek(), "not")) {
      const Token& token = take();
      if (loosest > Level::inversion) {
        fail(token, "'not' cannot follow an operator that binds tighter",
             "put it in brackets, as in a == (not b)");
      }
      return add(Kind::call, "not", token, {read_nested(token, Level::inversion)});
    }
    if (spells(peek(), "-")) {
      const Token& token = take();
      // The sign joins the literal, or the lowest int could not be written.
      if (is_number(peek()) && !spells(tokens_[1], "**")) {
        return read_postfixes(add_number(take(), "-", token));
      }
      return add(Kind::call, "negate", token, {read_nested(token, Level::negation)});
    }
    const Index value = read_postfixes(read_value());
    if (!spells(peek(), "**")) return value;
    const Token& token = take();
    return add(Kind::call, "pow", token, {value, read_nested(token, Level::negation)});
  }

  Index read_postfixes(Index value) {
    while (true) {
      if (spells(peek(), "[")) {
        const Token& opening = take();
        const Index index = read_nested(opening, Level::either);
        close(opening, "]");
        value = add(Kind::call, "array_get", opening, {value, index});
      } else if (spells(peek(), ".")) {
        take();
        const Token& member = take();
        if (member.kind != TokenKind::word && member.kind != TokenKind::quoted) {
          fail(member, "expected a name after '.', found " + describe(member),
               "name a member, as in position.x");
        }
        if (spells(peek(), "(")) {
          fail(member, fmt::format("'{}' cannot be called as a member", member.text),
               is_formula() ? "call a node by its name alone, as in array_length(xs)"
                            : "call a function by its name alone, as in length(v)");
        }
        value = add(Kind::member, member.text, member, {value});
      } else {
        return value;
      }
    }
  }

  Index read_value() {
    const Token& token = take();
    if (is_number(token)) return add_number(token, "", token);
    if (token.kind == TokenKind::string) return add(Kind::string, token.text, token);
    if (token.kind == TokenKind::quoted) return add(Kind::name, token.text, token);
    if (token.text == "true" || token.text == "false") return add(Kind::boolean, token.text, token);
    if (token.kind == TokenKind::word && as_operator(token) == nullptr) {
      return spells(peek(), "(") ? read_call(token) : add(Kind::name, token.text, token);
    }
    if (token.text != "(") {
      fail(token, "expected a value, found " + describe(token),
           !is_formula()       ? "put a number, a name or a call, such as vec3(1, 2, 3), here"
           : token.text == "[" ? "a formula cannot spell a list; give it one through an input pin"
                               : "put a number, a 'text', a name or a call here");
    }
    const Index inner = read_nested(token, Level::either);
    close(token, ")");
    return inner;
  }

  Index read_call(const Token& name) {
    const Token& opening = take();
    std::vector<Index> arguments;
    while (!spells(peek(), ")") && peek().kind != TokenKind::end) {
      arguments.push_back(read_nested(opening, Level::either));
      if (!spells(peek(), ",")) break;
      take();
    }
    close(opening, ")");
    return add(Kind::call, name.text, name, std::move(arguments));
  }

  Index add_number(const Token& digits, std::string_view sign, const Token& start) {
    const std::string text = std::string(sign) + digits.text;
    if (digits.kind == TokenKind::real) {
      if (!fits<double>(text)) {
        fail(start, text + " is out of range for a float",
             "the size of a float lies between 5e-324 and 1.79e308, or is 0");
      }
      return add(Kind::real, text, start);
    }
    if (!fits<std::int64_t>(text) && (is_formula() || !fits<std::uint64_t>(text))) {
      fail(start, text + " is out of range for an int",
           fmt::format("write {}.0 for a float", text));
    }
    return add(Kind::integer, text, start);
  }

  void close(const Token& opening, std::string_view closer) {
    if (peek().kind == TokenKind::end) {
      fail(opening, fmt::format("this '{}' is never closed", opening.text),
           fmt::format("add a '{}'", closer));
    }
    if (!spells(peek(), closer)) fail_after_value(fmt::format("an operator or '{}'", closer));
    take();
  }

  [[noreturn]] void fail_after_value(std::string_view expected) const {
    const char* hint = "put an operator between two values, as in 2 * x";
    if (spells(peek(), "if")) hint = "write select(condition, if_true, if_false)";
    if (spells(peek(), "if") && !is_formula()) hint = "write where(condition, if_true, if_false)";
    if (spells(peek(), "=")) hint = "write == to compare; a statement assigns once, at its start";
    if (spells(peek(), ",")) hint = "commas only part a call's arguments; a fraction is like 1.5";
    if (spells(peek(), ")") || spells(peek(), "]")) hint = "close brackets in the reverse order";
    fail(peek(), fmt::format("expected {}, found {}", expected, describe(peek())), hint);
  }

  std::span<const Token> tokens_;  // those not yet taken
  Dialect dialect_;
  Expression terms_;
  int depth_ = 0;
};

}  // namespace

std::expected<Expression, SyntaxError> parse(std::string_view text) {
  if (text.size() > longest_text) return too_long();
  const auto tokens = tokenise(text);
  if (!tokens) return std::unexpected(tokens.error());
  try {
    return Parser(*tokens, Dialect::formula).formula();
  } catch (const SyntaxError& error) {
    return std::unexpected(error);
  }
}

std::expected<Statements, SyntaxError> parse_statements(std::string_view text) {
  const auto tokens = tokenise(text, Dialect::statements);
  if (!tokens) return std::unexpected(tokens.error());
  try {
    return Parser(*tokens, Dialect::statements).statements();
  } catch (const SyntaxError& error) {
    return std::unexpected(error);
  }
}

}  // namespace magnetar::expression
