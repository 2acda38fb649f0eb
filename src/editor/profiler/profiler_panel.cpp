#include "editor/profiler/profiler_panel.hpp"

#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>
#include <QVBoxLayout>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/profiler/flame_graph.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/widgets/lists.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {
namespace {

using State = Recorder::State;

constexpr std::size_t most_totals = 500;

// A line of the totals, for a scope or a node.
struct Total {
  std::uint32_t number;
  QString name;
  std::array<double, 3> figures;  // its own time, all of it, and its calls
};

QString label_of(const std::filesystem::path& file) {
  const QDateTime made = time_of_capture(file);
  return made.isValid() ? made.toString("yyyy-MM-dd  HH:mm:ss")
                        : as_caption(file.filename().native());
}

QString name_of(const Capture::Scope& scope) {
  return as_short_line(scope.process, 20) + "  ›  " + as_short_line(scope.name, 120);
}

QFileDialog* ask_for_file(QWidget* parent, const QString& title,
                          std::function<void(const std::filesystem::path&)> take) {
  auto* dialog = new QFileDialog(parent, title, {}, "Chrome traces (*.json);;All files (*)");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                   [take = std::move(take)](const QString& file) { take(file.toStdString()); });
  return dialog;
}

}  // namespace

void open_trace(QWidget* parent, Recorder& recorder) {
  QFileDialog* dialog =
      ask_for_file(parent, "Open a Trace", std::bind_front(&Recorder::open, &recorder));
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

void export_trace(QWidget* parent, Recorder& recorder) {
  QFileDialog* dialog =
      ask_for_file(parent, "Export the Capture", std::bind_front(&Recorder::export_to, &recorder));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("json");
  dialog->selectFile(qt(recorder.file().filename().native()));
  dialog->open();
}

ProfilerPanel::ProfilerPanel(Desk& desk, Recorder& recorder)
    : desk_(desk),
      recorder_(recorder),
      state_(plain_label()),
      search_(new QLineEdit),
      banner_(new Banner),
      graph_(new FlameGraph),
      totals_(make_tree({"Scope", "Self", "Total", "Calls"})) {
  setObjectName("panel");
  setAttribute(Qt::WA_StyledBackground);
  totals_->setObjectName("profiler/totals");
  QHeaderView* header = totals_->header();
  header->setStretchLastSection(false);
  header->setSectionResizeMode(0, QHeaderView::Stretch);
  for (int column = 1; column < 4; ++column) {
    header->resizeSection(column, 62);
    totals_->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  }
  header->setSectionsClickable(true);
  header->setSortIndicator(1, Qt::DescendingOrder);
  auto* split = new QSplitter;
  split->addWidget(graph_);
  split->addWidget(totals_);
  split->setStretchFactor(0, 1);
  split->setSizes({600, 360});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(make_bar());
  column->addWidget(banner_);
  column->addWidget(split, 1);
  setFocusProxy(graph_);

  connect(header, &QHeaderView::sectionClicked, this, &ProfilerPanel::show_totals);
  connect(totals_, &QTreeWidget::itemSelectionChanged, this, &ProfilerPanel::highlight);
  connect(totals_, &QTreeWidget::itemActivated, this,
          [this](QTreeWidgetItem* item) { go_to_total(totals_->indexOfTopLevelItem(item)); });
  connect(search_, &QLineEdit::textChanged, this, &ProfilerPanel::show_totals);
  connect(search_, &QLineEdit::returnPressed, this, [this] { go_to_total(0); });
  connect(&ticker_, &QTimer::timeout, this, &ProfilerPanel::show_state);
  recorder.changed.listen(this, [this] { follow_recorder(); });
  follow_recorder();
}

QLayout* ProfilerPanel::make_bar() {
  record_ = make_button({}, "Start or stop recording", [this] { recorder_.toggle(); });
  record_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  captures_ = new QPushButton;
  captures_->setObjectName("profiler/captures");
  captures_->setProperty("chooses", true);
  captures_->setMaximumWidth(220);
  connect(captures_, &QPushButton::clicked, this, &ProfilerPanel::offer_captures);
  export_ = make_button(icon(Icon::save), "Export as a Chrome trace",
                        [this] { export_trace(this, recorder_); });
  state_->setProperty("role", "faint");
  state_->setMinimumWidth(1);
  search_->setObjectName("profiler/search");
  search_->setPlaceholderText("Search");
  search_->setClearButtonEnabled(true);
  search_->addAction(icon(Icon::search), QLineEdit::LeadingPosition);
  search_->setMaximumWidth(220);
  by_node_ =
      make_button(icon(Icon::graph), "List the time of each node", [this] { show_totals(); });
  by_node_->setCheckable(true);
  by_node_->setText("Nodes");
  by_node_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(6, 4, 6, 4);
  bar->setSpacing(6);
  for (QWidget* part : std::initializer_list<QWidget*>{record_, captures_, export_})
    bar->addWidget(part);
  bar->addWidget(state_, 1);
  bar->addWidget(search_, 1);
  bar->addWidget(by_node_);
  return bar;
}

void ProfilerPanel::offer_captures() {
  QMenu* menu = passing_menu(this);
  for (const std::filesystem::path& file : recorder_.kept())
    menu->addAction(label_of(file), this, [this, file] { recorder_.open(file); });
  menu->addSeparator();
  menu->addAction("Open a Trace…", this, [this] { open_trace(this, recorder_); });
  menu->popup(below(captures_));
}

void ProfilerPanel::follow_recorder() {
  const State state = recorder_.state();
  record_->setText(state == State::idle        ? "Record"
                   : state == State::recording ? "Stop"
                                               : "Go Without");
  record_->setIcon(state == State::idle ? icon(Icon::chart, &Theme::accent)
                                        : icon(Icon::stop, &Theme::error));
  state == State::recording ? ticker_.start(1000) : ticker_.stop();
  if (std::exchange(shown_, recorder_.capture()) != shown_) {
    graph_->show_capture(shown_);
    show_totals();
  }
  captures_->setText(shown_ != nullptr ? label_of(recorder_.file()) : "Earlier Captures…");
  export_->setEnabled(shown_ != nullptr);
  show_state();
  if (state != State::idle || recorder_.is_busy()) return banner_->hide();
  if (!recorder_.fault().isEmpty())
    return banner_->tell(Banner::Tone::alarm, recorder_.fault(), {{"OK"}});
  if (shown_ != nullptr && !shown_->note.empty())
    banner_->tell(Banner::Tone::notice, as_short_line(shown_->note, 500), {{"OK"}});
}

void ProfilerPanel::show_state() {
  QString text = shown_ != nullptr ? qt(time_text(static_cast<double>(shown_->length))) : "";
  if (recorder_.is_busy()) text = "Working…";
  if (recorder_.state() == State::recording)
    text = QString("Recording… %1 s").arg(recorder_.seconds(), 0, 'f', 0);
  if (recorder_.state() == State::awaiting_game)
    text = "Waiting for the game, which answers at the end of its tick…";
  state_->setText(text);
}

void ProfilerPanel::show_totals() {
  totals_->clear();
  const bool is_by_node = by_node_->isChecked();
  totals_->headerItem()->setText(0, is_by_node ? "Node" : "Scope");
  for (const int column : {2, 3}) totals_->setColumnHidden(column, is_by_node);
  if (shown_ == nullptr) return;
  std::vector<Total> all;
  const auto add = [&, wanted = search_->text().trimmed()](Total total) {
    if (total.name.contains(wanted, Qt::CaseInsensitive)) all.push_back(std::move(total));
  };
  for (std::uint32_t i = 0; i < (is_by_node ? shown_->nodes.size() : shown_->scopes.size()); ++i) {
    if (is_by_node) {
      const Capture::Node& node = shown_->nodes[i];
      const std::string graph = node.at.graph == event_graph ? "" : node.at.graph + "  ›  ";
      add({i, as_short_line(node.owner + "  ›  " + graph + node.at.node), {node.total}});
    } else {
      const Capture::Scope& scope = shown_->scopes[i];
      add({i, name_of(scope), {scope.self, scope.total, static_cast<double>(scope.count)}});
    }
  }
  const int order = std::min(totals_->header()->sortIndicatorSection(), is_by_node ? 1 : 3);
  std::ranges::stable_sort(all, [order](const Total& one, const Total& other) {
    return order == 0 ? one.name < other.name : one.figures[order - 1] > other.figures[order - 1];
  });
  for (const Total& total : all | std::views::take(most_totals)) {
    auto* item = new QTreeWidgetItem(
        totals_, {total.name, qt(time_text(total.figures[0])), qt(time_text(total.figures[1])),
                  QString::number(total.figures[2], 'f', 0)});
    item->setData(0, Qt::UserRole, total.number);
    item->setToolTip(0, as_tooltip(total.name.toStdString()));
    for (const int column : {1, 2, 3})
      item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  }
  highlight();
}

void ProfilerPanel::highlight() {
  const QString wanted = search_->text().trimmed();
  const QTreeWidgetItem* chosen = totals_->selectedItems().value(0);
  if (by_node_->isChecked() || (chosen == nullptr && wanted.isEmpty()))
    return graph_->highlight({});
  std::vector<bool> scopes(shown_->scopes.size());
  for (std::uint32_t i = 0; i < scopes.size(); ++i) {
    scopes[i] = chosen != nullptr
                    ? chosen->data(0, Qt::UserRole) == i
                    : name_of(shown_->scopes[i]).contains(wanted, Qt::CaseInsensitive);
  }
  graph_->highlight(std::move(scopes));
}

void ProfilerPanel::go_to_total(int row) {
  const QTreeWidgetItem* item = totals_->topLevelItem(row);
  if (item == nullptr) return;
  const std::uint32_t number = item->data(0, Qt::UserRole).toUInt();
  by_node_->isChecked() ? desk_.show(shown_->nodes[number].at) : graph_->go_to_longest(number);
}

}  // namespace magnetar::editor
