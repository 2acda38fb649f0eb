#include "editor/level/open_level.hpp"

#include "authoring/staging/scenery.hpp"
#include "editor/level/levels.hpp"
#include "editor/widgets/paragraph.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::editor {
namespace {

std::uint64_t last_selection_revision = 0;

}  // namespace

OpenLevel::OpenLevel(Desk& owner, const std::string& file)
    : desk(owner),
      scene_(file, asset_kind_of(file) == AssetKind::prefab),
      selection_revision_(++last_selection_revision) {
  if (scene_.is_prefab()) selection_ = {""};
}

OpenLevel::~OpenLevel() = default;

const Json* OpenLevel::document() const {
  const Document* open = desk.workspace.find(file());
  return open != nullptr ? open->json().get() : nullptr;
}

const authoring::Scene& OpenLevel::scene() {
  const std::uint64_t prefabs = desk.levels->prefabs_revision();
  if (!is_stale_ && prefabs_revision_ == prefabs) return scene_;
  const ProfileScope scope("follow scene", "editor");
  is_stale_ = false;
  prefabs_revision_ = prefabs;
  const Json none;
  scene_.update(*(document() != nullptr ? document() : &none), desk.levels->prefabs());
  return scene_;
}

const authoring::Scenery& OpenLevel::scenery() {
  const std::pair revisions(scene().revision(), desk.levels->art_revision());
  if (std::exchange(scenery_revisions_, revisions) != revisions) {
    const ProfileScope scope("stage scene", "editor");
    scenery_ = std::make_unique<authoring::Scenery>(scene_, desk.levels->art());
  }
  return *scenery_;
}

std::vector<const SceneEntity*> OpenLevel::selected() {
  std::vector<const SceneEntity*> entities;
  const authoring::Scene& now = scene();
  for (const std::string& path : selection_) {
    if (const SceneEntity* entity = now.find(path)) entities.push_back(entity);
  }
  return entities;
}

void OpenLevel::select(EntityPaths paths) {
  if (paths == selection_) return;
  finish_typing();
  selection_ = std::move(paths);
  selection_revision_ = ++last_selection_revision;
  desk.levels->selection_changed();
}

void OpenLevel::select(EntityPaths picked, Qt::KeyboardModifiers modifiers) {
  if (!modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier))
    return select(std::move(picked));
  EntityPaths paths = selection_;
  const std::unordered_set<std::string> before(std::from_range, paths);
  const std::unordered_set<std::string> again(std::from_range, picked);
  if (modifiers.testFlag(Qt::ControlModifier))
    std::erase_if(paths, [&](const std::string& path) { return again.contains(path); });
  std::ranges::copy_if(picked, std::back_inserter(paths),
                       [&](const std::string& path) { return !before.contains(path); });
  select(std::move(paths));
}

// The game does not say what came from a prefab, so there each tree is a whole.
void OpenLevel::click(const SceneEntity* hit, Qt::KeyboardModifiers modifiers) {
  if (hit == nullptr) return select({}, modifiers);
  const bool may_go_in =
      selection_.size() == 1 && !modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
  const auto is_part = [&](const SceneEntity& entity) {
    return is_running() ? entity.parent->parent != nullptr : entity.is_inherited;
  };
  while (is_part(*hit) && !(may_go_in && hit->parent->path == selection_[0])) hit = hit->parent;
  select({hit->path}, modifiers);
}

Outcome<void> OpenLevel::try_edit(const std::string& label, const Change& change) {
  if (is_running())
    return problem("only values can be changed in the running game",
                   "switch to the file, or stop the game");
  const ProfileScope scope("edit scene", "editor");
  const authoring::Scene& before = scene();
  EntityPaths made;
  const Outcome<void> done = desk.workspace.try_edit(file(), label, [&](Json& root) {
    SceneEdit editing(root, before);
    return change(editing).transform([&](EntityPaths paths) { made = std::move(paths); });
  });
  if (done && !made.empty()) select(std::move(made));
  return done;
}

bool OpenLevel::edit(const std::string& label, const Change& change) {
  const Outcome<void> done = try_edit(label, change);
  if (!done) desk.workspace.refused(done.error());
  return done.has_value();
}

void OpenLevel::assign(const std::string& label, const std::vector<Assignment>& assignments) {
  edit(label, [&](SceneEdit& editing) {
    return editing.assign(assignments).transform([] { return EntityPaths(); });
  });
}

void OpenLevel::drag(std::span<const std::pair<std::string, Transform>> places) {
  scene();
  scene_.drag(places);
  desk.levels->changed();
}

}  // namespace magnetar::editor
