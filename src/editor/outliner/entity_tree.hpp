#pragma once

#include <QAbstractItemModel>
#include <QIcon>
#include <unordered_map>

#include "editor/level/open_level.hpp"

namespace magnetar::editor {

// A level's entities for a tree view. It keeps their paths, and looks all else up when asked.
class EntityTree final : public QAbstractItemModel {
 public:
  explicit EntityTree(QObject* owner) : QAbstractItemModel(owner) {}

  // With a query, it is a plain list of the entities that have each of its words in their name,
  // prefab or components. Gives whether the rows are now others.
  bool follow(OpenLevel* level, const QString& query);
  [[nodiscard]] OpenLevel* level() const { return level_; }
  // Empty for no index.
  [[nodiscard]] std::string path_of(const QModelIndex& index) const;
  // Straight after `follow`.
  [[nodiscard]] QModelIndex index_of(const std::string& path) const;

  [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override;
  [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
  [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;

  [[nodiscard]] QStringList mimeTypes() const override;
  [[nodiscard]] QMimeData* mimeData(const QModelIndexList& indexes) const override;
  [[nodiscard]] Qt::DropActions supportedDropActions() const override {
    return Qt::CopyAction | Qt::MoveAction;
  }
  bool dropMimeData(const QMimeData* dropped, Qt::DropAction action, int row, int column,
                    const QModelIndex& parent) override;

 private:
  struct Row {
    std::string path;
    std::size_t parent = 0;
    int number = 0;
    std::vector<std::size_t> children;
  };

  [[nodiscard]] const Row& row_of(const QModelIndex& index) const {
    return rows_[index.isValid() ? index.internalId() : 0];
  }

  QPointer<OpenLevel> level_;
  QString query_;
  std::uint64_t revision_ = 0;
  std::vector<Row> rows_{1};  // the first is above all that are seen
  std::unordered_map<std::string_view, std::size_t> by_path_;  // of what a query has found
};

}  // namespace magnetar::editor
