#include "editor/outliner/entity_tree.hpp"

#include <QMimeData>

#include "authoring/staging/appearance.hpp"
#include "editor/assets/asset_tree.hpp"
#include "editor/basics/text.hpp"
#include "editor/level/placing.hpp"
#include "editor/look/icons.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

// It stands for the level's selection.
constexpr const char* entities_mime = "application/x-magnetar-selected-entities";

bool matches(const Scene& scene, const SceneEntity& entity, const QStringList& words) {
  std::string text = entity.name + ' ' + entity.prefab_name;
  for (const ComponentUse& use : scene.components_of(entity) | std::views::drop(1))
    (text += ' ') += use.type->name;
  const QString all = qt(text);
  return std::ranges::all_of(
      words, [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

QIcon icon_for(const Scene& scene, const SceneEntity& entity) {
  if (!entity.prefab_name.empty())
    return icon(Icon::cube, entity.base != nullptr ? &Theme::accent : &Theme::error);
  const Appearance& look = appearance_of(scene, entity);
  return icon(look.camera               ? Icon::camera
              : look.lamp               ? Icon::light
              : look.body               ? Icon::cube
              : look.sky                ? Icon::globe
              : look.emits              ? Icon::dispatcher
              : entity.children.empty() ? Icon::entity
                                        : Icon::folder);
}

}  // namespace

bool EntityTree::follow(OpenLevel* level, const QString& query) {
  const Scene* scene = level != nullptr ? &level->scene() : nullptr;
  const QStringList words = query.split(' ', Qt::SkipEmptyParts);
  const std::uint64_t revision = scene == nullptr  ? 0
                                 : words.isEmpty() ? scene->shape_revision()
                                                   : scene->revision();
  if (level == level_ && query == query_ && revision == revision_) return false;
  const bool is_same_search = level == level_ && query == query_ && !words.isEmpty();
  level_ = level;
  query_ = query;
  revision_ = revision;

  std::vector<Row> rows(1);
  if (scene != nullptr && words.isEmpty()) rows.reserve(scene->entities().size() + 1);
  std::unordered_map<const SceneEntity*, std::size_t> numbers;
  for (const SceneEntity* entity :
       scene != nullptr ? scene->entities() : std::span<const SceneEntity* const>()) {
    if (!words.isEmpty() && !matches(*scene, *entity, words)) continue;
    const std::size_t above = words.isEmpty() ? numbers[entity->parent] : 0;
    if (!entity->children.empty()) numbers[entity] = rows.size();
    rows[above].children.push_back(rows.size());
    rows.push_back({entity->path, above, static_cast<int>(rows[above].children.size()) - 1});
  }
  if (is_same_search && std::ranges::equal(rows, rows_, {}, &Row::path, &Row::path)) return false;
  beginResetModel();
  rows_ = std::move(rows);
  by_path_.clear();
  for (std::size_t i = 1; i < rows_.size() && !words.isEmpty(); ++i)
    by_path_.emplace(rows_[i].path, i);
  endResetModel();
  return true;
}

std::string EntityTree::path_of(const QModelIndex& index) const { return row_of(index).path; }

QModelIndex EntityTree::index_of(const std::string& path) const {
  const SceneEntity* entity =
      level_ != nullptr && by_path_.empty() ? level_->scene().find(path) : nullptr;
  if (entity != nullptr)
    return index(static_cast<int>(entity->row), 0,
                 entity->parent != nullptr ? index_of(entity->parent->path) : QModelIndex());
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? QModelIndex()
                                 : createIndex(rows_[found->second].number, 0, found->second);
}

QModelIndex EntityTree::index(int row, int column, const QModelIndex& parent) const {
  const std::vector<std::size_t>& children = row_of(parent).children;
  return row >= 0 && row < std::ssize(children) && column == 0 ? createIndex(row, 0, children[row])
                                                               : QModelIndex();
}

QModelIndex EntityTree::parent(const QModelIndex& child) const {
  const std::size_t above = row_of(child).parent;
  return above == 0 ? QModelIndex() : createIndex(rows_[above].number, 0, above);
}

int EntityTree::rowCount(const QModelIndex& parent) const {
  return static_cast<int>(row_of(parent).children.size());
}

QVariant EntityTree::data(const QModelIndex& index, int role) const {
  const SceneEntity* entity =
      level_ != nullptr ? level_->scene().find(row_of(index).path) : nullptr;
  if (entity == nullptr) return {};
  switch (role) {
    case Qt::DisplayRole:
      return as_short_line(query_.trimmed().isEmpty() || entity->path.empty() ? entity->name
                                                                              : entity->path);
    case Qt::DecorationRole: return icon_for(level_->scene(), *entity);
    case Qt::ForegroundRole: return entity->is_inherited ? QVariant(theme().faint) : QVariant();
    case Qt::ToolTipRole: {
      std::string text = entity->instance().prefab_name.empty()
                             ? ""
                             : "From the prefab " + entity->instance().prefab_name + "\n";
      for (const ComponentUse& use : level_->scene().components_of(*entity))
        (text += use.type->name) += ", ";
      return as_tooltip(text.substr(0, text.size() - 2));
    }
    default: return {};
  }
}

Qt::ItemFlags EntityTree::flags(const QModelIndex& index) const {
  const Qt::ItemFlags editing = level_ == nullptr || level_->is_running()
                                    ? Qt::ItemFlags()
                                    : Qt::ItemIsDropEnabled | Qt::ItemIsDragEnabled;
  return index.isValid() ? editing | Qt::ItemIsEnabled | Qt::ItemIsSelectable
                         : editing & Qt::ItemIsDropEnabled;
}

QStringList EntityTree::mimeTypes() const { return {entities_mime, files_mime_type}; }

QMimeData* EntityTree::mimeData(const QModelIndexList& /*indexes*/) const {
  auto* dragged = new QMimeData;
  dragged->setData(entities_mime, QByteArray::number(QCoreApplication::applicationPid()));
  return dragged;
}

// It says that it took nothing, so that the view leaves the rows to the next `follow`.
bool EntityTree::dropMimeData(const QMimeData* dropped, Qt::DropAction /*action*/, int row,
                              int /*column*/, const QModelIndex& parent) {
  if (level_ == nullptr || (row >= 0 && !query_.trimmed().isEmpty())) return false;
  const std::string above = path_of(parent);
  if (dropped->data(entities_mime).toLongLong() != QCoreApplication::applicationPid()) {
    place_files(*level_, placeable_files(level_->desk, *dropped), above, std::nullopt);
    return false;
  }
  const std::string next = path_of(index(row, 0, parent));
  level_->edit("Move in the tree", [&](SceneEdit& edit) {
    return edit.move(level_->selection(), above, next.substr(next.rfind('/') + 1));
  });
  return false;
}

}  // namespace magnetar::editor
