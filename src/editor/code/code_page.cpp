#include "editor/code/code_page.hpp"

#include <QLabel>
#include <QScopedValueRollback>
#include <QTimer>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/code/assist/assistant.hpp"
#include "editor/code/clangd/clangd.hpp"
#include "editor/code/text/find_bar.hpp"
#include "editor/code/text/line_edits.hpp"
#include "editor/look/icons.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/pages/source_pages.hpp"
#include "editor/pages/standing.hpp"
#include "editor/widgets/banner.hpp"

namespace magnetar::editor {
namespace {

constexpr int typing_pause = 1000;  // in ms; after it, typing is a new step of the history

bool is_authored(const std::string& file) {
  return !file.starts_with('/') && !file.starts_with(".magnetar/");
}

QLabel* make_note(const char* name) {
  QLabel* label = plain_label();
  label->setObjectName(name);
  label->setProperty("role", "faint");
  label->setFont(text_font(12));
  return label;
}

}  // namespace

CodePage::CodePage(Desk& desk, Clangd& clangd, std::string file)
    : desk_(desk),
      clangd_(clangd),
      file_(std::move(file)),
      banner_(new Banner),
      view_(new CodeView(language_of(file_))),
      status_(make_note("code status")),
      position_(make_note("code position")) {
  auto* strip = new QFrame;
  strip->setObjectName("strip");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* row = new QHBoxLayout(strip);
  row->setContentsMargins(10, 3, 10, 3);
  row->addWidget(status_, 1);
  row->addWidget(position_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  for (QWidget* part : std::initializer_list<QWidget*>{banner_, view_, strip})
    column->addWidget(part);
  setFocusProxy(view_);

  if (is_authored(file_)) {
    desk.workspace.open(file_);
    desk.workspace.document_changed.listen(this, [this](const std::string& changed) {
      if (changed == file_) follow_file();
    });
  } else {
    view_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  }
  desk.workspace.analysed.listen(this, [this] {
    if (desk_.workspace.is_building()) return;
    document() != nullptr ? mark_build_errors() : follow_file();
  });
  connect(view_->document(), &QTextDocument::contentsChanged, this, &CodePage::follow_view);
  connect(view_, &QPlainTextEdit::cursorPositionChanged, this, &CodePage::show_status);
  follow_file();
  mark_build_errors();
}

// The view outlives this, and has a last word.
CodePage::~CodePage() {
  view_->disconnect(this);
  view_->document()->disconnect(this);
}

QString CodePage::title() const { return qt(file_).section('/', -1); }
QString CodePage::path() const { return qt((desk_.workspace.target().root / file_).native()); }

QIcon CodePage::picture() const {
  return icon(view_->language() == Language::cpp ? Icon::code : Icon::file);
}

Assistant* CodePage::assistant() {
  if (assistant_ != nullptr || view_->language() != Language::cpp) return assistant_.get();
  assistant_ = std::make_unique<Assistant>(desk_, clangd_, *view_, path());
  assistant_->leads_to.listen(this, [this](const Location& place) { leads_to(place); });
  assistant_->standing_changed.listen(this, [this] { mark_build_errors(); });
  show_status();
  return assistant_.get();
}

// Tabs that are restored each come to the front for a moment.
void CodePage::showEvent(QShowEvent* /*event*/) {
  QTimer::singleShot(0, this, [this] {
    if (isVisible()) assistant();
  });
}

// It can be centred only once it has its size.
void CodePage::show_place(const Location& place) {
  if (place.position.line == 0) return;
  QTimer::singleShot(0, this, [this, at = place.position] {
    view_->go_to(at);
    if (isVisible()) view_->setFocus();
  });
}

std::optional<std::string> CodePage::history_label(bool is_redo) const {
  if (document() == nullptr) return std::nullopt;
  return is_redo ? document()->redo_label() : document()->undo_label();
}

void CodePage::travel(bool is_redo) {
  const QScopedValueRollback travelling(is_travelling_, true);
  desk_.workspace.change(file_, is_redo ? &Document::redo : &Document::undo);
}

bool CodePage::begin_finding() {
  view_->find_bar().begin(false);
  return true;
}

void CodePage::follow_file() {
  if (!std::exchange(is_syncing_, true)) {
    const int end =
        view_->show_text(document() != nullptr ? document()->text()
                                               : read_source(path().toStdString()).value_or(""));
    is_syncing_ = false;
    since_typing_.invalidate();
    if (is_travelling_) view_->reveal(cursor_between(view_->document(), end, end));
  }
  if (document() != nullptr && document()->is_readable() == view_->isReadOnly())
    view_->setReadOnly(!document()->is_readable());
  if (document() == nullptr || !tell_standing(*banner_, desk_.workspace, file_)) banner_->hide();
  show_status();
}

void CodePage::follow_view() {
  if (assistant_ != nullptr) assistant_->note_edit();
  if (is_syncing_ || document() == nullptr) return;
  const char* label = view_->edit_label();
  const bool goes_on =
      label == nullptr && since_typing_.isValid() && since_typing_.elapsed() < typing_pause;
  const QScopedValueRollback syncing(is_syncing_, true);
  desk_.workspace.change(file_, [&](Document& edited) {
    edited.set_text(label != nullptr ? label : "Typing", view_->exact_text(), goes_on);
  });
  since_typing_.start();
}

// They stand in for clangd's, and their places are right only for the text that was saved.
void CodePage::mark_build_errors() {
  if (assistant_ != nullptr && assistant_->has_diagnosed()) return show_status();
  std::vector<CodeView::Mark> marks;
  for (const Diagnostic& one : desk_.workspace.analysis().diagnostics) {
    if (one.location.file != file_ || one.location.position.line == 0 ||
        (document() != nullptr && document()->is_modified()))
      continue;
    QTextCursor part = view_->cursor_at(one.location.position);
    part.movePosition(
        one.location.position.column == 0 ? QTextCursor::EndOfBlock : QTextCursor::EndOfWord,
        QTextCursor::KeepAnchor);
    if (!part.hasSelection())
      part.movePosition(part.atBlockEnd() ? QTextCursor::Left : QTextCursor::Right,
                        QTextCursor::KeepAnchor);
    marks.push_back({part, one.severity, as_sentence({one.message, one.hint})});
  }
  view_->set_marks(std::move(marks));
  show_status();
}

void CodePage::show_status() {
  QString status;
  if (document() == nullptr) {
    status = "Read-only: " + path();
  } else if (assistant_ != nullptr && !clangd_.is_ready()) {
    status = clangd_.excuse();
  } else if (assistant_ != nullptr && !assistant_->has_diagnosed()) {
    status = "clangd is reading this file…";
  } else if (assistant_ != nullptr) {
    const std::size_t count = view_->marks().size();
    status = count == 0
                 ? "clangd finds no problems"
                 : QString("clangd finds %1 problem%2").arg(count).arg(count == 1 ? "" : "s");
  }
  status_->setText(status);
  const TextPosition at = view_->position();
  position_->setText(QString("Line %1, column %2").arg(at.line).arg(at.column));
}

}  // namespace magnetar::editor
