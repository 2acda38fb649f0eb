#include "editor/code/text/find_bar.hpp"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "editor/basics/text.hpp"
#include "editor/code/text/line_edits.hpp"
#include "editor/look/icons.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {
namespace {

QLineEdit* make_field(const char* name) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setPlaceholderText(name);
  field->setMaximumWidth(320);
  return field;
}

}  // namespace

FindBar::FindBar(CodeView& view)
    : QFrame(&view),
      view_(view),
      sought_(make_field("Find")),
      replacement_(make_field("Replace with")),
      replacing_(new QWidget),
      minds_case_(add_switch("Aa", "Match case")),
      wants_words_(add_switch("Word", "Whole words")),
      is_pattern_(add_switch(".*", "Regular expression")),
      count_(plain_label()) {
  setObjectName("panel");
  setCursor(Qt::ArrowCursor);
  count_->setObjectName("matches");
  count_->setProperty("role", "faint");
  auto* tools = new QHBoxLayout;
  tools->setSpacing(2);
  for (QToolButton* button :
       {minds_case_, wants_words_, is_pattern_,
        make_button(icon(Icon::up), "Previous match", [this] { go_to_next(true); }),
        make_button(icon(Icon::down), "Next match", [this] { go_to_next(false); })})
    tools->addWidget(button);
  tools->addSpacing(6);
  tools->addWidget(count_, 1);
  tools->addWidget(make_button(icon(Icon::close), "Stop finding", [this] {
    view_.setFocus();
    hide();
  }));
  auto* buttons = new QHBoxLayout(replacing_);
  buttons->setContentsMargins({});
  for (const bool is_all : {false, true}) {
    auto* button = new QPushButton(is_all ? "Replace All" : "Replace");
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, [this, is_all] { replace(is_all); });
    buttons->addWidget(button);
  }
  buttons->addStretch();
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(8, 6, 8, 6);
  grid->setVerticalSpacing(4);
  grid->addWidget(sought_, 0, 0);
  grid->addLayout(tools, 0, 1);
  grid->addWidget(replacement_, 1, 0);
  grid->addWidget(replacing_, 1, 1);
  for (const int column : {0, 1}) grid->setColumnStretch(column, 1);
  hide();

  after_edit_.setSingleShot(true);
  connect(&after_edit_, &QTimer::timeout, this, &FindBar::search);
  connect(view.document(), &QTextDocument::contentsChanged, this, [this] {
    if (!isHidden()) after_edit_.start(50);
  });
  connect(&view, &QPlainTextEdit::selectionChanged, this, &FindBar::show_count);
  connect(sought_, &QLineEdit::textEdited, this,
          [this] { select_from(view_.textCursor().selectionStart(), false); });
}

QToolButton* FindBar::add_switch(const QString& caption, const QString& tooltip) {
  QToolButton* button = make_button({}, tooltip, [this] { search(); });
  button->setText(caption);
  button->setCheckable(true);
  return button;
}

void FindBar::begin(bool replaces) {
  const QString chosen = view_.textCursor().selectedText();
  if (view_.hasFocus() && !chosen.isEmpty() && !chosen.contains(QChar::ParagraphSeparator))
    sought_->setText(is_pattern_->isChecked() ? QRegularExpression::escape(chosen) : chosen);
  replacement_->setVisible(replaces && !view_.isReadOnly());
  replacing_->setHidden(replacement_->isHidden());
  show();
  sought_->selectAll();
  sought_->setFocus();
  search();
}

QRegularExpression FindBar::pattern() const {
  using enum QRegularExpression::PatternOption;
  const QString text =
      is_pattern_->isChecked() ? sought_->text() : QRegularExpression::escape(sought_->text());
  return QRegularExpression(
      wants_words_->isChecked() ? "(?<!\\w)(?:" + text + ")(?!\\w)" : text,
      MultilineOption | UseUnicodePropertiesOption |
          (minds_case_->isChecked() ? NoPatternOption : CaseInsensitiveOption));
}

void FindBar::search() {
  after_edit_.stop();
  matches_.clear();
  if (const QRegularExpression sought = pattern();
      !isHidden() && !sought_->text().isEmpty() && sought.isValid()) {
    for (const QRegularExpressionMatch& match : sought.globalMatch(view_.characters())) {
      if (match.capturedLength() == 0) continue;
      matches_.push_back(
          {static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())});
    }
  }
  show_count();
  changed();
}

void FindBar::show_count() {
  if (isHidden()) return;
  const QTextCursor cursor = view_.textCursor();
  const auto at = std::ranges::lower_bound(matches_, cursor.selectionStart(), {}, &Match::start);
  const bool is_on_one = at != matches_.end() && at->start == cursor.selectionStart() &&
                         at->end == cursor.selectionEnd();
  const QString total = QString::number(matches_.size());
  count_->setText(sought_->text().isEmpty() ? ""
                  : !pattern().isValid()    ? as_sentence({pattern().errorString().toStdString()})
                  : matches_.empty()        ? "No matches"
                  : is_on_one ? QString::number(at - matches_.begin() + 1) + " of " + total
                              : total + " found");
}

void FindBar::select_from(int position, bool is_backwards) {
  search();
  if (matches_.empty()) return;
  const auto next = std::ranges::lower_bound(matches_, position, {}, &Match::start);
  const auto count = std::ssize(matches_);
  const Match match = matches_[(next - matches_.begin() + (is_backwards ? count - 1 : 0)) % count];
  view_.reveal(cursor_between(view_.document(), match.start, match.end));
}

void FindBar::go_to_next(bool is_backwards) {
  if (sought_->text().isEmpty()) return begin(false);
  show();
  const QTextCursor cursor = view_.textCursor();
  select_from(is_backwards ? cursor.selectionStart() : cursor.selectionEnd(), is_backwards);
}

// With a pattern, "\1" is its first group.
QString FindBar::replacement_for(const QRegularExpressionMatch& match) const {
  const QString typed = replacement_->text();
  if (!is_pattern_->isChecked()) return replacement_->text();
  QString text;
  for (qsizetype i = 0; i < typed.size(); ++i) {
    const bool is_escaped = typed[i] == '\\' && i + 1 < typed.size();
    const QChar c = typed[is_escaped ? ++i : i];
    if (is_escaped && c.isDigit()) {
      text += match.captured(c.digitValue());
    } else {
      text += !is_escaped ? c : c == 'n' ? QChar('\n') : c == 't' ? QChar('\t') : c;
    }
  }
  return text;
}

void FindBar::replace(bool is_all) {
  if (sought_->text().isEmpty() || !pattern().isValid()) return;
  const QTextCursor chosen = view_.textCursor();
  std::vector<std::pair<Match, QString>> changes;
  for (const QRegularExpressionMatch& found : pattern().globalMatch(view_.characters())) {
    const Match match{static_cast<int>(found.capturedStart()),
                      static_cast<int>(found.capturedEnd())};
    const bool is_chosen =
        match.start == chosen.selectionStart() && match.end == chosen.selectionEnd();
    if (match.start != match.end && (is_all || is_chosen))
      changes.emplace_back(match, replacement_for(found));
  }
  view_.edit(is_all ? "Replace All" : "Replace", [&](QTextCursor& /*cursor*/) {
    for (const auto& [match, text] : changes | std::views::reverse)
      cursor_between(view_.document(), match.start, match.end).insertText(text);
  });
  if (!is_all) return go_to_next(false);
  search();
  count_->setText(QString::number(changes.size()) + " replaced");
}

// No key goes on to the view, which would type it.
void FindBar::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Find)) return begin(!replacement_->isHidden());
  switch (event->key()) {
    case Qt::Key_Escape: view_.setFocus(); return hide();
    case Qt::Key_Tab:
    case Qt::Key_Backtab:
      return (sought_->hasFocus() && replacement_->isVisible() ? replacement_ : sought_)
          ->setFocus(Qt::TabFocusReason);
    case Qt::Key_Return:
    case Qt::Key_Enter:
      if (replacement_->hasFocus())
        return replace(event->modifiers().testFlag(Qt::ControlModifier));
      return go_to_next(event->modifiers().testFlag(Qt::ShiftModifier));
    default: return;
  }
}

void FindBar::hideEvent(QHideEvent* /*event*/) {
  if (isHidden()) search();
}

}  // namespace magnetar::editor
