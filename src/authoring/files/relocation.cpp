#include "authoring/files/relocation.hpp"

#include <algorithm>
#include <set>

#include "project/asset_names.hpp"

namespace magnetar::authoring {

bool is_within(std::string_view path, std::string_view folder) {
  return folder.empty() ||
         (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

std::string folder_of(std::string_view path) {
  return std::string(path.contains('/') ? path.substr(0, path.rfind('/')) : "");
}

std::string last_part_of(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string path_in(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() ? "" : "/").append(name);
}

std::string ending_of(std::string_view file) {
  if (const std::optional<AssetKind> kind = asset_kind_of(file))
    return std::string(suffix_of(*kind));
  return std::filesystem::path(file).extension();
}

std::string stem_of(std::string_view file) { return names_of(file, ending_of(file)).stem; }

std::array<std::string, 3> spellings_of(const std::string& file) {
  AssetNames names = names_of(file, ending_of(file));
  return {std::move(names.stem), std::move(names.path), std::move(names.file)};
}

std::string place_after(const std::string& path, std::span<const Relocation> wholes) {
  for (const Relocation& whole : wholes) {
    if (is_within(path, whole.from)) return whole.to + path.substr(whole.from.size());
  }
  return path;
}

std::vector<Relocation> parts_of(const Relocation& whole, std::span<const std::string> files) {
  std::vector<Relocation> parts;
  for (const std::string& file : files) {
    if (whole.from.empty() || !is_within(file, whole.from)) continue;
    parts.push_back({file, whole.to.empty() ? "" : whole.to + file.substr(whole.from.size())});
  }
  return parts;
}

std::vector<std::string> names_after(std::span<const std::string> names,
                                     std::span<const Relocation> changes) {
  std::set<std::string> all(names.begin(), names.end());
  for (const Relocation& change : changes) all.erase(change.from);
  for (const Relocation& change : changes) all.insert(change.to);
  all.erase("");
  return {all.begin(), all.end()};
}

std::vector<std::string> folders_after(std::span<const std::string> folders,
                                       const Relocation& whole, std::span<const Relocation> files) {
  std::vector<Relocation> changes = parts_of(whole, folders);
  if (whole.from.empty() && !std::ranges::contains(files, whole.to, &Relocation::to))
    changes.push_back(whole);
  return names_after(folders, changes);
}

}  // namespace magnetar::authoring
