#include "project/asset_names.hpp"

#include <algorithm>

#include "core/spelling.hpp"

namespace magnetar {

AssetNames names_of(std::string_view file, std::string_view suffix) {
  const std::string path = plain_spelling(file.substr(0, file.size() - suffix.size()));
  // A name may end in a backslash, which must not leave it empty.
  return {path.substr(path.rfind('/', path.find_last_not_of('/')) + 1), path, plain_spelling(file)};
}

AssetNames names_of(const AssetFile& asset) { return names_of(asset.file, suffix_of(asset.kind)); }

std::vector<std::string> all_names(const AssetIndex& index, std::span<const AssetKind> kinds) {
  std::vector<std::string> all;
  for (const AssetFile& asset : index.files()) {
    if (!std::ranges::contains(kinds, asset.kind)) continue;
    const AssetNames names = names_of(asset);
    all.insert(all.end(), {names.stem, names.path, names.file});
  }
  return all;
}

}  // namespace magnetar
