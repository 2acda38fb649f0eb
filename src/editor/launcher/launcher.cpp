#include "editor/launcher/launcher.hpp"

#include <QFileDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/launcher/card.hpp"
#include "editor/launcher/new_project_form.hpp"
#include "editor/launcher/recent_projects.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {

namespace fs = std::filesystem;

Launcher::Launcher(const std::string& engine, Open open, QWidget* parent)
    : QWidget(parent, parent != nullptr ? Qt::Dialog : Qt::Window),
      open_(std::move(open)),
      banner_(new Banner),
      form_(new NewProjectForm(engine, preferences_,
                               [this](const fs::path& made) { choose(made); })) {
  setWindowTitle("Projects — Magnetar");
  setObjectName("launcher");
  auto* row = new QHBoxLayout;
  row->addWidget(make_side(), 4);
  row->addWidget(form_, 5);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(banner_);
  column->addLayout(row, 1);
  resize(860, 500);
  list_recent();
  (recent_projects(preferences_).isEmpty() ? form_ : recent_->itemAt(0)->widget())->setFocus();
}

QWidget* Launcher::make_side() {
  auto* logo = new QLabel;
  logo->setPixmap(icon(Icon::graph, &Theme::accent).pixmap({30, 30}, devicePixelRatio()));
  QLabel* name = plain_label("Magnetar");
  name->setFont(text_font(24, true));
  auto* top = new QHBoxLayout;
  top->setContentsMargins(10, 0, 0, 8);
  top->setSpacing(10);
  top->addWidget(logo);
  top->addWidget(name, 1);
  QLabel* heading = plain_label("RECENT PROJECTS");
  heading->setProperty("role", "heading");
  heading->setIndent(12);

  auto* list = new QScrollArea;
  list->setStyleSheet("QScrollArea { background: transparent; }");
  list->setWidgetResizable(true);
  list->setFocusPolicy(Qt::NoFocus);
  list->setWidget(new QWidget);
  recent_ = new QVBoxLayout(list->widget());
  recent_->setContentsMargins({});
  recent_->setSpacing(2);
  recent_->setAlignment(Qt::AlignTop);

  auto* open = new QPushButton("Open Another…");
  open->setObjectName("launcher/open");
  open->setStyleSheet("QPushButton { padding: 6px 18px; margin-left: 12px; }");
  connect(open, &QPushButton::clicked, this, &Launcher::browse);
  auto* side = new QWidget;
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins(16, 22, 16, 22);
  column->setSpacing(8);
  column->addLayout(top);
  column->addWidget(heading);
  column->addWidget(list, 1);
  column->addWidget(open, 0, Qt::AlignLeft);
  return side;
}

void Launcher::list_recent() {
  while (const std::unique_ptr<QLayoutItem> old{recent_->takeAt(0)}) {
    old->widget()->hide();
    old->widget()->deleteLater();
  }
  for (const QString& folder : recent_projects(preferences_)) {
    const bool is_there = QFileInfo(folder).isDir();
    auto* card = new Card(is_there ? Icon::folder : Icon::warning,
                          is_there ? &Theme::faint : &Theme::warning, folder.section('/', -1),
                          (is_there ? "" : "Missing: ") + as_short_path(folder));
    card->setObjectName("launcher/recent/" + folder.section('/', -1));
    card->setToolTip(as_tooltip(folder.toStdString()));
    card->setContextMenuPolicy(Qt::CustomContextMenu);
    const auto forget = [this, folder] {
      forget_recent_project(preferences_, folder);
      list_recent();
    };
    connect(card, &Card::clicked, this, [this, folder, forget] {
      if (QFileInfo(folder).isDir()) return choose(folder.toStdString());
      banner_->tell(Banner::Tone::notice, folder + " is no longer there.",
                    {{"Remove from the List", forget}, {"Keep It"}});
    });
    connect(card, &Card::customContextMenuRequested, this, [this, card, forget](QPoint point) {
      QMenu* menu = passing_menu(this);
      menu->addAction("Remove from the List", this, forget);
      menu->popup(card->mapToGlobal(point));
    });
    recent_->addWidget(card);
  }
  if (recent_->count() > 0) return;
  QLabel* note = plain_label("The projects that you open are listed here.");
  note->setProperty("role", "faint");
  note->setIndent(12);
  recent_->addWidget(note);
}

void Launcher::begin_new_project() { form_->setFocus(); }

void Launcher::tell(const Problem& fault) {
  banner_->tell(Banner::Tone::alarm, as_sentence(fault).left(600), {{"OK"}});
  setFocus();
}

void Launcher::ask_to_open(const Target& trusted) {
  banner_->tell(Banner::Tone::notice,
                "A link asks to open " + qt(trusted.root.native()) +
                    ". You trust that project, so opening it builds and runs its C++ and plugins.",
                {{"Open It", [this, path = trusted.root / trusted.within] { choose(path); }},
                 {"Cancel", [this] { close(); }}});
  // A key that was meant for another window must open nothing.
  setFocus();
}

void Launcher::browse() {
  auto* dialog = new QFileDialog(this, "Open a Project",
                                 recent_projects(preferences_).value(0).section('/', 0, -2));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::Directory);
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& folder) {
    const Outcome<Target> target = locate(folder.toStdString());
    if (target && target->has_settings) return choose(target->root);
    banner_->tell(Banner::Tone::notice, folder + " is no project: it has no magnetar.toml.",
                  {{"Open It Anyway", [this, folder] { choose(folder.toStdString()); }}, {"OK"}});
  });
  dialog->open();
}

void Launcher::choose(const fs::path& path) {
  if (const Outcome<Target> target = locate(path); !target)
    return tell({path.native() + ": " + target.error().message, target.error().hint});
  open_(path);
  close();
}

void Launcher::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Open)) return browse();
  if (event->matches(QKeySequence::New)) return begin_new_project();
  const bool leaves =
      event->key() == Qt::Key_Escape || event->keyCombination() == (Qt::CTRL | Qt::Key_Q);
  leaves ? void(close()) : QWidget::keyPressEvent(event);
}

}  // namespace magnetar::editor
