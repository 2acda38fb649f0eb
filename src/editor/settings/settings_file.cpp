#include "editor/settings/settings_file.hpp"

#include <fmt/ranges.h>

#include "authoring/settings/toml_text.hpp"
#include "core/files.hpp"

namespace magnetar::editor {
namespace {

AssetIndex scenes_of(const Workspace& workspace) {
  std::vector<AssetFile> scenes;
  for (const std::string& file : workspace.files()) {
    if (asset_kind_of(file) == AssetKind::scene) scenes.push_back({AssetKind::scene, "", file});
  }
  return {workspace.target().root, std::move(scenes), {}};
}

}  // namespace

Json setting_at(const Workspace& workspace, const authoring::Path& path) {
  const Document* open = workspace.find(settings_file);
  const auto read = authoring::read_toml(
      open != nullptr ? open->text()
                      : read_text(workspace.target().root / settings_file).value_or(""));
  const Json* found = read ? authoring::find(read->root, path) : nullptr;
  return found != nullptr ? *found : Json();
}

void change_setting(Workspace& workspace, const authoring::Path& path,
                    const std::optional<Json>& value) {
  const Document* open = workspace.find(settings_file);
  if (open == nullptr) return;
  const Outcome<std::string> text = authoring::with_setting(open->text(), path, value);
  if (!text) return workspace.refused(text.error());
  const std::string label = fmt::format("{} {}", value ? "Set" : "Remove", fmt::join(path, "."));
  workspace.change(settings_file, [&](Document& document) { document.set_text(label, *text); });
}

std::string start_scene_of(const Workspace& workspace) {
  if (!workspace.target().has_settings) return {};
  const AssetIndex index = scenes_of(workspace);
  const std::string named = setting_at(workspace, {"start_scene"}).text;
  if (named.empty() && index.files().size() == 1) return index.files()[0].file;
  const AssetFile* scene =
      index.find(AssetKind::scene, named.empty() ? "Main" : named).value_or(nullptr);
  return scene != nullptr ? scene->file : "";
}

void keep_start_scene(Workspace& workspace, const std::string& file) {
  if (file.empty() || file == start_scene_of(workspace)) return;
  const AssetIndex index = scenes_of(workspace);
  const AssetFile* scene = index.find(AssetKind::scene, file).value_or(nullptr);
  if (scene == nullptr) return;
  const bool was_open = workspace.find(settings_file) != nullptr;
  const bool had_edits = workspace.open(settings_file).is_modified();
  change_setting(workspace, {"start_scene"}, Json::string(scene->name));
  if (!had_edits && workspace.save(settings_file) && !was_open) workspace.close(settings_file);
}

}  // namespace magnetar::editor
