#include "magnetar/asset.hpp"

#include <deque>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

namespace magnetar {
namespace {

struct Names {
  std::mutex mutex;
  std::deque<std::string> by_id{""};
  std::unordered_map<std::string_view, AssetId> ids{{"", AssetId::none}};
};

Names& names() {
  static Names instance;
  return instance;
}

}  // namespace

AssetId asset_id(std::string_view name) {
  Names& all = names();
  const std::scoped_lock lock(all.mutex);
  if (const auto found = all.ids.find(name); found != all.ids.end()) return found->second;
  const AssetId id{all.by_id.size()};
  all.ids.emplace(all.by_id.emplace_back(name), id);
  return id;
}

std::string_view asset_name(AssetId id) {
  Names& all = names();
  const std::scoped_lock lock(all.mutex);
  return all.by_id.at(std::to_underlying(id));
}

}  // namespace magnetar
