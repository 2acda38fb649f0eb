#include "host/plugin/editor_libraries.hpp"

#include "core/ascii.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "host/plugin/inner_path.hpp"
#include "host/plugin/project_code.hpp"
#include "json/read.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

// A game does not read this part of a manifest, so that no fault in it can stop one.
std::optional<live::EditorLibrary> named_by(const PluginManifest& plugin, const fs::path& root,
                                            Diagnostics& diagnostics) {
  const fs::path manifest = root / plugin.name_at.file;
  const auto document =
      json::parse(read_text(manifest).value_or(""), plugin.name_at.file, diagnostics);
  const json::Value* entry = document ? document->find("editor_library") : nullptr;
  if (entry == nullptr) return std::nullopt;
  const json::Value* file = entry->find("file");
  const json::Value* digest = entry->find("sha256");
  if (file == nullptr || digest == nullptr || !is_path_within(file->text)) {
    diagnostics.warning(
        {plugin.name_at.file, entry->position},
        R"("editor_library" must have a "file" within the plugin's folder, and its "sha256")",
        "build the plugin again, which writes this file");
    return std::nullopt;
  }
  return live::EditorLibrary{plugin.name, manifest.parent_path() / file->text,
                             ascii::lower_case(digest->text)};
}

}  // namespace

bool has_own_editor_part(const Plugins& plugins) {
  std::error_code ignored;
  return plugins.has_own_code() &&
         fs::exists(plugins.manifests().back().library.parent_path() / "has_editor_part", ignored);
}

std::vector<live::EditorLibrary> find_editor_libraries(const Target& target, const Plugins& plugins,
                                                       Diagnostics& diagnostics) {
  if (!target.is_trusted) return {};
  const std::span all = plugins.manifests();
  const std::span installed = all.first(all.size() - (plugins.has_own_code() ? 1 : 0));
  std::vector<live::EditorLibrary> libraries;
  for (const PluginManifest& plugin : installed) {
    if (auto library = named_by(plugin, target.root, diagnostics))
      libraries.push_back(std::move(*library));
  }
  if (has_own_editor_part(plugins)) {
    const fs::path file = build_editor_part(target, installed, diagnostics);
    libraries.push_back({all.back().name, file, read_bytes(file).transform(sha256).value_or("")});
  }
  return libraries;
}

}  // namespace magnetar::host
