#pragma once

#include <QString>
#include <cstdint>
#include <string>
#include <vector>

namespace magnetar::editor {

// `script` is whatever else has comments after a hash, such as Python, YAML and the shell's.
enum class Language : std::uint8_t { plain, cpp, json, cmake, toml, markdown, script };

Language language_of(const std::string& file);
// What starts a comment that runs to the end of its line. Empty if nothing does.
QString comment_mark(Language language);

inline bool is_in_word(QChar c) { return c.isLetterOrNumber() || c == '_'; }

struct Token {
  enum class Kind : std::uint8_t {
    comment,
    text,
    number,
    keyword,
    type,
    function,
    directive,
    key,
    bracket
  };

  int start = 0;
  int length = 0;
  Kind kind = Kind::comment;
};

// A comment or string that goes on past the end of a line.
struct Carry {
  QString closer;  // empty if there is none
  Token::Kind kind = Token::Kind::comment;
};

// `carry` comes from the line before, and is left for the next.
std::vector<Token> scan_line(Language language, QStringView line, Carry& carry);

}  // namespace magnetar::editor
