#include "host/session/scene_succession.hpp"

#include <algorithm>

#include "engine/reload/authored_changes.hpp"

namespace magnetar::host {
namespace {

bool have_same_plans(const AssetIndex& a, const AssetIndex& b) {
  return a.other_files() == b.other_files() &&
         std::ranges::equal(a.files(), b.files(), [](const AssetFile& x, const AssetFile& y) {
           const bool is_plan = x.kind == AssetKind::scene || x.kind == AssetKind::prefab;
           return x.file == y.file && (!is_plan || x.text == y.text);
         });
}

bool reads_alike(const Project::Scene& scene, Migration& migration) {
  for (const auto& [type, names] : scene.file.overrides) {
    for (const auto& [name, resembles_default] : names) {
      if (!migration.keeps_field(*type, name, resembles_default)) return false;
    }
  }
  return std::ranges::all_of(scene.file.plan.items,
                             [](const Plan::Item& item) { return item.unknown.empty(); });
}

}  // namespace

SceneSuccession::SceneSuccession(const Succession& files, GameWorld& world, Migration& migration)
    : files_(files), world_(world), migration_(migration) {
  std::unordered_map<const Plan*, const Project::Scene*> successors;
  for (Project::Scene& before : files.earlier.scenes()) {
    if (!before.is_read) continue;
    const AssetFile& former = *before.asset;
    const bool is_prefab = former.kind == AssetKind::prefab;
    if (const AssetFile* heir = files.of_file(former)) {
      successors[&before.file.plan] =
          pairs_.emplace_back(&before, &files.later.note_scene(*heir)).after;
      have_prefabs_changed_ |= is_prefab && former.read() != heir->read();
    } else if (is_prefab) {
      lost_prefabs_.push_back(&before.file.plan);
    } else if (world.current_scene == asset_id(former.name)) {
      files.later.environment.diagnostics.error(
          {former.file}, "this scene is being played, and is gone",
          R"(if it was renamed, list the old name under "was"; otherwise start the game again)");
    }
  }
  for (const auto* plans : {&world.prefabs, &world.scenes}) {
    for (const auto& [id, plan] : *plans) {
      if (const Project::Scene* after = find_or_null(successors, plan))
        names_.emplace_back(id, after);
    }
  }
}

void SceneSuccession::spare_reading() {
  keeps_scenes_ = !files_.later.environment.diagnostics.has_errors() &&
                  have_same_plans(files_.earlier.index, files_.later.index) &&
                  migration_.keeps_literals() &&
                  std::ranges::all_of(files_.earlier.scenes(),
                                      std::bind_back(reads_alike, std::ref(migration_)));
  for (const auto& [before, after] : pairs_) {
    if (after->asset->kind == AssetKind::scene) after->is_read = keeps_scenes_;
  }
}

void SceneSuccession::apply(const Types::Table& former) {
  for (const auto& [id, scene] : names_)
    (scene->asset->kind == AssetKind::prefab ? world_.prefabs : world_.scenes)
        .emplace(id, &scene->file.plan);

  AuthoredChanges changes(world_, former, migration_);
  for (const Plan* prefab : lost_prefabs_) changes.forget_copies(*prefab);
  for (const auto& [before, after] : pairs_) {
    if (!after->is_read) continue;
    if (before->asset->kind == AssetKind::prefab) {
      changes.change_prefab(before->file.plan, after->file.plan);
    } else if (!keeps_scenes_) {
      changes.change_scene(before->file.plan, after->file.plan,
                           !have_prefabs_changed_ && before->asset->read() != after->asset->read());
    } else {
      changes.carry_over(after->file.plan = std::move(before->file.plan));
      for (auto& [type, names] : before->file.overrides)
        after->file.overrides.emplace(migration_.successor(*type), std::move(names));
    }
  }
  changes.change_defaults();
}

}  // namespace magnetar::host
