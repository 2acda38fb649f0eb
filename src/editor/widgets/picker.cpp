#include "editor/widgets/picker.hpp"

#include <QAbstractListModel>
#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QThreadPool>
#include <QVBoxLayout>
#include <mutex>

#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/lists.hpp"

namespace magnetar::editor {

struct Picker::Shelf {
  std::function<std::vector<Choice>()> make;
  std::once_flag is_made;
  std::optional<authoring::SearchIndex> index;
};

class Picker::Model final : public QAbstractListModel {
 public:
  explicit Model(Picker* picker) : QAbstractListModel(picker), shelf_(picker->shelf_) {}

  [[nodiscard]] const Choice& at(int row) const { return shelf_->index->choices()[rows_[row]]; }
  void set(std::vector<std::uint32_t> rows) {
    beginResetModel();
    rows_ = std::move(rows);
    endResetModel();
  }
  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/ = {}) const override {
    return static_cast<int>(rows_.size());
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    return role == Qt::DisplayRole ? as_short_line(at(index.row()).title) : QVariant();
  }

 private:
  std::shared_ptr<Shelf> shelf_;
  std::vector<std::uint32_t> rows_;
};

class Picker::Row final : public QStyledItemDelegate {
 public:
  explicit Row(Picker* picker) : QStyledItemDelegate(picker), picker_(*picker) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const Choice& choice = picker_.model_->at(index.row());
    if (option.state.testFlag(QStyle::State_Selected))
      painter->fillRect(option.rect, theme().selection);
    QRect room = option.rect.adjusted(8, 0, -8, 0);
    if (picker_.request_.color) {
      dot_icon(picker_.request_.color(choice.key))
          .paint(painter, {room.left(), room.center().y() - 7, 16, 16});
      room.setLeft(room.left() + 24);
    }
    const QFontMetrics& metrics = option.fontMetrics;
    const QString title = metrics.elidedText(index.data().toString(), Qt::ElideRight, room.width());
    painter->setPen(theme().text);
    painter->drawText(room, Qt::AlignVCenter, title);
    room.setLeft(room.left() + metrics.horizontalAdvance(title) + 16);
    painter->setPen(theme().faint);
    painter->drawText(
        room, Qt::AlignVCenter | Qt::AlignRight,
        metrics.elidedText(as_short_line(choice.detail), Qt::ElideLeft, room.width()));
  }

 private:
  Picker& picker_;
};

Picker::Picker(QWidget* parent, Request request)
    : Popup(parent),
      request_(std::move(request)),
      shelf_(std::make_shared<Shelf>(request_.choices)),
      model_(new Model(this)),
      field_(new QLineEdit),
      list_(make_long_list(model_, 25)),
      doc_(plain_label()),
      nothing_(plain_label("Nothing matches. Try fewer words.")) {
  nothing_->setProperty("role", "faint");
  nothing_->setParent(list_);
  nothing_->move(10, 6);
  nothing_->hide();
  field_->setPlaceholderText(request_.prompt);
  field_->addAction(icon(Icon::search), QLineEdit::LeadingPosition);
  field_->installEventFilter(this);
  list_->setItemDelegate(new Row(this));
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setSelectionMode(QAbstractItemView::SingleSelection);
  doc_->setProperty("role", "faint");
  doc_->setWordWrap(true);
  doc_->setAlignment(Qt::AlignTop);
  doc_->setFixedHeight(50);
  doc_->setContentsMargins(6, 2, 6, 0);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 6, 6, 6);
  column->addWidget(field_);
  column->addWidget(list_);
  column->addWidget(doc_);
  doc_->setVisible(request_.shows_docs);
  connect(field_, &QLineEdit::textChanged, this, &Picker::search);
  connect(list_, &QAbstractItemView::clicked, this, &Picker::accept);
  connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, &Picker::show_doc);
  resize(request_.shows_docs ? QSize(420, 410) : QSize(300, 330));
  search();
}

Picker* Picker::open(QWidget* parent, QPoint global, Request request) {
  auto* picker = new Picker(parent, std::move(request));
  picker->open_at(global);
  picker->field_->setFocus();
  return picker;
}

Picker* Picker::open(QWidget* parent, QPoint global, const std::vector<std::string>& names,
                     std::function<void(const std::string& name)> picked) {
  const auto choices = [names] {
    std::vector<Choice> all;
    all.reserve(names.size());
    for (const std::string& name : names) all.push_back({name, name.empty() ? "(none)" : name});
    return all;
  };
  return open(parent, global, {"Search", choices, std::move(picked)});
}

void Picker::search() {
  QThreadPool::globalInstance()->start([shelf = shelf_, self = QPointer(this), number = ++asked_,
                                        query = field_->text().toStdString()] {
    std::call_once(shelf->is_made, [&] { shelf->index.emplace(shelf->make()); });
    QMetaObject::invokeMethod(
        qApp,
        [self, number, found = shelf->index->search(query)] {
          if (!self.isNull()) self->show_results(number, found);
        },
        Qt::QueuedConnection);
  });
}

void Picker::show_results(int number, std::vector<std::uint32_t> found) {
  if (number < shown_ || !isVisible()) return;
  shown_ = number;
  model_->set(std::move(found));
  list_->setCurrentIndex(model_->index(0));
  show_doc();
  if (is_current() && std::exchange(accepts_next_, false)) accept();
}

void Picker::show_doc() {
  const QModelIndex current = list_->currentIndex();
  doc_->setText(current.isValid() ? qt(model_->at(current.row()).doc) : "");
  nothing_->setVisible(!current.isValid());
}

void Picker::accept() {
  if (!list_->currentIndex().isValid()) return;
  const std::string key = model_->at(list_->currentIndex().row()).key;
  const auto picked = request_.picked;
  close();
  picked(key);
}

std::vector<std::string> Picker::keys() const {
  std::vector<std::string> all(model_->rowCount());
  for (int row = 0; row < model_->rowCount(); ++row) all[row] = model_->at(row).key;
  return all;
}

bool Picker::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::KeyPress) return false;
  switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown: QCoreApplication::sendEvent(list_, event); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
      accepts_next_ = !is_current();
      if (is_current()) accept();
      return true;
    default: return false;
  }
}

}  // namespace magnetar::editor
