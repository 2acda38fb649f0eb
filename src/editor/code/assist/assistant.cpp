#include "editor/code/assist/assistant.hpp"

#include <QKeyEvent>

#include "editor/basics/text.hpp"
#include "editor/code/assist/cards.hpp"
#include "editor/code/assist/completer.hpp"
#include "editor/code/assist/places.hpp"
#include "editor/code/clangd/clangd.hpp"
#include "editor/code/text/line_edits.hpp"
#include "editor/look/theme.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/pages/source_pages.hpp"
#include "editor/widgets/hover_card.hpp"

namespace magnetar::editor {
namespace {

constexpr qsizetype most_marks = 200;

// The protocol's column is in UTF-16, and ours in characters.
Location location_of(const QJsonValue& place, const Workspace& workspace) {
  const std::filesystem::path path = path_of_uri(place["uri"]).toStdString();
  const Document* open = workspace.find(path.lexically_relative(workspace.target().root));
  const QJsonValue start = place["range"]["start"];
  const int number = std::max(start["line"].toInt(), 0);
  const QString line = qt(open != nullptr ? open->text() : read_source(path).value_or(""))
                           .section('\n', number, number);
  const auto column = line.left(std::max(start["character"].toInt(), 0)).toUcs4().size();
  return {path, {static_cast<std::uint32_t>(number) + 1, static_cast<std::uint32_t>(column) + 1}};
}

}  // namespace

Assistant::Assistant(Desk& desk, Clangd& clangd, CodeView& view, QString path)
    : desk_(desk),
      clangd_(&clangd),
      view_(view),
      path_(std::move(path)),
      completer_(new Completer(view, clangd, path_)),
      card_(new HoverCard(&view, [](const QString&) {})),
      signature_(new HoverCard(&view, [](const QString&) {})) {
  signature_->setMargin(4);
  view.installEventFilter(this);
  view.viewport()->installEventFilter(this);
  view.viewport()->setMouseTracking(true);
  mouse_rest_.setSingleShot(true);
  mouse_rest_.setInterval(350);
  connect(&mouse_rest_, &QTimer::timeout, this, [this] {
    // Qt gives the nearest gap between characters, however far that is.
    QTextCursor at = view_.cursorForPosition(mouse_);
    const QRect gap = view_.cursorRect(at);
    const int slack = view_.fontMetrics().averageCharWidth();
    if (!gap.adjusted(-slack, 0, slack, 0).contains(mouse_)) return;
    if (mouse_.x() < gap.left() && !at.atBlockStart()) at.movePosition(QTextCursor::Left);
    explain_at(at);
  });
  clangd.diagnosed.listen(this, [this](const QString& file, const QJsonArray& diagnostics) {
    if (file == path_) take_diagnostics(diagnostics);
  });
  clangd.readiness_changed.listen(this, [this] {
    has_diagnosed_ = false;
    standing_changed();
  });
  clangd.open(path_, [&view] { return view.characters(); });
}

Assistant::~Assistant() {
  if (clangd_.isNull()) return;
  standing_changed = {};
  clangd_->close(path_);
}

void Assistant::note_edit() {
  ++asked_;
  clangd_->note_edit(path_);
  card_->hide();
  if (!is_passing_key_) completer_->dismiss();
}

void Assistant::take_diagnostics(const QJsonArray& diagnostics) {
  std::vector<CodeView::Mark> marks;
  for (const QJsonValue one : diagnostics | std::views::take(most_marks)) {
    // The engine's headers need not be right by themselves, and declarations hide what they use.
    const int severity = one["severity"].toInt(1);
    if (view_.isReadOnly() || severity > 2 || one["code"] == "unused-includes") continue;
    int start = offset_of(*view_.document(), one["range"]["start"]);
    int end = offset_of(*view_.document(), one["range"]["end"]);
    if (start == end)
      view_.document()->characterAt(end) == QChar::ParagraphSeparator ? --start : ++end;
    marks.push_back({cursor_between(view_.document(), start, end),
                     severity == 1 ? Severity::error : Severity::warning,
                     one["message"]
                         .toString()
                         .left(1000)
                         .remove(" (fix available)")
                         .remove(" (fixes available)")});
  }
  view_.set_marks(std::move(marks));
  has_diagnosed_ = true;
  standing_changed();
}

void Assistant::ask(const char* method, const QTextCursor& at,
                    std::function<void(const QJsonValue&)> take) {
  clangd_->ask(
      method, path_, about(at),
      [self = QPointer(this), number = ++asked_, take = std::move(take)](const QJsonValue& answer) {
        if (self && self->asked_ == number && self->view_.isVisible()) take(answer);
      });
}

bool Assistant::excuses_itself() const {
  if (!clangd_->is_ready()) desk_.say(clangd_->excuse());
  return !clangd_->is_ready();
}

void Assistant::complete() {
  view_.setFocus();
  if (!excuses_itself() && !view_.isReadOnly()) completer_->offer();
}

void Assistant::go_to_definition() {
  if (excuses_itself()) return;
  mouse_rest_.stop();
  clangd_->ask("definition", path_, about(view_.textCursor()),
               [this, self = QPointer(this),
                from = view_.textCursor().position()](const QJsonValue& answer) {
                 if (!self || !view_.isVisible() || view_.textCursor().position() != from) return;
                 const QJsonValue first = answer.isArray() ? answer[0] : answer;
                 if (path_of_uri(first["uri"]).isEmpty())
                   return desk_.say("No definition is known.");
                 leads_to(location_of(first, desk_.workspace));
               });
}

void Assistant::explain() {
  explain_at(view_.textCursor());
  std::ignore = excuses_itself();
}

void Assistant::explain_at(const QTextCursor& at) {
  QString complaints;
  for (const CodeView::Mark& mark : view_.marks()) {
    if (at.position() < mark.part.selectionStart() || at.position() > mark.part.selectionEnd())
      continue;
    const QColor color = theme().color_of(mark.severity);
    complaints +=
        "<div style='color:" + color.name() + "'>" + as_html(mark.message.toStdString()) + "</div>";
  }
  const QPoint corner =
      view_.viewport()->mapToGlobal(view_.cursorRect(at).bottomLeft()) + QPoint(-10, 4);
  if (!complaints.isEmpty()) card_->show_at(corner, complaints);
  ask("hover", at, [this, corner, complaints](const QJsonValue& answer) {
    if (const QString html = hover_html(answer); !html.isEmpty() && !completer_->isVisible())
      card_->show_at(corner, complaints + html);
  });
}

void Assistant::show_signature() {
  ask("signatureHelp", view_.textCursor(), [this](const QJsonValue& answer) {
    const QString html = signature_html(answer);
    is_in_call_ = !html.isEmpty() && view_.hasFocus();
    if (!is_in_call_) return signature_->hide();
    // Above the line, since completions go below it.
    const QPoint corner = view_.viewport()->mapToGlobal(view_.cursorRect().topLeft());
    const int left = signature_->isVisible() ? signature_->x() : corner.x() - 40;
    signature_->show_at({left, corner.y() - signature_->height() - 3}, html);
    signature_->move(signature_->x(), corner.y() - signature_->height() - 3);
  });
}

void Assistant::hide_cards() {
  ++asked_;
  is_in_call_ = false;
  mouse_rest_.stop();
  card_->hide();
  signature_->hide();
  completer_->dismiss();
}

// The view gets the key from here, so that what follows sees its effect.
bool Assistant::take_key(QKeyEvent& key) {
  if (is_passing_key_ || (key.key() >= Qt::Key_Shift && key.key() <= Qt::Key_ScrollLock))
    return false;
  mouse_rest_.stop();
  card_->hide();
  if (completer_->take_key(key)) return true;
  if (key.key() == Qt::Key_Escape) hide_cards();
  is_passing_key_ = true;
  QCoreApplication::sendEvent(&view_, &key);
  is_passing_key_ = false;
  completer_->follow_key(key);
  is_in_call_ = is_in_call_ || key.text() == "(" || key.text() == ",";
  if (is_in_call_) show_signature();
  return true;
}

bool Assistant::take_mouse(QEvent& event) {
  const auto& mouse = static_cast<const QMouseEvent&>(event);
  if (event.type() == QEvent::MouseMove) {
    mouse_ = mouse.position().toPoint();
    if (!is_in_call_) ++asked_;
    card_->hide_soon();
    mouse.buttons() == Qt::NoButton ? mouse_rest_.start() : mouse_rest_.stop();
    return false;
  }
  hide_cards();
  if (mouse.button() != Qt::LeftButton || mouse.modifiers() != Qt::ControlModifier) return false;
  view_.setTextCursor(view_.cursorForPosition(mouse.position().toPoint()));
  go_to_definition();
  return true;
}

bool Assistant::eventFilter(QObject* watched, QEvent* event) {
  const bool is_view = watched == &view_;
  switch (event->type()) {
    case QEvent::KeyPress: return is_view && take_key(static_cast<QKeyEvent&>(*event));
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress: return !is_view && take_mouse(*event);
    case QEvent::Leave:
      mouse_rest_.stop();
      card_->hide_soon();
      return false;
    case QEvent::Wheel:
    case QEvent::FocusOut:
    case QEvent::Hide: hide_cards(); return false;
    default: return false;
  }
}

}  // namespace magnetar::editor
