#include "assets/made/made_assets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "core/base64.hpp"
#include "frame/cooked/formats.hpp"

namespace magnetar::assets {
namespace {

constexpr std::string_view name_prefix = "/made/";

AssetId id_of(std::int64_t number) { return asset_id(fmt::format("{}{}", name_prefix, number)); }

std::string cooked(const Content& content) {
  return content.model ? frame::write_cooked(*content.model)
                       : frame::write_cooked(*content.texture);
}

std::optional<Content> uncooked(Kind kind, std::string_view text) {
  const std::string bytes = from_base64(text).value_or("");
  if (kind == Kind::model) {
    if (auto model = frame::read_cooked_model(bytes))
      return Content{.model = std::make_shared<const frame::Model>(std::move(*model))};
  } else if (auto texture = frame::read_cooked_texture(bytes)) {
    return Content{.texture = std::make_shared<const frame::Texture>(std::move(*texture))};
  }
  return std::nullopt;
}

template <class T>
std::uint64_t hash_list(std::uint64_t hash, const std::vector<T>& items) {
  return detail::hash_combine(hash, detail::hash_bytes(reinterpret_cast<const char*>(items.data()),
                                                       items.size() * sizeof(T)));
}

std::uint64_t digest_of(const Content& content) {
  if (const auto& texture = content.texture) {
    return hash_list(detail::hash_combine(texture->width, texture->is_smooth), texture->pixels);
  }
  std::uint64_t hash = 0;
  for (const frame::Model::Part& part : content.model->parts) {
    hash = hash_list(hash_list(hash, part.mesh->vertices), part.mesh->indices);
  }
  return hash;
}

const char* noun_for(Kind kind) { return kind == Kind::model ? "mesh" : "texture"; }

}  // namespace

const Content* MadeAssets::find(AssetId asset) {
  static const Content freed;
  if (const auto found = items_.find(asset); found != items_.end()) return &found->second.content;
  const auto [entry, is_new] = is_made_.try_emplace(asset);
  if (is_new) entry->second = asset_name(asset).starts_with(name_prefix);
  return entry->second ? &freed : nullptr;
}

AssetId MadeAssets::add(Content content) {
  const AssetId asset = id_of(++count_);
  items_[asset] = {std::move(content), count_};
  return asset;
}

std::expected<MadeAssets::Item*, std::string> MadeAssets::require(Kind kind, AssetId asset) {
  if (asset == AssetId::none) return std::unexpected(fmt::format("no {} is given", noun_for(kind)));
  const auto found = items_.find(asset);
  if (found != items_.end() && (kind == Kind::model) == (found->second.content.model != nullptr))
    return &found->second;
  if (find(asset) != nullptr) {
    return std::unexpected(fmt::format("the {} has been freed", noun_for(kind)));
  }
  return std::unexpected(
      fmt::format("'{}' is a file, and not from make_{}", asset_name(asset), noun_for(kind)));
}

MadeAssets::Done MadeAssets::replace(Kind kind, AssetId asset, Content content) {
  return require(kind, asset).transform([&](Item* item) {
    *item = {std::move(content), item->number};
    if (kind == Kind::model) watchers_.tell(asset);
  });
}

MadeAssets::Done MadeAssets::free(Kind kind, AssetId asset) {
  return require(kind, asset).transform([&](Item*) {
    items_.erase(asset);
    if (kind == Kind::model) watchers_.tell(asset);
  });
}

void MadeAssets::save(SubsystemState& state) const {
  if (count_ == 0) return;
  state.write("count", count_);
  if (state.is_for_hash()) {
    std::uint64_t sum = 0;  // which no order changes
    for (const Item& item : items_ | std::views::values) {
      if (!item.digest) item.digest = digest_of(item.content);
      sum += detail::hash_combine(*item.digest, item.number);
    }
    state.write("digest", static_cast<std::int64_t>(sum));
    return;
  }
  std::map<std::int64_t, const Content*> in_order;
  for (const Item& item : items_ | std::views::values) in_order[item.number] = &item.content;
  Map<std::int64_t, String> models;
  Map<std::int64_t, String> textures;
  for (const auto& [number, content] : in_order) {
    (content->model ? models : textures).set(number, String(to_base64(cooked(*content))));
  }
  state.write("model", models);
  state.write("texture", textures);
}

void MadeAssets::load(World& world, const SubsystemState& state) {
  items_.clear();
  count_ = std::clamp<std::int64_t>(state.read<std::int64_t>("count").value_or(0), 0, 1LL << 62);
  for (const Kind kind : {Kind::model, Kind::texture}) {
    const auto saved = state.read<Map<std::int64_t, String>>(name_of(kind));
    if (!saved) continue;
    for (const std::int64_t number : saved->keys()) {
      const std::optional<Content> content = uncooked(kind, saved->find(number)->view());
      if (!content) {
        world.report_error(Entity::none, fmt::format("the saved game's {} '{}{}' is damaged",
                                                     noun_for(kind), name_prefix, number));
      }
      items_[id_of(number)] = {content ? *content : placeholder_for(kind), number};
    }
  }
}

}  // namespace magnetar::assets
