#include "editor/details/form.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QStyleOptionButton>

#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"
#include "editor/refactor/renamer.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/paragraph.hpp"
#include "editor/widgets/picker.hpp"

namespace magnetar::editor {

using authoring::Path;

namespace {

// What does not fit ends in dots.
class Chooser final : public QPushButton {
 public:
  using QPushButton::QPushButton;

 protected:
  void initStyleOption(QStyleOptionButton* option) const override {
    QPushButton::initStyleOption(option);
    const int room = width() - 14 - (icon().isNull() ? 0 : iconSize().width() + 4);
    option->text = fontMetrics().elidedText(text(), Qt::ElideRight, room, Qt::TextShowMnemonic);
  }
};

// So that typing goes on in a field's heir as if nothing had happened.
void carry_typing_over(QWidget* from, QWidget* to) {
  auto* line = qobject_cast<QLineEdit*>(from);
  if (auto* heir = qobject_cast<QLineEdit*>(to); heir != nullptr && line != nullptr) {
    if (line->isModified()) heir->setText(line->text());
    heir->setModified(line->isModified());
    heir->setCursorPosition(line->cursorPosition());
    if (line->hasSelectedText())
      heir->setSelection(line->selectionStart(), line->selectionLength());
    line->setModified(false);
  }
  auto* paragraph = qobject_cast<QTextEdit*>(from);
  if (auto* heir = qobject_cast<QTextEdit*>(to); heir != nullptr && paragraph != nullptr) {
    const bool is_modified = paragraph->document()->isModified();
    if (is_modified) heir->setPlainText(paragraph->toPlainText());
    heir->document()->setModified(is_modified);
    const int end = heir->document()->characterCount() - 1;
    QTextCursor cursor = heir->textCursor();
    cursor.setPosition(std::min(paragraph->textCursor().anchor(), end));
    cursor.setPosition(std::min(paragraph->textCursor().position(), end), QTextCursor::KeepAnchor);
    heir->setTextCursor(cursor);
    paragraph->document()->setModified(false);
  }
}

}  // namespace

Form::Form(Desk& owner, std::string in_file)
    : desk(owner),
      file(std::move(in_file)),
      vocabulary_(owner.workspace.vocabulary()),
      grid_(new QGridLayout) {
  setObjectName("form");
  setAttribute(Qt::WA_StyledBackground);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(10, 8, 8, 12);
  column->addLayout(grid_);
  column->addStretch();
  grid_->setColumnStretch(1, 1);
  grid_->setColumnMinimumWidth(0, 76);
  grid_->setHorizontalSpacing(10);
  grid_->setVerticalSpacing(5);
  desk.renamer->renamed.listen(this, [this](const authoring::RenamedMember& member) {
    if (member.file == file) renames_.emplace_back(member.path, member.name);
  });
}

void Form::wide_row(QWidget* editor) { grid_->addWidget(editor, grid_->rowCount(), 0, 1, 2); }

void Form::note(const QString& text, const char* role) {
  if (text.isEmpty()) return;
  QLabel* label = plain_label(text);
  label->setProperty("role", role);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  wide_row(label);
}

void Form::title(const QString& text, const QString& kind) {
  note(text, "title");
  note(kind);
}

void Form::heading(const QString& text) { note(text.toUpper(), "heading"); }

bool Form::catch_up() const {
  return std::ranges::all_of(followers_, [](const auto& follower) { return follower(); });
}

QLabel* Form::row(const QString& label, QWidget* editor, const std::string& tooltip) {
  QLabel* caption = plain_label(fontMetrics().elidedText(label, Qt::ElideRight, 130));
  caption->setToolTip(as_tooltip(tooltip));
  caption->setMinimumSize(76, 24);
  editor->setAccessibleName(label);
  const int next = grid_->rowCount();
  grid_->addWidget(caption, next, 0, Qt::AlignTop);
  // One that cannot grow would otherwise keep the whole column from growing.
  const bool is_fixed = editor->sizePolicy().horizontalPolicy() == QSizePolicy::Fixed;
  grid_->addWidget(editor, next, 1, is_fixed ? Qt::AlignLeft : Qt::Alignment());
  return caption;
}

void Form::note_rename(const Member& member, const std::string& name) {
  renames_.emplace_back(member.path(), name);
}

Path Form::present(Path path) const {
  for (const auto& [from, name] : renames_) {
    if (std::ranges::mismatch(from, path).in1 == from.end()) path[from.size() - 1] = name;
  }
  return path;
}

Member Form::present(const Member& member) const {
  return {present(member.list), present(member.path()).back()};
}

QString Form::present_name(QString editor) const {
  for (const auto& [from, name] : renames_) {
    const QString start = name_for(from) + '/';
    if (editor.startsWith(start))
      editor.replace(0, start.size(), name_for(Path(from.begin(), from.end() - 1) / name) + '/');
  }
  return editor;
}

Json Form::at(const Path& path) const {
  const Document* document = desk.workspace.find(file);
  const Json* found =
      document && document->json() ? authoring::find(*document->json(), present(path)) : nullptr;
  return found != nullptr ? *found : Json();
}

void Form::edit(const std::string& label, const Change& change) const {
  if (desk.workspace.find(file) == nullptr) return;
  desk.workspace.edit(file, label, [&](Json& root) {
    change(root);
    return Outcome<void>();
  });
}

void Form::set(const Path& path, const std::string& key, std::optional<Json> value) const {
  edit("Set " + key,
       [&](Json& root) { authoring::set_detail(root, present(path), key, std::move(value)); });
}

void Form::text_row(const QString& label, const Path& path, const std::string& key) {
  const Path own = path / key;
  auto* field = new Paragraph(at(own).text, [=, this](const std::string& text) {
    set(path, key, text.empty() ? std::nullopt : std::optional(Json::string(text)));
  });
  field->setObjectName(name_for(own));
  row(label, field);
}

void Form::flag_row(const QString& label, const Path& path, const std::string& key,
                    const std::string& tooltip) {
  const Path own = path / key;
  auto* box = new QCheckBox;
  box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  box->setObjectName(name_for(own));
  box->setChecked(at(own).is_true());
  box->setToolTip(as_tooltip(tooltip));
  connect(box, &QCheckBox::clicked, this, [=, this](bool is_on) {
    set(path, key, is_on ? std::optional(Json::boolean(true)) : std::nullopt);
  });
  row(label, box, tooltip);
}

void Form::choice_row(const QString& label, const Path& path, const std::string& key,
                      const std::vector<std::string>& choices) {
  const Path own = path / key;
  const std::string now = at(own).text;
  row(label, make_chooser(
                 name_for(own), now.empty() ? choices[0] : now, [choices] { return choices; },
                 [=, this](const std::string& chosen) {
                   set(path, key,
                       chosen == choices[0] ? std::nullopt : std::optional(Json::string(chosen)));
                 }));
}

QString name_for(const Path& path) {
  QStringList parts;
  for (const std::string& part : path) parts << qt(part);
  return parts.join('/');
}

QLineEdit* make_text_field(const QString& name, const std::string& text,
                           std::function<void(const std::string&)> take) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setMaxLength(1 << 24);
  field->setText(qt(text));
  field->setCursorPosition(0);
  field->setMinimumWidth(22);
  field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QObject::connect(field, &QLineEdit::editingFinished, field, [field, take = std::move(take)] {
    if (!field->isModified()) return;
    field->setModified(false);
    take(field->text().toStdString());
  });
  return field;
}

QPushButton* make_chooser(const QString& name, const std::string& shown,
                          std::function<std::vector<std::string>()> choices,
                          std::function<void(const std::string&)> take) {
  auto* button = new Chooser(shown.empty() ? "(none)" : as_caption(shown));
  button->setObjectName(name);
  button->setProperty("chooses", true);
  button->setMinimumWidth(60);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QObject::connect(button, &QPushButton::clicked, button,
                   [button, choices = std::move(choices), take = std::move(take)] {
                     Picker::open(button, below(button), choices(), take);
                   });
  return button;
}

QWidget* side_by_side(const std::vector<QWidget*>& parts) {
  auto* holder = new QWidget;
  auto* row = new QHBoxLayout(holder);
  row->setContentsMargins({});
  row->setSpacing(3);
  for (QWidget* part : parts) {
    const bool stretches =
        part == parts[0] || part->sizePolicy().horizontalPolicy() == QSizePolicy::Ignored;
    row->addWidget(part, stretches ? 1 : 0, Qt::AlignTop);
  }
  return holder;
}

FormView::FormView(Desk& desk) : desk_(desk) {
  setWidgetResizable(true);
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &FormView::refresh);
  desk.workspace.document_changed.listen(this, [this](const std::string&) { refresh_soon(); });
  desk.workspace.analysed.listen(this, [this] { refresh_soon(); });
  // A name that was refused must not stay in its field.
  desk.workspace.refused.listen(this, [this](const Problem&) {
    if (shown_) shown_->content.clear();
    refresh_soon();
  });
  for (Signal<>* signal : {&theme_changed(), &desk.property_editors_changed}) {
    signal->listen(this, [this] {
      vocabulary_ = nullptr;
      refresh_soon();
    });
  }
}

void FormView::showEvent(QShowEvent* event) {
  QScrollArea::showEvent(event);
  refresh_soon();
}

void FormView::refresh() {
  if (!isVisible()) return;
  // What is being clicked, or has opened a popup, must stay until that is over.
  QWidget* focus = QApplication::focusWidget();
  const bool is_pressed =
      QApplication::mouseButtons() != Qt::NoButton && (underMouse() || isAncestorOf(focus));
  const auto is_open = [](const QWidget* child) { return child->isWindow() && child->isVisible(); };
  if (is_pressed || QApplication::activeModalWidget() != nullptr ||
      std::ranges::any_of(findChildren<QWidget*>(), is_open))
    return timer_.start(30);

  Topic now = topic();
  const bool is_same_thing = shown_ && shown_->file == now.file && shown_->name == now.name;
  const bool has_same_words =
      std::exchange(vocabulary_, desk_.workspace.vocabulary()) == vocabulary_;
  const auto* old = static_cast<const Form*>(widget());
  if (is_same_thing && shown_->content == now.content && has_same_words && old->catch_up()) return;
  const QString focused =
      old && old->isAncestorOf(focus) ? old->present_name(focus->objectName()) : QString();
  const int scrolled = is_same_thing ? verticalScrollBar()->value() : 0;
  auto* form = new Form(desk_, now.file);
  shown_ = std::move(now);
  fill(*form);
  auto* heir = focused.isEmpty() ? nullptr : form->findChild<QWidget*>(focused);
  if (heir != nullptr && (is_same_thing || focused != focus->objectName()))
    carry_typing_over(focus, heir);
  if (!focused.isEmpty()) setFocus();
  setWidget(form);
  form->show();
  if (heir != nullptr) heir->setFocus();
  QTimer::singleShot(0, form, [this, form, scrolled] {
    const QWidget* part = form->revealed;
    verticalScrollBar()->setValue(part != nullptr ? part->mapTo(form, QPoint()).y() : scrolled);
  });
}

}  // namespace magnetar::editor
