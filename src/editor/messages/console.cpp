#include "editor/messages/console.hpp"

#include <QAbstractListModel>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QVBoxLayout>
#include <deque>
#include <ranges>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {

class Console::Model final : public QAbstractListModel {
 public:
  using QAbstractListModel::QAbstractListModel;

  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/ = {}) const override {
    return static_cast<int>(lines.size());
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    using enum Message::Kind;
    const Message& line = lines[index.row()];
    if (role == Qt::DisplayRole) return as_short_line(line.text, 1000);
    if (role == Qt::ToolTipRole && line.text.size() > 100)
      return as_tooltip(line.text.substr(0, 2000));
    if (role != Qt::ForegroundRole) return {};
    return line.kind == error     ? theme().error
           : line.kind == warning ? theme().warning
           : line.kind == printed ? theme().text
           : line.kind == logged  ? theme().faint
                                  : theme().accent;
  }

  void add(const std::vector<Message>& messages) {
    std::deque<Message> fresh;
    for (const Message& message : messages) {
      if (message.text.empty()) fresh.push_back(message);
      for (const auto line : message.text | std::views::split('\n') | std::views::take(most_lines))
        fresh.push_back({message.kind, std::string(std::string_view(line).substr(0, longest_line)),
                         message.place});
    }
    if (fresh.empty()) return;
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(fresh.size()) - 1);
    lines.append_range(fresh | std::views::as_rvalue);
    endInsertRows();
    // In large steps, since each costs the filter a pass over all.
    if (rowCount() > most_lines) drop(rowCount() - most_lines * 9 / 10);
  }

  void drop(int count) {
    if (count == 0) return;
    beginRemoveRows({}, 0, count - 1);
    lines.erase(lines.begin(), lines.begin() + count);
    endRemoveRows();
  }

  std::deque<Message> lines;

 private:
  static constexpr int most_lines = 20'000;
  static constexpr std::size_t longest_line = 16'384;
};

Console::Console(Desk& desk) : model_(new Model(this)) {
  setObjectName("panel");
  setAttribute(Qt::WA_StyledBackground);
  auto* filtered = new QSortFilterProxyModel(this);
  filtered->setSourceModel(model_);
  filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);
  list_ = make_long_list(filtered, 19);
  list_->setFont(code_font());
  auto* filter = new QLineEdit;
  filter->setPlaceholderText("Filter");
  filter->setClearButtonEnabled(true);
  filter->setMaximumWidth(240);
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 4, 6, 0);
  row->addWidget(filter);
  row->addStretch();
  row->addWidget(make_button(icon(Icon::close), "Clear the console",
                             [this] { model_->drop(model_->rowCount()); }));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(3);
  column->addLayout(row);
  column->addWidget(list_);

  connect(filter, &QLineEdit::textChanged, filtered, &QSortFilterProxyModel::setFilterFixedString);
  connect(list_, &QAbstractItemView::clicked, this,
          [this, &desk, filtered](const QModelIndex& index) {
            desk.show(model_->lines[filtered->mapToSource(index).row()].place);
          });
  desk.play.heard.listen(this, [this](const std::vector<Message>& messages) {
    const bool follows =
        list_->verticalScrollBar()->value() == list_->verticalScrollBar()->maximum();
    model_->add(messages);
    if (follows) list_->scrollToBottom();
  });
}

QStringList Console::lines() const {
  QStringList all;
  for (const Message& line : model_->lines) all << qt(line.text);
  return all;
}

void Console::keyPressEvent(QKeyEvent* event) {
  if (!event->matches(QKeySequence::Copy)) return QWidget::keyPressEvent(event);
  QModelIndexList chosen = list_->selectionModel()->selectedRows();
  std::ranges::sort(chosen, {}, &QModelIndex::row);
  QStringList text;
  for (const QModelIndex& index : chosen)
    text << qt(
        model_->lines[static_cast<QSortFilterProxyModel*>(list_->model())->mapToSource(index).row()]
            .text);
  QGuiApplication::clipboard()->setText(text.join('\n'));
}

}  // namespace magnetar::editor
