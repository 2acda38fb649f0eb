#include "editor/launcher/new_project_form.hpp"

#include <QButtonGroup>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QStyle>

#include "editor/basics/text.hpp"
#include "editor/launcher/card.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {
namespace {

namespace fs = std::filesystem;

constexpr const char* location_key = "launcher/location";

struct Template {
  const char* word;  // of `magnetar new --template`
  const char* name;
  const char* detail;
  Icon picture;
  QColor Theme::* color;
};
constexpr Template templates[] = {
    {"blank", "Blank", "A scene with a camera and a sun.", Icon::scene, &Theme::live},
    {"graphs", "Graphs Only", "A small scene, and a blueprint that walks and talks.", Icon::graph,
     &Theme::accent},
    {"cpp", "Graphs with C++", "The same, with a component and a node in C++.", Icon::code,
     &Theme::good}};

QString in_full(const QString& path) {
  return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

}  // namespace

QString as_short_path(const QString& path) {
  const QString home = QDir::homePath();
  return home != "/" && (path + '/').startsWith(home + '/') ? '~' + path.mid(home.size()) : path;
}

NewProjectForm::NewProjectForm(std::string engine, Preferences& preferences,
                               std::function<void(const fs::path&)> made)
    : engine_(std::move(engine)),
      preferences_(preferences),
      made_(std::move(made)),
      templates_(new QButtonGroup(this)),
      name_(new QLineEdit("My Game")),
      location_(new QLineEdit(preferences.get(location_key, "~").toString())),
      outlook_(plain_label()),
      create_(new QPushButton("Create Project")) {
  setObjectName("panel");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(28, 26, 28, 22);
  column->setSpacing(8);
  QLabel* title = plain_label("New Project");
  title->setFont(text_font(18, true));
  column->addWidget(title);
  column->addSpacing(8);
  for (int number = 0; const Template& one : templates) {
    auto* card = new Card(one.picture, one.color, one.name, one.detail);
    card->setObjectName(QString("launcher/template/") + one.word);
    card->setCheckable(true);
    templates_->addButton(card, number++);
    column->addWidget(card);
  }
  templates_->button(1)->setChecked(true);

  QToolButton* browse = make_button(icon(Icon::folder), "Choose the location", [this] {
    auto* dialog = new QFileDialog(this, "Location of the Project", in_full(location_->text()));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& chosen) { location_->setText(as_short_path(chosen)); });
    dialog->open();
  });
  auto* grid = new QGridLayout;
  grid->setContentsMargins(0, 14, 0, 0);
  for (int row = 0;
       const auto& [caption, field] : {std::pair("Name", name_), {"Location", location_}}) {
    field->setObjectName("launcher/" + QString(caption).toLower());
    field->setAccessibleName(caption);
    connect(field, &QLineEdit::textChanged, this, &NewProjectForm::show_outlook);
    connect(field, &QLineEdit::returnPressed, create_, &QPushButton::click);
    grid->addWidget(plain_label(caption), row, 0);
    grid->addWidget(field, row++, 1, 1, field == name_ ? 2 : 1);
  }
  grid->addWidget(browse, 1, 2);
  grid->addWidget(outlook_, 2, 1, 1, 2);
  column->addLayout(grid);
  column->addStretch();
  column->addWidget(create_, 0, Qt::AlignRight);

  outlook_->setObjectName("launcher/outlook");
  outlook_->setWordWrap(true);
  outlook_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  create_->setObjectName("launcher/create");
  create_->setStyleSheet(
      "QPushButton { padding: 7px 18px; font-weight: bold; }"
      "QPushButton:enabled { background: palette(link); color: palette(base); border: none; }");
  connect(create_, &QPushButton::clicked, this, &NewProjectForm::create);
  for (int number = 2; !folder() && number < 100; ++number)
    name_->setText(QString("My Game %1").arg(number));
  if (!folder()) name_->setText("My Game");
  name_->selectAll();
  setFocusProxy(name_);
  show_outlook();
}

// It is going to be trusted, so it must hold nothing that is someone else's.
Outcome<fs::path> NewProjectForm::folder() const {
  const QString name = name_->text().trimmed();
  const fs::path location = in_full(location_->text().trimmed()).toStdString();
  if (name.isEmpty()) return problem("it needs a name", "");
  if (name.startsWith('.') || name.contains('/'))
    return problem("the name is that of its folder, so it has no / and starts with no dot", "");
  if (!location.is_absolute()) return problem("the location is a full path, such as ~/games", "");
  fs::path whole = (location / name.toStdString()).lexically_normal();
  std::error_code ignored;
  if (exists(symlink_status(whole, ignored)) &&
      !(is_directory(whole, ignored) && is_empty(whole, ignored)))
    return problem("there is something of that name there already", "choose another");
  return whole;
}

void NewProjectForm::tell(const QString& text, bool is_fault) {
  outlook_->setText(text);
  outlook_->setProperty("role", is_fault ? "error" : "faint");
  outlook_->style()->polish(outlook_);
}

void NewProjectForm::show_outlook() {
  const Outcome<fs::path> place = folder();
  create_->setEnabled(place.has_value());
  tell(place ? "It will be in " + as_short_path(qt(place->native())) : as_sentence(place.error()),
       !place);
}

void NewProjectForm::create() {
  const Outcome<fs::path> place = folder();
  if (!place) return show_outlook();
  setEnabled(false);
  auto* maker = new QProcess(this);
  const auto conclude = [this, maker, place = *place](bool has_worked) {
    maker->deleteLater();
    setEnabled(true);
    const Outcome<Target> target = locate(place);
    if (!has_worked || !target || target->root != weakly_canonical(place)) {
      const QString said = maker->readAllStandardError().trimmed();
      return tell(said.isEmpty() ? "The project cannot be made: " + maker->errorString() : said,
                  true);
    }
    preferences_.set(location_key, location_->text().trimmed());
    preferences_.set_trust(*target, true);
    made_(target->root);
  };
  connect(maker, &QProcess::finished, this, [conclude](int status) { conclude(status == 0); });
  connect(maker, &QProcess::errorOccurred, this, [conclude](QProcess::ProcessError error) {
    if (error == QProcess::FailedToStart) conclude(false);
  });
  maker->start(qt(engine_),
               {"new", "--template", templates[templates_->checkedId()].word, qt(place->native())});
}

}  // namespace magnetar::editor
