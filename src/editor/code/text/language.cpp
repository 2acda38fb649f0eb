#include "editor/code/text/language.hpp"

#include <QSet>
#include <algorithm>
#include <filesystem>

namespace magnetar::editor {
namespace {

using Kind = Token::Kind;
using Words = QSet<QStringView>;

// The text must outlive them.
Words words_in(QStringView text) {
  const QList<QStringView> all = text.split(' ');
  return {all.begin(), all.end()};
}

const Words& keywords_of(Language language) {
  static const Words cpp = words_in(
      u"alignas alignof and asm auto break case catch class co_await co_return co_yield concept "
      u"const const_cast consteval constexpr constinit continue decltype default delete do "
      u"dynamic_cast else enum explicit export extern false final for friend goto if inline "
      u"mutable namespace new noexcept not nullptr operator or override private protected public "
      u"reinterpret_cast requires return sizeof static static_assert static_cast struct switch "
      u"template this thread_local throw true try typedef typeid typename union using virtual "
      u"volatile while");
  static const Words script = words_in(
      u"False None True and as break case class continue def do done elif else esac except export "
      u"false fi finally for from if import in is lambda not or pass raise return then true try "
      u"while with yield");
  static const Words data = words_in(u"false null true");
  return language == Language::cpp ? cpp : language == Language::script ? script : data;
}

bool is_cpp_type(QStringView word) {
  static const Words built_in =
      words_in(u"bool char double float int long short signed unsigned void");
  return built_in.contains(word) || word.endsWith(u"_t");
}

class Scanner {
 public:
  Scanner(Language language, QStringView line, Carry& carry)
      : language_(language), line_(line), carry_(carry), comment_(comment_mark(language)) {}

  std::vector<Token> scan() && {
    if (!carry_.closer.isEmpty()) take_long(0, carry_.closer, carry_.kind);
    while (at_ < line_.size()) language_ == Language::markdown ? take_prose() : take_code();
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] QStringView rest() const { return line_.mid(at_); }
  [[nodiscard]] bool is_first() const { return line_.left(at_).trimmed().isEmpty(); }
  [[nodiscard]] bool is_c_like() const {
    return language_ == Language::cpp || language_ == Language::json;
  }
  // The first that is no space, from there on.
  [[nodiscard]] QChar next_after(qsizetype end) const {
    while (end < line_.size() && line_[end].isSpace()) ++end;
    return end < line_.size() ? line_[end] : QChar();
  }
  [[nodiscard]] qsizetype word_end(qsizetype end, QStringView also = {}) const {
    while (end < line_.size() && (is_in_word(line_[end]) || also.contains(line_[end]))) ++end;
    return end;
  }

  void take(qsizetype end, Kind kind) {
    tokens_.push_back({static_cast<int>(at_), static_cast<int>(end - at_), kind});
    at_ = end;
  }

  void take_long(qsizetype opener_size, const QString& closer, Kind kind) {
    const qsizetype found = line_.indexOf(closer, at_ + opener_size);
    take(found < 0 ? line_.size() : found + closer.size(), kind);
    carry_ = {found < 0 ? closer : QString(), kind};
  }

  void take_prose() {
    if (rest().startsWith(u"```")) return take_long(3, "```", Kind::text);
    if (rest().startsWith(u"<!--")) return take_long(4, "-->", Kind::comment);
    if (at_ == 0 && line_[0] == '#') return take(line_.size(), Kind::key);
    const QChar first = line_[at_];
    const qsizetype end =
        first == '`' || first == '[' ? line_.indexOf(QChar(first == '[' ? ']' : '`'), at_ + 1) : -1;
    end < 0 ? void(++at_) : take(end + 1, first == '[' ? Kind::function : Kind::text);
  }

  void take_code() {
    const QChar first = line_[at_];
    if (first.isSpace()) return void(++at_);
    if (first.isDigit()) return take(word_end(at_, u".'"), Kind::number);
    if (is_in_word(first)) return take_word();
    if (is_c_like() && rest().startsWith(u"/*")) return take_long(2, "*/", Kind::comment);
    if (language_ == Language::cmake && rest().startsWith(u"#[["))
      return take_long(3, "]]", Kind::comment);
    if (rest().startsWith(comment_)) return take(line_.size(), Kind::comment);
    if (first == '"' || (first == '\'' && language_ != Language::cmake)) return take_quoted(first);
    if (language_ == Language::cpp && first == '#' && is_first()) return take_directive();
    if (language_ == Language::toml && first == '[' && is_first() && !line_.contains(','))
      return take(std::max(line_.lastIndexOf(']'), at_) + 1, Kind::keyword);
    if (!is_c_like() && rest().startsWith(u"${"))
      return take(std::max(line_.indexOf('}', at_), at_ + 1) + 1, Kind::type);
    QStringView(u"()[]{}").contains(first) ? take(at_ + 1, Kind::bracket) : void(++at_);
  }

  void take_quoted(QChar quote) {
    if (const QString triple(3, quote); !is_c_like() && rest().startsWith(triple))
      return take_long(3, triple, Kind::text);
    const bool has_escapes = quote == '"' || language_ != Language::toml;
    qsizetype end = at_ + 1;
    while (end < line_.size() && line_[end] != quote)
      end += has_escapes && line_[end] == '\\' ? 2 : 1;
    end = std::min(end + 1, line_.size());
    take(end, language_ == Language::json && next_after(end) == ':' ? Kind::key : Kind::text);
  }

  void take_directive() {
    take(word_end(at_ + 1), Kind::directive);
    if (next_after(at_) != '<') return;
    at_ = line_.indexOf('<', at_);
    take(std::max(line_.indexOf('>', at_), at_) + 1, Kind::text);
  }

  void take_word() {
    const qsizetype end = word_end(at_, language_ == Language::toml ? u".-" : u"");
    const QStringView word = line_.mid(at_, end - at_);
    if (language_ == Language::cpp && word.endsWith('R') && line_.mid(end).startsWith('"')) {
      if (const qsizetype open = line_.indexOf('(', end); open >= 0)
        return take_long(open + 1 - at_, ')' + line_.mid(end + 1, open - end - 1).toString() + '"',
                         Kind::text);
    }
    if (language_ == Language::toml && next_after(end) == '=') return take(end, Kind::key);
    if (keywords_of(language_).contains(word)) return take(end, Kind::keyword);
    const bool is_capital = word[0].isUpper();
    if (is_capital && word.size() > 2 &&
        std::ranges::none_of(word, [](QChar c) { return c.isLower(); }))
      return take(end, Kind::directive);
    if (language_ == Language::cpp && (is_capital || is_cpp_type(word)))
      return take(end, Kind::type);
    next_after(end) == '(' ? take(end, Kind::function) : void(at_ = end);
  }

  Language language_;
  QStringView line_;
  Carry& carry_;
  QString comment_;
  qsizetype at_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

Language language_of(const std::string& file) {
  using enum Language;
  const std::filesystem::path path = file;
  if (path.filename() == "CMakeLists.txt") return cmake;
  // The standard library's headers have no suffix.
  if (!path.has_extension()) return file.contains("/c++/") ? cpp : plain;
  const std::string suffix = path.extension().native() + ' ';
  for (const auto& [language, suffixes] :
       {std::pair(cpp, ".cpp .cc .cxx .c .hpp .h .hh .hxx .inc .inl .ipp .tcc "),
        {json, ".json .gltf "},
        {cmake, ".cmake "},
        {toml, ".toml .ini "},
        {markdown, ".md "},
        {script, ".py .sh .yml .yaml "}}) {
    if (std::string_view(suffixes).contains(suffix)) return language;
  }
  return plain;
}

QString comment_mark(Language language) {
  using enum Language;
  if (language == plain || language == markdown) return {};
  return language == cpp || language == json ? QStringLiteral("//") : QStringLiteral("#");
}

std::vector<Token> scan_line(Language language, QStringView line, Carry& carry) {
  if (language == Language::plain) return {};
  return Scanner(language, line, carry).scan();
}

}  // namespace magnetar::editor
