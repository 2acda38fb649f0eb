#include "editor/code/assist/completer.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QScreen>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "editor/code/assist/places.hpp"
#include "editor/code/clangd/clangd.hpp"
#include "editor/code/text/highlighter.hpp"
#include "editor/code/text/line_edits.hpp"
#include "editor/look/icons.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {
namespace {

constexpr int row_height = 22;
constexpr int most_rows = 10;
constexpr int list_width = 520;
constexpr int text_indent = 26;
constexpr qsizetype most_offers = 200;

bool has_in_order(const QString& name, const QString& letters) {
  qsizetype at = -1;
  return std::ranges::all_of(letters, [&](QChar letter) {
    at = name.indexOf(letter, at + 1, Qt::CaseInsensitive);
    return at >= 0;
  });
}

// By the protocol's numbers for kinds of completion.
Token::Kind token_for(int kind) {
  using enum Token::Kind;
  const auto is_among = [&](std::initializer_list<int> kinds) {
    return std::ranges::contains(kinds, kind);
  };
  if (is_among({2, 3, 4})) return function;
  if (is_among({7, 8, 13, 18, 22, 25})) return type;
  if (is_among({5, 6, 10, 20})) return number;
  return is_among({14, 15}) ? keyword : comment;
}

}  // namespace

class Completer::Row final : public QStyledItemDelegate {
 public:
  explicit Row(Completer& list) : QStyledItemDelegate(&list), list_(list) {}

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                               const QModelIndex& /*index*/) const override {
    return {text_indent, row_height};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Offer& offer = list_.offer_at(index.row());
    if (index.row() == list_.currentRow()) painter->fillRect(option.rect, theme().selection);
    dot_icon(color_of(token_for(offer.kind)))
        .paint(painter, {option.rect.left() + 5, option.rect.center().y() - 7, 16, 16});
    QRect room = option.rect.adjusted(text_indent, 0, -8, 0);
    painter->setFont(code_font(14));
    const QFontMetrics metrics = painter->fontMetrics();
    const QString detail = metrics.elidedText(offer.detail, Qt::ElideRight, room.width() / 3);
    painter->setPen(theme().faint);
    painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter, detail);
    room.setRight(room.right() - metrics.horizontalAdvance(detail) - 12);
    painter->setPen(theme().text);
    painter->drawText(room, Qt::AlignVCenter,
                      metrics.elidedText(offer.label, Qt::ElideRight, room.width()));
  }

 private:
  Completer& list_;
};

Completer::Completer(CodeView& view, Clangd& clangd, QString path)
    : QListWidget(&view), view_(view), clangd_(clangd), path_(std::move(path)) {
  setWindowFlags(Qt::ToolTip);
  setObjectName("popup");
  setFocusPolicy(Qt::NoFocus);
  setUniformItemSizes(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setItemDelegate(new Row(*this));
  after_key_.setSingleShot(true);
  after_key_.setInterval(40);
  connect(&after_key_, &QTimer::timeout, this, [this] { ask(true); });
  connect(this, &QListWidget::itemClicked, this, &Completer::accept);
  connect(view.verticalScrollBar(), &QScrollBar::valueChanged, this, &Completer::dismiss);
}

void Completer::dismiss() {
  ++asked_;
  after_key_.stop();
  hide();
}

void Completer::ask(bool is_unasked) {
  const QTextCursor cursor = view_.textCursor();
  QJsonObject params = about(cursor);
  // Told of the character, clangd answers nothing to a "greater than" or a lone colon.
  if (const QChar last = view_.document()->characterAt(cursor.position() - 1);
      is_unasked && !is_in_word(last))
    params["context"] = QJsonObject{{"triggerKind", 2}, {"triggerCharacter", QString(last)}};
  clangd_.ask("completion", path_, params,
              [self = QPointer(this), number = ++asked_](const QJsonValue& answer) {
                if (self && self->asked_ == number && self->view_.hasFocus()) self->take(answer);
              });
}

void Completer::take(const QJsonValue& answer) {
  const QJsonArray items = (answer.isArray() ? answer : answer["items"]).toArray();
  clear();
  offers_.clear();
  for (const QJsonValue item : items | std::views::take(most_offers)) {
    const QJsonValue edit = item["textEdit"];
    if (!edit.isObject()) continue;
    start_ = offset_of(*view_.document(), edit["range"]["start"]);
    const QString text = edit["newText"].toString();
    offers_.push_back({item["label"].toString().trimmed().left(300),
                       item["detail"].toString().left(100), item["filterText"].toString(text), text,
                       item["sortText"].toString(), item["kind"].toInt()});
  }
  // That order leaves out how well each matches, which is ours to judge.
  std::ranges::stable_sort(offers_, {}, &Offer::order);
  narrow();
}

std::optional<QString> Completer::typed() const {
  const QTextCursor cursor = view_.textCursor();
  if (cursor.hasSelection() || cursor.position() < start_ || start_ < cursor.block().position())
    return std::nullopt;
  return cursor_between(view_.document(), start_, cursor.position()).selectedText();
}

void Completer::narrow() {
  const std::optional<QString> letters = typed();
  if (!letters) return dismiss();
  const auto rank_of = [&](const QString& name) {
    return name == *letters                                 ? 0
           : name.startsWith(*letters)                      ? 1
           : name.startsWith(*letters, Qt::CaseInsensitive) ? 2
                                                            : 3;
  };
  clear();
  for (int rank = 0; rank <= 3; ++rank) {
    for (int i = 0; i < std::ssize(offers_); ++i) {
      if (rank_of(offers_[i].name) == rank && has_in_order(offers_[i].name, *letters))
        (new QListWidgetItem(offers_[i].label, this))->setData(Qt::UserRole, i);
    }
  }
  if (count() == 0) return hide();
  setCurrentRow(0);
  resize(list_width, std::min(count(), most_rows) * row_height + 2);
  const QRect at = view_.cursorRect(cursor_between(view_.document(), start_, start_));
  QPoint corner = view_.viewport()->mapToGlobal(at.bottomLeft()) + QPoint(-text_indent - 1, 3);
  if (corner.y() + height() > view_.screen()->availableGeometry().bottom())
    corner.ry() -= height() + at.height() + 6;
  move_onto_screen(*this, corner);
  show();
}

const Completer::Offer& Completer::offer_at(int row) const {
  return offers_[item(row)->data(Qt::UserRole).toInt()];
}

void Completer::accept() {
  const bool fits = typed().has_value() && currentRow() >= 0;
  dismiss();
  if (!fits) return;
  const QString text = offer_at(currentRow()).text;
  view_.edit("Complete", [&](QTextCursor& cursor) {
    // A header's name comes with the mark that closes it.
    const bool is_closed = (text.endsWith('>') || text.endsWith('"')) &&
                           view_.document()->characterAt(cursor.position()) == text.back();
    cursor = cursor_between(view_.document(), start_, cursor.position() + (is_closed ? 1 : 0));
    cursor.insertText(text);
  });
}

bool Completer::take_key(const QKeyEvent& key) {
  if (!isVisible() || (key.modifiers() & ~Qt::KeypadModifier) != 0) return false;
  const int row = currentRow();
  // A late answer would take the choice away again.
  const auto choose = [this](int chosen) {
    ++asked_;
    after_key_.stop();
    setCurrentRow(chosen);
    return true;
  };
  switch (key.key()) {
    case Qt::Key_Down: return choose((row + 1) % count());
    case Qt::Key_Up: return choose((row + count() - 1) % count());
    case Qt::Key_PageDown: return choose(std::min(row + most_rows, count() - 1));
    case Qt::Key_PageUp: return choose(std::max(row - most_rows, 0));
    case Qt::Key_Escape: dismiss(); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
      // With the word all there, a new line is what is meant.
      if (row >= 0 && typed() == offer_at(row).text) return false;
      [[fallthrough]];
    case Qt::Key_Tab: accept(); return true;
    default: return false;
  }
}

void Completer::follow_key(const QKeyEvent& key) {
  if (key.key() >= Qt::Key_Shift && key.key() <= Qt::Key_ScrollLock) return;
  const QTextCursor cursor = view_.textCursor();
  const QChar last = view_.document()->characterAt(cursor.position() - 1);
  const bool is_typed = key.text() == QString(last);
  if (is_in_word(last) && isVisible() && (is_typed || key.key() == Qt::Key_Backspace)) {
    narrow();
    return after_key_.start();
  }
  dismiss();
  if (!is_typed || view_.isReadOnly()) return;
  const std::optional<Token::Kind> kind = kind_at(*view_.document(), cursor.position() - 1);
  const bool is_include = cursor.block().text().trimmed().startsWith("#include");
  const bool is_code =
      kind != Token::Kind::comment && kind != Token::Kind::text && kind != Token::Kind::number;
  const QStringView leads = is_include ? u"<\"/" : u".>:";
  const QChar before = view_.document()->characterAt(cursor.position() - 2);
  const bool is_begun = is_in_word(last) && (is_in_word(before) || leads.contains(before));
  if ((is_code || is_include) && (is_begun || leads.contains(last))) after_key_.start();
}

}  // namespace magnetar::editor
