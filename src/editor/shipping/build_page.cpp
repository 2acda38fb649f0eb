#include "editor/shipping/build_page.hpp"

#include <QCheckBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/details/form.hpp"
#include "editor/look/icons.hpp"
#include "editor/pages/page.hpp"
#include "editor/shell.hpp"
#include "editor/shipping/build_job.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {
namespace {

namespace fs = std::filesystem;
using State = BuildJob::State;

constexpr const char* page_key = ":build";
constexpr int whole_bar = 1000;

QString status_of(const BuildJob& job) {
  switch (job.state()) {
    case State::idle: return "Unsaved edits are saved first.";
    case State::building: return as_short_line(job.doing(), 100) + "…";
    case State::cancelling: return "Cancelling…";
    case State::cancelled: return "The build was cancelled, and its folder is as it was.";
    case State::failed: return "The build has failed, and its folder is as it was.";
    case State::built: return "Built " + qt(job.program().native());
  }
  return {};
}

class BuildPage final : public Page {
 public:
  BuildPage(Desk& desk, BuildJob& job) : desk_(desk), job_(job) {
    setObjectName("panel");
    setAttribute(Qt::WA_StyledBackground);
    log_->setObjectName("build/log");
    log_->header()->setStretchLastSection(false);
    log_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    log_->header()->resizeSection(1, 220);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(banner_);
    column->addWidget(make_form());
    auto* inset = new QVBoxLayout;
    inset->setContentsMargins(6, 0, 6, 0);
    inset->addWidget(log_);
    column->addLayout(inset, 1);
    setFocusProxy(build_);

    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
      connect(log_, signal, this, [this](QTreeWidgetItem* item) {
        const BuildJob::Line line = job_.log()[log_->indexOfTopLevelItem(item)];
        if (line.diagnostic) desk_.show(line.diagnostic->location);
      });
    }
    for (Signal<>* signal : {&job.changed, &desk.workspace.analysed, &desk.workspace.trust_changed})
      signal->listen(this, [this] { refresh(); });
    theme_changed().listen(this, [this] {
      log_->clear();
      refresh();
    });
    show_folder();
    refresh();
  }

  [[nodiscard]] std::string key() const override { return page_key; }
  [[nodiscard]] QString title() const override { return "Build"; }
  [[nodiscard]] QIcon picture() const override { return icon(Icon::box); }
  void come_forward() override { desk_.set_subject({}); }
  void show_place(const Location& /*place*/) override {}

 private:
  [[nodiscard]] QString key_for(const char* name) const {
    return Preferences::key_in(desk_.workspace.target(), name);
  }
  // A server needs a folder of its own.
  [[nodiscard]] QString folder_key() const {
    return key_for(server_->isChecked() ? "server_folder" : "game_folder");
  }

  QPushButton* make_push(const char* caption, const std::function<void()>& act) {
    auto* button = new QPushButton(caption);
    connect(button, &QPushButton::clicked, this, act);
    return button;
  }

  QCheckBox* make_option(const char* name, const char* caption) {
    auto* box = new QCheckBox(caption);
    box->setObjectName(QString("build/") + name);
    box->setChecked(desk_.preferences.get(key_for(name)).toBool());
    connect(box, &QCheckBox::clicked, this, [this, name](bool is_on) {
      desk_.preferences.set(key_for(name), is_on);
      show_folder();
    });
    return box;
  }

  Form* make_form() {
    folder_->setObjectName("build/folder");
    connect(folder_, &QLineEdit::textEdited, this,
            [this](const QString& text) { desk_.preferences.set(folder_key(), text); });
    browse_ = make_push("Choose…", [this] { browse(); });
    server_ = make_option("is_server", "A server, with no window, renderer or sound output");
    build_ = make_push("Build", [this] { start(); });
    build_->setProperty("leads", true);
    build_->setMinimumWidth(90);
    cancel_ = make_push("Cancel", [this] { job_.cancel(); });
    run_ = make_push("Run", [this] { job_.run_game(); });
    run_->setIcon(icon(Icon::play, &Theme::good));
    open_ = make_push("Open the Folder", [this] {
      QDesktopServices::openUrl(QUrl::fromLocalFile(qt(job_.program().parent_path().native())));
    });
    status_->setObjectName("build/status");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bar_->setRange(0, whole_bar);
    bar_->setTextVisible(false);
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(0, 10, 0, 4);
    for (QPushButton* button : {build_, cancel_, run_, open_}) row->addWidget(button);
    row->addSpacing(6);
    row->addWidget(status_, 1);

    auto* form = new Form(desk_, "");
    form->title(
        "Build",
        "Makes a folder with the game as one native program, which runs without the engine.");
    form->heading("Options");
    form->row(
        "Folder", side_by_side({folder_, browse_}),
        "From the project's folder. It must be new, empty or made by a build, which replaces it.");
    form->row("", server_);
    form->row("", make_option("runs_when_built", "Run it when it is built"));
    form->wide_row(row->parentWidget());
    form->wide_row(bar_);
    return form;
  }

  void show_folder() {
    folder_->setPlaceholderText(server_->isChecked() ? "shipped-server" : "shipped");
    folder_->setText(desk_.preferences.get(folder_key(), folder_->placeholderText()).toString());
  }

  [[nodiscard]] fs::path folder() const {
    QString typed = folder_->text().trimmed();
    if (typed.isEmpty()) typed = folder_->placeholderText();
    if (typed == "~" || typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
    const QDir root(desk_.workspace.target().root);
    return QDir::cleanPath(root.filePath(typed)).toStdString();
  }

  void browse() {
    auto* dialog =
        new QFileDialog(this, "Folder for the Game", qt(folder().parent_path().native()));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& chosen) {
      desk_.preferences.set(folder_key(), chosen);
      show_folder();
    });
    dialog->open();
  }

  void start() {
    const Target& target = desk_.workspace.target();
    const fs::path out = folder();
    // The project may have brought a link, to have some other game replaced.
    std::error_code ignored;
    if (!target.is_trusted && authoring::is_within(out.native(), target.root.native()) &&
        weakly_canonical(out, ignored) != out) {
      return desk_.workspace.refused(
          {out.string() + " leads through a link", "choose another folder, or trust the project"});
    }
    job_.start(out, server_->isChecked());
  }

  void refresh() {
    const bool needs_trust = !desk_.workspace.analysis().withheld.empty();
    const bool had_focus = build_->hasFocus() || cancel_->hasFocus();
    const bool was_busy = !cancel_->isHidden();
    for (QWidget* option : std::initializer_list<QWidget*>{folder_, browse_, server_})
      option->setEnabled(!job_.is_busy());
    cancel_->setVisible(job_.is_busy());
    build_->setEnabled(!job_.is_busy() && !needs_trust);
    if (had_focus && was_busy != job_.is_busy()) (job_.is_busy() ? cancel_ : build_)->setFocus();
    for (QPushButton* button : {run_, open_}) button->setVisible(job_.state() == State::built);
    status_->setText(status_of(job_));
    bar_->setValue(job_.is_busy() || job_.state() == State::built ? qRound(job_.share() * whole_bar)
                                                                  : 0);
    needs_trust ? banner_->tell(Banner::Tone::notice,
                                "A game would have this project's C++, plugins and permissions, so "
                                "it can be built only once you trust it, in the File menu.")
                : banner_->hide();
    show_log();
  }

  void show_log() {
    const std::vector<BuildJob::Line>& lines = job_.log();
    if (std::cmp_less(lines.size(), log_->topLevelItemCount())) log_->clear();
    if (std::cmp_equal(lines.size(), log_->topLevelItemCount())) return;
    const bool follows = log_->verticalScrollBar()->value() == log_->verticalScrollBar()->maximum();
    for (const auto& [text, found] : lines | std::views::drop(log_->topLevelItemCount())) {
      const std::string whole =
          found ? as_sentence({found->message, found->hint}).toStdString() : text;
      auto* item = new QTreeWidgetItem(log_, {as_short_line(whole, 400)});
      item->setToolTip(0, as_tooltip(whole.substr(0, 3000)));
      item->setForeground(found ? 1 : 0, found ? theme().accent : theme().faint);
      if (!found) continue;
      const Location& at = found->location;
      item->setIcon(0, icon_of(found->severity));
      item->setText(1, qt(authoring::last_part_of(at.file)) +
                           (!at.node.empty()        ? "  ›  " + as_short_line(at.node, 40)
                            : at.position.line != 0 ? ':' + QString::number(at.position.line)
                                                    : ""));
      item->setToolTip(1, as_tooltip(at.file));
    }
    if (follows) log_->scrollToBottom();
  }

  Desk& desk_;
  BuildJob& job_;
  Banner* banner_ = new Banner;
  QLineEdit* folder_ = new QLineEdit;
  QCheckBox* server_ = nullptr;
  QPushButton* browse_ = nullptr;
  QPushButton* build_ = nullptr;
  QPushButton* cancel_ = nullptr;
  QPushButton* run_ = nullptr;
  QPushButton* open_ = nullptr;
  QLabel* status_ = plain_label();
  QProgressBar* bar_ = new QProgressBar;
  QTreeWidget* log_ = make_tree({"Log", "Where"});
};

}  // namespace

void add_build(Shell& shell) {
  Desk& desk = shell.desk();
  auto* job = new BuildJob(desk.workspace, &shell.window());
  const auto show = [job, &shell] {
    shell.show_page(page_key, [&] { return new BuildPage(shell.desk(), *job); })->setFocus();
  };
  shell.add_command({.menu = "Project",
                     .caption = "Build…",
                     .keys = "Ctrl+B",
                     .act = show,
                     .tool = icon(Icon::box, &Theme::text),
                     .starts_group = true});
  shell.add_command({"Project", "Cancel the Build", "", [job] { job->cancel(); },
                     [job] { return job->state() == State::building; }});
  job->state_changed.listen(job, [job, &desk, &shell] {
    shell.update_commands();
    if (job->is_busy()) return;
    desk.say(status_of(*job));
    const QString option = Preferences::key_in(desk.workspace.target(), "runs_when_built");
    if (desk.preferences.get(option).toBool()) job->run_game();
  });
}

}  // namespace magnetar::editor
