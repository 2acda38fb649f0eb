#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "project/asset_index.hpp"

namespace magnetar::host {

// What a project's files say of themselves, and their names do not. Taking it reads every file, so
// it is put off until it is needed. It reports nothing: a file's errors come when that is opened.
class Survey {
 public:
  using PrefabGraph = std::pair<const AssetFile*, std::string>;

  explicit Survey(const AssetIndex& index);

  // The file that lists the name under "was", or null.
  [[nodiscard]] const AssetFile* renamed(AssetKind kind, std::string_view name) const;
  [[nodiscard]] const AssetFile* renamed(std::span<const AssetKind> kinds,
                                         std::string_view name) const;
  [[nodiscard]] const NameMap<const AssetFile*>& former_names(AssetKind kind) const {
    return former_names_[std::to_underlying(kind)];
  }
  // Each prefab that has a "graph", with the name that it gives.
  [[nodiscard]] const std::vector<PrefabGraph>& prefab_graphs() const { return prefab_graphs_; }

 private:
  std::array<NameMap<const AssetFile*>, asset_kind_count> former_names_;  // by kind
  std::vector<PrefabGraph> prefab_graphs_;
};

// Each blueprint that extends a class or implements an interface, with the name that it gives.
// This reads only the blueprints, and reports nothing either.
std::vector<std::pair<const AssetFile*, std::string>> survey_lineage(const AssetIndex& index);

}  // namespace magnetar::host
