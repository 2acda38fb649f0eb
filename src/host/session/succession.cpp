#include "host/session/succession.hpp"

#include <algorithm>

namespace magnetar::host {
namespace {

std::span<const AssetKind> kinds_like(const AssetKind& kind) {
  if (std::ranges::contains(class_kinds, kind)) return class_kinds;
  if (std::ranges::contains(value_kinds, kind)) return value_kinds;
  return {&kind, 1};
}

}  // namespace

// The path comes first, since a name changes when another file comes to share its stem.
const AssetFile* Succession::of_file(const AssetFile& former) const {
  const std::span<const AssetKind> kinds = kinds_like(former.kind);
  for (const std::string* reference : {&former.file, &former.name}) {
    if (const AssetFile* same = later.index.find(kinds, *reference).value_or(nullptr)) return same;
  }
  if (const AssetFile* renamed = later.survey().renamed(kinds, former.name)) return renamed;
  for (const AssetFile& asset : later.index.files()) {
    if (asset.kind != former.kind ||
        earlier.index.find(kinds, asset.file).value_or(nullptr) != nullptr)
      continue;
    const bool undoes_rename = earlier.survey().renamed(kinds, asset.name) == &former;
    if (undoes_rename || (asset.text && former.text && *asset.text == *former.text)) return &asset;
  }
  return nullptr;
}

const TypeInfo* Succession::of_type(const TypeInfo& former) const {
  const AssetKind kind =
      former.kind == TypeKind::component ? AssetKind::blueprint : AssetKind::structure;
  const AssetFile* file = earlier.index.find(kinds_like(kind), former.name).value_or(nullptr);
  const AssetFile* heir = file != nullptr ? of_file(*file) : nullptr;
  return heir != nullptr ? later.type_in(*heir) : nullptr;
}

}  // namespace magnetar::host
