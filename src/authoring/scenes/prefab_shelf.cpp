#include "authoring/scenes/prefab_shelf.hpp"

#include <algorithm>

namespace magnetar::authoring {
namespace {

constexpr int deepest_prefab = 64;

std::vector<AssetFile> prefabs_among(const std::vector<std::string>& files) {
  std::vector<AssetFile> prefabs;
  for (const std::string& file : files) {
    if (asset_kind_of(file) == AssetKind::prefab)
      prefabs.push_back({.kind = AssetKind::prefab, .file = file, .path = file});
  }
  return prefabs;
}

}  // namespace

PrefabShelf::PrefabShelf(std::shared_ptr<const ComponentTypes> types,
                         const std::vector<std::string>& files, Reader read)
    : types_(std::move(types)), index_({}, prefabs_among(files), {}), read_(std::move(read)) {}

const Json* PrefabShelf::document_of(const std::string& file) {
  const auto [known, is_new] = documents_.try_emplace(file);
  if (is_new) known->second = read_(file);
  return known->second.get();
}

std::shared_ptr<const Scene> PrefabShelf::find(std::string_view name) {
  if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
  std::shared_ptr<const Scene> found = look_up(name);
  if (found != nullptr || depth_ == 0) by_name_.emplace(name, found);
  return found;
}

std::shared_ptr<const Scene> PrefabShelf::look_up(std::string_view name) {
  const Outcome<const AssetFile*> named = index_.find(AssetKind::prefab, name);
  if (!named) return nullptr;
  if (*named != nullptr) return open((*named)->file, (*named)->file, document_of((*named)->file));
  for (const AuthoredText& declared : types_->vocabulary().cpp_prefabs()) {
    if (declared.file != name && "magnetar/" + declared.file != name) continue;
    const std::optional<Json> document = parse_json(declared.text.value_or(""));
    return open(declared.file, "", document ? &*document : nullptr);
  }
  for (const AssetFile& asset : index_.files()) {
    const Json* document = document_of(asset.file);
    if (document != nullptr && std::ranges::contains(names_at(*document, "was"), name))
      return open(asset.file, asset.file, document);
  }
  return nullptr;
}

std::shared_ptr<const Scene> PrefabShelf::open(const std::string& key, const std::string& file,
                                               const Json* document) {
  if (document == nullptr || depth_ == deepest_prefab) return nullptr;
  const auto [known, is_new] = opened_.try_emplace(key);
  if (!is_new) return known->second;
  auto scene = std::make_shared<Scene>(file, true);
  ++depth_;
  scene->update(*document, *this);
  --depth_;
  return known->second = std::move(scene);
}

std::string PrefabShelf::name_of(const std::string& file) const {
  const auto found = std::ranges::find(index_.files(), file, &AssetFile::file);
  return found == index_.files().end() ? "" : found->name;
}

std::shared_ptr<const Scene> PrefabShelf::with_graph(const std::string& blueprint) {
  for (const AssetFile& asset : index_.files()) {
    const Json* document = document_of(asset.file);
    if (document == nullptr || text_at(*document, "graph").empty()) continue;
    const TypeEntry* graph = types_->named(text_at(*document, "graph")).entry;
    if (graph != nullptr && graph->file == blueprint) return find(asset.name);
  }
  return nullptr;
}

Outcome<void> PrefabShelf::check_placing(const Json& source, const std::string& file) {
  if (const std::string_view name = text_at(source, "prefab");
      !name.empty() && contains(name, file))
    return problem("a prefab cannot contain itself", "spawn it from a graph instead");
  for (const char* section : {"entities", "children"}) {
    for (const Json& child : members_at(source, section)) {
      if (Outcome<void> fits = check_placing(child, file); !fits) return fits;
    }
  }
  return {};
}

bool PrefabShelf::contains(std::string_view name, const std::string& file) {
  const std::shared_ptr<const Scene> prefab = find(name);
  if (prefab == nullptr) return false;
  return prefab->file() == file ||
         std::ranges::any_of(prefab->entities(), [&](const SceneEntity* entity) {
           for (; entity->base != nullptr; entity = entity->base) {
             if (entity->prefab->file() == file) return true;
           }
           return false;
         });
}

}  // namespace magnetar::authoring
