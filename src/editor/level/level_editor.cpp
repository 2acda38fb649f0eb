#include "editor/level/level_editor.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <numbers>

#include "editor/basics/text.hpp"
#include "editor/details/form.hpp"
#include "editor/level/entity_commands.hpp"
#include "editor/level/level_view.hpp"
#include "editor/level/levels.hpp"
#include "editor/level/placing.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

QSplitter* make_splitter(Qt::Orientation orientation) {
  auto* splitter = new QSplitter(orientation);
  splitter->setChildrenCollapsible(false);
  return splitter;
}

void even_out(QSplitter& splitter) { splitter.setSizes(QList<int>(splitter.count(), 10'000)); }

QToolButton* captioned(QToolButton* button, const QString& caption) {
  button->setText(caption);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  return button;
}

QWidget* step_field(Desk& desk, const StepSetting& step) {
  const auto shown = [&desk, &step] {
    return QString::number(desk.preferences.get(step.key, step.usual).toDouble());
  };
  QLineEdit* field =
      make_text_field(step.key, shown().toStdString(), [&desk, &step](const std::string& text) {
        const double number = qt(text).toDouble();
        if (number > 0 && number <= 1000) return desk.preferences.set(step.key, number);
        desk.workspace.refused({"a step is a number above 0, and at most 1000",
                                text.contains(',') ? "write it without commas, as 0.5" : ""});
      });
  field->setFixedWidth(40);
  field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  field->setToolTip(step.tooltip);
  const auto show_it = [field, shown] { field->setText(shown()); };
  QObject::connect(field, &QLineEdit::editingFinished, field, show_it);
  desk.preferences.changed.listen(field, [show_it, &step](const QString& key) {
    if (key == step.key) show_it();
  });
  return field;
}

}  // namespace

LevelEditor::LevelEditor(Desk& desk, std::string file)
    : desk_(desk),
      file_(std::move(file)),
      first_(new LevelView(desk, file_)),
      rows_(make_splitter(Qt::Vertical)) {
  QSplitter* row = make_splitter(Qt::Horizontal);
  row->addWidget(first_);
  rows_->addWidget(row);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(make_strip());
  column->addWidget(rows_, 1);
  setFocusProxy(first_);
  desk.levels->selection_changed.listen(this, [this] { follow_game(); });
  follow_game();
}

// The first view goes last, so that its place is the one that is remembered.
LevelEditor::~LevelEditor() {
  for (const QWidget* widget :
       findChildren<QWidget*>() | std::views::filter([this](QWidget* child) {
         return child != first_ && dynamic_cast<LevelView*>(child) != nullptr;
       }) | std::ranges::to<std::vector>())
    delete widget;
  delete rows_;
  desk_.levels->forget(file_);
}

QWidget* LevelEditor::make_strip() {
  auto* strip = new QFrame;
  strip->setObjectName("strip");
  strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* row = new QHBoxLayout(strip);
  row->setContentsMargins(6, 3, 6, 3);
  row->setSpacing(2);
  for (QAction* action : desk_.levels->actions) {
    if (action->icon().isNull()) continue;
    const QString name = action->objectName();
    if (name == "Move Tool" || name == "Use Own Axes" || name == "Show Grid") row->addSpacing(10);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::NoFocus);
    if (name == "Add Entity") button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    row->addWidget(button);
    if (name != "Snap Entities") continue;
    for (const StepSetting& step : step_settings) {
      row->addWidget(step_field(desk_, step));
      QLabel* unit = plain_label(step.unit + QString(' '));
      unit->setProperty("role", "faint");
      row->addWidget(unit);
    }
  }
  row->addStretch();
  game_ =
      captioned(make_button(icon(Icon::play, &Theme::live), "Show the running game, or the file",
                            [this] { desk_.levels->show_game(!desk_.levels->shows_game()); }),
                "Running Game");
  game_->setCheckable(true);
  row->addWidget(game_);
  if (asset_kind_of(file_) == AssetKind::prefab)
    row->addWidget(captioned(
        make_button(icon(Icon::graph, &Theme::accent), "Open the prefab's own event graph",
                    [this] { open_event_graph(desk_.levels->of(file_)); }),
        "Event Graph"));
  return strip;
}

void LevelEditor::follow_game() {
  game_->setVisible(desk_.levels->has_game() && asset_kind_of(file_) == AssetKind::scene);
  game_->setChecked(desk_.levels->shows_game());
}

void LevelEditor::show_place(const Location& place) {
  if (place.position.line == 0) return;
  const std::optional<Json> document = authoring::parse_json(desk_.workspace.find(file_)->text());
  const std::optional<std::string> path =
      document ? authoring::entity_at_line(*document, place.position.line) : std::nullopt;
  if (!path) return;
  if (desk_.levels->shows_game()) desk_.levels->show_game(false);
  desk_.levels->of(file_).select({*path});
  first_->show_selection();
  desk_.show_details();
}

void LevelEditor::add_view(QSplitter* row, double pitch, double yaw) {
  row->addWidget(new LevelView(
      desk_, file_,
      authoring::Rover{first_->rover().focus, first_->rover().distance, pitch, yaw, true}));
  even_out(*row);
}

void LevelEditor::split() {
  auto* top = static_cast<QSplitter*>(rows_->widget(0));
  if (top->count() == 1) {
    add_view(top, -quarter_turn, 0);
  } else if (rows_->count() == 1) {
    QSplitter* bottom = make_splitter(Qt::Horizontal);
    rows_->addWidget(bottom);
    add_view(bottom, 0, 0);
    add_view(bottom, 0, quarter_turn);
    even_out(*rows_);
  } else {
    delete rows_->widget(1);
    delete top->widget(1);
  }
  desk_.levels->view = first_;
  first_->setFocus();
}

// As a tool window, it has the main window's keys.
void LevelEditor::open_window() {
  auto* view = new LevelView(desk_, file_, first_->rover());
  view->setParent(this, Qt::Tool);
  view->setAttribute(Qt::WA_DeleteOnClose);
  view->setWindowTitle(qt(file_).replace("[*]", "[*][*]"));
  connect(
      view, &QObject::destroyed, first_,
      [this] {
        if (desk_.levels->view == nullptr) desk_.levels->view = first_;
      },
      Qt::QueuedConnection);
  view->resize(720, 450);
  view->show();
}

}  // namespace magnetar::editor
