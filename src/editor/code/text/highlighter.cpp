#include "editor/code/text/highlighter.hpp"

#include <QTextDocument>

#include "editor/look/theme.hpp"

namespace magnetar::editor {
namespace {

// Qt takes time for each colour of a line that grows with their number.
constexpr std::size_t most_colors_in_line = 1000;

struct Scanned final : QTextBlockUserData {
  std::vector<Token> tokens;
  Carry carry;
};

const Scanned& scanned(const QTextBlock& block) {
  static const Scanned nothing;
  return block.userData() != nullptr ? *static_cast<const Scanned*>(block.userData()) : nothing;
}

}  // namespace

QColor color_of(Token::Kind kind) {
  const auto pick = [](QRgb dark, QRgb light) { return QColor(theme().is_dark ? dark : light); };
  switch (kind) {
    case Token::Kind::comment: return theme().faint;
    case Token::Kind::text: return theme().good;
    case Token::Kind::number: return theme().warning;
    case Token::Kind::keyword: return pick(0xc792f2, 0x8a36c4);
    case Token::Kind::type: return pick(0x56cfe0, 0x087c8f);
    case Token::Kind::function:
    case Token::Kind::key: return theme().accent;
    case Token::Kind::directive: return pick(0xf58f7c, 0xbf4526);
    case Token::Kind::bracket: break;
  }
  return theme().text;
}

Highlighter::Highlighter(QTextDocument* document, Language language)
    : QSyntaxHighlighter(document), language_(language) {
  theme_changed().listen(this, [this] { rehighlight(); });
}

void Highlighter::highlightBlock(const QString& line) {
  auto* now = new Scanned;
  now->carry = scanned(currentBlock().previous()).carry;
  now->tokens = scan_line(language_, line, now->carry);
  for (const Token& token : now->tokens | std::views::take(most_colors_in_line)) {
    if (token.kind != Token::Kind::bracket)
      setFormat(token.start, token.length, color_of(token.kind));
  }
  // Qt goes on to the next line for as long as this differs from what it was.
  setCurrentBlockState(static_cast<int>(qHash(now->carry.closer) & 0xFFFFFF));
  setCurrentBlockUserData(now);
}

std::optional<Token::Kind> kind_at(const QTextDocument& document, int position) {
  const QTextBlock block = document.findBlock(position);
  const int column = position - block.position();
  for (const Token& token : scanned(block).tokens) {
    if (token.start <= column && column < token.start + token.length) return token.kind;
  }
  return std::nullopt;
}

std::optional<int> partner_of(const QTextDocument& document, int position) {
  if (kind_at(document, position) != Token::Kind::bracket) return std::nullopt;
  const QStringView pairs = u"()[]{}";
  const qsizetype own = pairs.indexOf(document.characterAt(position));
  if (own < 0) return std::nullopt;
  const bool opens = own % 2 == 0;
  int depth = 0;
  for (QTextBlock block = document.findBlock(position); block.isValid();
       block = opens ? block.next() : block.previous()) {
    const std::vector<Token>& tokens = scanned(block).tokens;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[opens ? i : tokens.size() - 1 - i];
      if (token.kind != Token::Kind::bracket) continue;
      const int at = block.position() + token.start;
      if (opens ? at < position : at > position) continue;
      const QChar bracket = document.characterAt(at);
      if (bracket == pairs[own]) ++depth;
      if (bracket == pairs[own ^ 1] && --depth == 0) return at;
    }
  }
  return std::nullopt;
}

}  // namespace magnetar::editor
