#include "host/survey.hpp"

#include "core/spelling.hpp"
#include "json/read.hpp"

namespace magnetar::host {

Survey::Survey(const AssetIndex& index) {
  for (const AssetFile& asset : index.files()) {
    const std::string text = asset.read().value_or("");
    if (!text.contains("\"was\"") && !text.contains("\"graph\"")) continue;
    Diagnostics ignored;
    const json::Value document = json::parse(text, "", ignored).value_or(json::Value());
    if (const json::Value* was = document.find("was")) {
      for (const json::Value& name : was->items) {
        former_names_[std::to_underlying(asset.kind)].emplace(plain_spelling(name.text), &asset);
      }
    }
    const json::Value* graph = document.find("graph");
    if (graph != nullptr && asset.kind == AssetKind::prefab) {
      prefab_graphs_.emplace_back(&asset, graph->text);
    }
  }
}

const AssetFile* Survey::renamed(AssetKind kind, std::string_view name) const {
  return find_or_null(former_names_[std::to_underlying(kind)], plain_spelling(name));
}

const AssetFile* Survey::renamed(std::span<const AssetKind> kinds, std::string_view name) const {
  for (const AssetKind kind : kinds) {
    if (const AssetFile* found = renamed(kind, name)) return found;
  }
  return nullptr;
}

std::vector<std::pair<const AssetFile*, std::string>> survey_lineage(const AssetIndex& index) {
  std::vector<std::pair<const AssetFile*, std::string>> lineage;
  for (const AssetFile& asset : index.files()) {
    const std::string text = asset.kind == AssetKind::blueprint ? asset.read().value_or("") : "";
    // A key may be spelt with escapes.
    if (!text.contains("\"extends\"") && !text.contains("\"implements\"") && !text.contains("\\u"))
      continue;
    Diagnostics ignored;
    const json::Value document = json::parse(text, "", ignored).value_or(json::Value());
    if (const json::Value* parent = document.find("extends"))
      lineage.emplace_back(&asset, parent->text);
    if (const json::Value* interfaces = document.find("implements")) {
      for (const json::Value& name : interfaces->items) lineage.emplace_back(&asset, name.text);
    }
  }
  return lineage;
}

}  // namespace magnetar::host
