#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/asset_index.hpp"

namespace magnetar {

// The three ways to name a file of a project, each in its `plain_spelling`.
struct AssetNames {
  std::string stem;  // "Door"
  std::string path;  // "rooms/Door"
  std::string file;  // "rooms/Door.bp.json"
};

// `file` is from the project's root, and ends with `suffix` in some case.
AssetNames names_of(std::string_view file, std::string_view suffix);
AssetNames names_of(const AssetFile& asset);

// Of every file of these kinds. Some are shared, and so reach none.
std::vector<std::string> all_names(const AssetIndex& index, std::span<const AssetKind> kinds);

}  // namespace magnetar
