#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/detail/text_constant.hpp"

namespace magnetar {

// An asset's name, interned for the life of the process so that using one looks up no text.
enum class AssetId : std::uint64_t { none = 0 };

AssetId asset_id(std::string_view name);
std::string_view asset_name(AssetId id);

// The pin or field type `asset<Kind>`, such as Asset<"prefab">.
template <detail::TextConstant Kind>
struct Asset {
  AssetId id = AssetId::none;
};

}  // namespace magnetar
