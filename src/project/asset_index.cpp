#include "project/asset_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/files.hpp"
#include "core/spelling.hpp"
#include "core/suggest.hpp"
#include "project/asset_names.hpp"
#include "project/build_marker.hpp"

namespace magnetar {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, asset_kind_count> suffixes{
    ".bp.json",     ".prefab.json", ".scene.json", ".library.json", ".interface.json",
    ".struct.json", ".enum.json",   ".alias.json", ".table.json"};

std::vector<const AssetFile*> of_kind(const NameMap<std::vector<const AssetFile*>>& table,
                                      std::span<const AssetKind> kinds, std::string_view name) {
  std::vector<const AssetFile*> found;
  if (const auto entry = table.find(name); entry != table.end()) found = entry->second;
  std::erase_if(found,
                [&](const AssetFile* asset) { return !std::ranges::contains(kinds, asset->kind); });
  return found;
}

std::span<const AssetKind> kinds_like(const AssetKind& kind) {
  if (std::ranges::contains(class_kinds, kind)) return class_kinds;
  if (std::ranges::contains(value_kinds, kind)) return value_kinds;
  return {&kind, 1};
}

}  // namespace

std::string_view name_of(AssetKind kind) {
  return std::array{"blueprint", "prefab", "scene", "library", "interface",
                    "struct",    "enum",   "alias", "table"}[std::to_underlying(kind)];
}

std::string_view suffix_of(AssetKind kind) { return suffixes[std::to_underlying(kind)]; }

std::optional<AssetKind> asset_kind_of(const fs::path& file) {
  const std::string name = file.filename().string();
  for (std::size_t i = 0; i < suffixes.size(); ++i) {
    if (has_suffix(name, suffixes[i])) return static_cast<AssetKind>(i);
  }
  return std::nullopt;
}

std::expected<std::string, std::string> AssetFile::read() const {
  return text != nullptr ? *text : read_text(path);
}

AssetIndex::AssetIndex(const fs::path& root, bool with_subfolders) : root_(root) {
  std::error_code error;
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                              error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const fs::path& path = entry->path();
    const bool is_hidden = path.filename().string().starts_with('.');
    if (entry->is_directory(ignored)) {
      if (!with_subfolders || is_hidden || fs::exists(path / "magnetar.toml", ignored) ||
          fs::exists(path / build_marker, ignored)) {
        entry.disable_recursion_pending();
      } else if (entry->is_symlink(ignored)) {
        linked_folders_.push_back(path.lexically_relative(root).generic_string());
      }
    } else if (const auto kind = asset_kind_of(path); kind && !is_hidden) {
      files_.push_back({*kind, "", path.lexically_relative(root).generic_string(), path});
    } else if (!is_hidden) {
      other_files_.push_back(path.lexically_relative(root).generic_string());
    }
  }
  name_files();
}

AssetIndex::AssetIndex(fs::path root, std::vector<AssetFile> files,
                       std::vector<std::string> other_files)
    : root_(std::move(root)), other_files_(std::move(other_files)), files_(std::move(files)) {
  name_files();
}

void AssetIndex::name_files() {
  std::ranges::sort(other_files_);
  std::ranges::sort(linked_folders_);
  std::ranges::sort(files_, {}, &AssetFile::file);
  for (AssetFile& asset : files_) {
    const AssetNames names = names_of(asset);
    asset.name = names.stem;
    by_stem_[names.stem].push_back(&asset);
    by_path_[names.path].push_back(&asset);
    by_path_[names.file].push_back(&asset);
  }
  for (AssetFile& asset : files_) {
    if (of_kind(by_stem_, kinds_like(asset.kind), asset.name).size() > 1)
      asset.name = names_of(asset).path;
  }
}

Outcome<const AssetFile*> AssetIndex::find(AssetKind kind, std::string_view reference) const {
  return find({&kind, 1}, reference);
}

Outcome<const AssetFile*> AssetIndex::find(std::span<const AssetKind> kinds,
                                           std::string_view reference) const {
  const std::string name = plain_spelling(reference);
  std::vector<const AssetFile*> found = of_kind(by_path_, kinds, name);
  const bool is_path = !found.empty();
  if (!is_path) found = of_kind(by_stem_, kinds, name);
  if (found.size() <= 1) return found.empty() ? nullptr : found.front();
  std::vector<std::string> paths(found.size());
  std::ranges::transform(found, paths.begin(), is_path ? &AssetFile::file : &AssetFile::name);
  if (is_path)
    return problem(fmt::format("{} have one name", fmt::join(paths, " and ")), "rename one");
  const bool are_alike =
      std::ranges::all_of(found, [&](const AssetFile* one) { return one->kind == found[0]->kind; });
  return problem(fmt::format("{} {}s are named '{}'", found.size(),
                             are_alike ? name_of(found[0]->kind) : "file", reference),
                 fmt::format("write the path of one: {}", fmt::join(paths, ", ")));
}

Outcome<const AssetFile*> AssetIndex::require(AssetKind kind, std::string_view reference) const {
  Outcome<const AssetFile*> found = find(kind, reference);
  if (!found || *found != nullptr) return found;
  if (reference.empty()) {
    return problem(fmt::format("the {}'s name is empty", name_of(kind)), "name one, or write null");
  }
  return problem(fmt::format("unknown {} '{}'", name_of(kind), reference),
                 suggest(reference, all_names(*this, {&kind, 1}),
                         fmt::format("add {}{} to the project", reference,
                                     suffixes[std::to_underlying(kind)])));
}

std::vector<std::string> AssetIndex::names(AssetKind kind) const { return names({&kind, 1}); }

std::vector<std::string> AssetIndex::names(std::span<const AssetKind> kinds) const {
  std::vector<std::string> all;
  for (const AssetFile& asset : files_) {
    if (std::ranges::contains(kinds, asset.kind)) all.push_back(asset.name);
  }
  return all;
}

}  // namespace magnetar
