#include "host/survey.hpp"

#include "core/files.hpp"
#include "json/read.hpp"

namespace magnetar::host {

Survey::Survey(const AssetIndex& index) {
  for (const AssetFile& asset : index.files()) {
    const std::string text = read_text(asset.path).value_or("");
    if (!text.contains("\"was\"") && !text.contains("\"graph\"")) continue;
    Diagnostics ignored;
    const json::Value document = json::parse(text, "", ignored).value_or(json::Value());
    if (const json::Value* was = document.find("was")) {
      for (const json::Value& name : was->items) {
        former_names_[std::to_underlying(asset.kind)].emplace(name.text, &asset);
      }
    }
    const json::Value* graph = document.find("graph");
    if (graph != nullptr && asset.kind == AssetKind::prefab) {
      prefab_graphs_.emplace_back(&asset, graph->text);
    }
  }
}

const AssetFile* Survey::renamed(AssetKind kind, std::string_view name) const {
  return find_or_null(former_names_[std::to_underlying(kind)], name);
}

}  // namespace magnetar::host
