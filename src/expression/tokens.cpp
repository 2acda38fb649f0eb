#include "expression/tokens.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <span>
#include <utility>

#include "core/utf8.hpp"

namespace magnetar::expression {
namespace {

struct Spelling {
  std::string_view text;
  std::string_view hint;  // empty for a symbol of ours; else what to write in its place
};

// Longer spellings come before those that they start with.
constexpr auto spellings = std::to_array<Spelling>({
    {"===", "write == to compare"},
    {"!==", "write != to compare"},
    {"=="},
    {"!="},
    {"<="},
    {">="},
    {"=<", "write <="},
    {"=>", "write >="},
    {"<>", "write !="},
    {"&&", "write 'and'"},
    {"||", "write 'or'"},
    {"**", "there is no power operator; multiply, as in x * x"},
    {"//", "write /, which truncates when both sides are ints"},
    {"^", "there is no power or exclusive-or operator; write x * x, or a != b"},
    {"=", "write == to compare; a formula cannot assign, and arguments go by position"},
    {"!", "write 'not'"},
    {"&", "write 'and'"},
    {"|", "write 'or'"},
    {"?", "write select(condition, if_true, if_false)"},
    {"×", "write *"},
    {"÷", "write /"},
    {"−", "write a plain -"},
    {"–", "write a plain -"},
    {"≤", "write <="},
    {"≥", "write >="},
    {"≠", "write !="},
    {"‘", "use straight quotes, as in 'text'"},
    {"“", "use straight quotes, as in 'text'"},
});
// Among statements, these come first.
constexpr auto statement_spellings = std::to_array<Spelling>({
    {"===", "write == to compare"},
    {"=="},
    {"=<", "write <="},
    {"=>", "write >="},
    {"**"},
    {"//"},
    {"+="},
    {"-="},
    {"*="},
    {"/="},
    {"="},
    {";"},
    {"^", "write ** for a power, or xor(a, b)"},
    {"?", "write where(condition, if_true, if_false)"},
    {"'", "it has no strings; a name with spaces goes in backticks, as in `top speed`"},
    {"\"", "it has no strings; a name with spaces goes in backticks, as in `top speed`"},
});
constexpr std::string_view single_symbols = "+-*/%<>()[].,";

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

bool is_space(char32_t c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == U'\u00A0' || c == U'\u3000';
}

// Beyond ASCII, all but the blocks of punctuation and symbols count, so that names in any script
// work without Unicode's tables.
bool is_letter(char32_t c) {
  if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  if (c < 0xC0) return c == U'µ' || c == U'ª' || c == U'º';
  const bool is_letterlike = c >= 0x2100 && c <= 0x214F;
  const bool is_symbol = c == U'×' || c == U'÷' || (c >= 0x2000 && c <= 0x2BFF && !is_letterlike) ||
                         (c >= 0x3000 && c <= 0x3004) || (c >= 0xFF01 && c <= 0xFF0F) ||
                         c == 0xFEFF;
  return !is_symbol;
}

bool is_word_part(char32_t c) { return is_letter(c) || is_digit(c); }

bool is_logic(std::string_view word) { return word == "and" || word == "or" || word == "not"; }

using Result = std::expected<Token, SyntaxError>;

std::unexpected<SyntaxError> error(std::uint32_t column, std::string message, std::string hint) {
  return std::unexpected(SyntaxError{column, std::move(message), std::move(hint)});
}

class Lexer {
 public:
  Lexer(std::string_view text, Dialect dialect) : rest_(text), dialect_(dialect) {}

  Result next() {
    Result token = read();
    if (!token) return token;
    const bool is_symbol = token->kind == TokenKind::symbol;
    const bool closes = is_symbol && (token->text == ")" || token->text == "]");
    if (is_symbol && (token->text == "(" || token->text == "[")) ++open_brackets_;
    if (closes) --open_brackets_;
    follows_value_ = is_symbol ? closes : token->kind != TokenKind::word || !is_logic(token->text);
    return token;
  }

 private:
  // A statement goes on past a line's end within brackets, and after an operator.
  bool skip_to_token_or_line_end() {
    while (true) {
      take_while([](char32_t c) { return is_space(c) && c != '\n'; });
      if (peek() == '#') take_while([](char32_t c) { return c != '\n'; });
      if (peek() != '\n') return false;
      if (follows_value_ && open_brackets_ <= 0) return true;
      take_character();
    }
  }

  Result read() {
    const bool is_formula = dialect_ == Dialect::formula;
    if (!is_formula && skip_to_token_or_line_end()) return Token{TokenKind::symbol, ";", column_};
    take_while(is_space);
    const std::uint32_t column = column_;
    if (rest_.empty()) return Token{TokenKind::end, "", column};
    if (is_digit(peek()) || (peek() == '.' && is_digit(byte_at(1)))) return read_number();
    if (is_formula ? peek() == '\'' || peek() == '"' : peek() == '`') return read_string();
    if (!is_letter(peek())) return read_symbol();
    return Token{TokenKind::word, std::string(take_while(is_word_part)), column};
  }

  [[nodiscard]] char32_t peek() const {
    return rest_.empty() ? 0 : utf8::first_character(rest_).code;
  }

  [[nodiscard]] char32_t byte_at(std::size_t offset) const {
    return offset < rest_.size() ? static_cast<unsigned char>(rest_[offset]) : 0;
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    column_ += static_cast<std::uint32_t>(utf8::count_characters(taken));
    return taken;
  }

  std::string_view take_character() { return take(utf8::first_character(rest_).size); }

  std::string_view take_while(bool (*belongs)(char32_t)) {
    const std::string_view start = rest_;
    while (!rest_.empty() && belongs(peek())) take_character();
    return start.substr(0, start.size() - rest_.size());
  }

  Result read_number() {
    const std::string_view start = rest_;
    Token token{TokenKind::integer, "", column_};
    const std::string_view whole = take_while(is_digit);
    const std::size_t first_digit = whole.find_first_not_of('0');
    token.text = first_digit == whole.npos ? "0" : whole.substr(first_digit);
    if (peek() == '.') {
      token.kind = TokenKind::real;
      token.text += take_character();
      token.text += is_digit(peek()) ? take_while(is_digit) : "0";
    }
    const std::size_t mark_size = byte_at(1) == '+' || byte_at(1) == '-' ? 2 : 1;
    if ((peek() == 'e' || peek() == 'E') && is_digit(byte_at(mark_size))) {
      token.kind = TokenKind::real;
      token.text += take(mark_size);
      token.text += take_while(is_digit);
    }
    if (take_while([](char32_t c) { return is_word_part(c) || c == '.'; }).empty()) return token;
    return error(token.column,
                 fmt::format("'{}' is not a number", start.substr(0, start.size() - rest_.size())),
                 "write numbers like 12, 0.5 or 1e3, and products like 2 * x");
  }

  Result read_string() {
    const bool is_name = peek() == '`';
    Token token{is_name ? TokenKind::quoted : TokenKind::string, "", column_};
    const std::string_view quote = take_character();
    while (!rest_.starts_with(quote)) {
      if (rest_.empty() || rest_ == "\\") {
        return error(
            token.column,
            is_name ? "this name has no closing backtick" : "this text has no closing quote",
            fmt::format("end it with {}", quote));
      }
      if (peek() != '\\') {
        token.text += take_character();
      } else if (const auto escaped = read_escape()) {
        utf8::append(token.text, *escaped);
      } else {
        return std::unexpected(escaped.error());
      }
    }
    take_character();
    return token;
  }

  std::expected<char32_t, SyntaxError> read_escape() {
    const std::uint32_t column = column_;
    take_character();
    const char32_t letter = peek();
    take_character();
    if (letter == '`' && dialect_ == Dialect::statements) return letter;
    switch (letter) {
      case '\\':
      case '\'':
      case '"': return letter;
      case 'n': return '\n';
      case 'r': return '\r';
      case 't': return '\t';
      case 'u': return read_code(column);
      default:
        return error(
            column, "a backslash cannot be followed by " + utf8::describe(letter),
            R"(write \\ for a backslash; the other escapes are \' \" \n \r \t and \uXXXX)");
    }
  }

  std::expected<char32_t, SyntaxError> read_code(std::uint32_t column) {
    constexpr std::size_t digit_count = 4;
    const std::string_view digits = rest_.substr(0, digit_count);
    std::uint32_t code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    if (end - digits.data() != digit_count || utf8::is_surrogate(code)) {
      return error(column, R"(\u needs the four hexadecimal digits of a character)",
                   R"(write it like \u00e9, or write the character itself)");
    }
    take(digit_count);
    return code;
  }

  Result read_symbol() {
    const std::uint32_t column = column_;
    const std::string_view noun = noun_for(dialect_);
    const std::span<const Spelling> tables[] = {statement_spellings, spellings};
    for (const auto table : std::span(tables).last(dialect_ == Dialect::formula ? 1 : 2)) {
      for (const auto& [text, hint] : table) {
        if (!rest_.starts_with(text)) continue;
        if (hint.empty()) return Token{TokenKind::symbol, std::string(take(text.size())), column};
        return error(column, fmt::format("a {} has no '{}'", noun, text), std::string(hint));
      }
    }
    if (single_symbols.contains(rest_.front())) {
      return Token{TokenKind::symbol, std::string(take_character()), column};
    }
    return error(column, fmt::format("a {} has no {}", noun, utf8::describe(peek())),
                 fmt::format("the operators are + - * / {} == != < <= > >= and or not",
                             dialect_ == Dialect::formula ? "%" : "// % **"));
  }

  std::string_view rest_;
  Dialect dialect_;
  std::uint32_t column_ = 1;
  std::ptrdiff_t open_brackets_ = 0;
  bool follows_value_ = false;
};

}  // namespace

std::expected<std::vector<Token>, SyntaxError> tokenise(std::string_view text, Dialect dialect) {
  if (const auto offset = utf8::find_invalid(text)) {
    const std::size_t column = utf8::count_characters(text.substr(0, *offset)) + 1;
    return error(static_cast<std::uint32_t>(column), "this is not valid UTF-8",
                 "type the character again");
  }
  Lexer lexer(text, dialect);
  std::vector<Token> tokens;
  while (tokens.empty() || tokens.back().kind != TokenKind::end) {
    Result token = lexer.next();
    if (!token) return std::unexpected(std::move(token.error()));
    tokens.push_back(std::move(*token));
  }
  return tokens;
}

bool is_plain_name(std::string_view name) {
  const auto tokens = tokenise(name, Dialect::statements);
  return tokens && tokens->front().kind == TokenKind::word && tokens->front().text == name &&
         !is_logic(name) && name != "true" && name != "false";
}

}  // namespace magnetar::expression
