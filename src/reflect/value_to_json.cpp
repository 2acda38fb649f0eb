#include <charconv>
#include <cmath>

#include "abi/raw_map.hpp"
#include "json/read.hpp"
#include "reflect/type_info.hpp"
#include "reflect/value_json.hpp"

namespace magnetar {
namespace {

// 0.1f is written as 0.1, unless that would read back, by way of a double, as another float.
json::Value lane_json(float lane) {
  char digits[32];
  double shortest = lane;
  if (std::isfinite(lane)) {
    std::from_chars(digits, std::to_chars(digits, std::end(digits), lane).ptr, shortest);
  }
  return json::Value::real(static_cast<float>(shortest) == lane ? shortest : lane);
}

json::Value name_or_null(std::string_view name) {
  return name.empty() ? json::Value() : json::Value::string(name);
}

json::Value json_at(int depth, const TypeInfo& type, const void* value,
                    const std::function<std::string(Entity)>& path_of) {
  // Only a struct that holds its own kind gets so far, and nothing could read the rest.
  if (depth > json::nesting_limit) return json::Value::string("...");
  const auto item = [&](const TypeInfo& item_type, const detail::RawArray& array, std::int64_t i) {
    return json_at(depth + 1, item_type, array.at(i, item_type.size()), path_of);
  };
  json::Value list = json::Value::array();
  switch (type.kind) {
    case TypeKind::boolean: return json::Value::boolean(*static_cast<const bool*>(value));
    case TypeKind::integer: return json::Value::integer(*static_cast<const std::int64_t*>(value));
    case TypeKind::real: return json::Value::real(*static_cast<const double*>(value));
    case TypeKind::string:
    case TypeKind::enumeration: return json::Value::string(type.to_string(value).view());
    case TypeKind::asset: return name_or_null(asset_name(*static_cast<const AssetId*>(value)));
    case TypeKind::entity: {
      const Entity entity = *static_cast<const Entity*>(value);
      return name_or_null(path_of && entity != Entity::none ? path_of(entity) : "");
    }
    case TypeKind::vector:
      for (std::size_t i = 0; i < type.lanes.size(); ++i) {
        list.push(lane_json(static_cast<const float*>(value)[i]));
      }
      return list;
    case TypeKind::array: {
      const auto& array = *static_cast<const detail::RawArray*>(value);
      for (std::int64_t i = 0; i < array.size; ++i) list.push(item(*type.element, array, i));
      return list;
    }
    case TypeKind::set: {
      const detail::RawArray& keys = static_cast<const detail::RawSet*>(value)->keys;
      for (std::int64_t i = 0; i < keys.size; ++i) list.push(item(*type.key, keys, i));
      return list;
    }
    case TypeKind::map: {
      const auto& map = *static_cast<const detail::RawMap*>(value);
      for (std::int64_t i = 0; i < map.values.size; ++i) {
        json::Value pair = json::Value::array();
        pair.push(item(*type.key, map.set.keys, i));
        pair.push(item(*type.element, map.values, i));
        list.push(std::move(pair));
      }
      return list;
    }
    default: {
      json::Value object = json::Value::object();
      for (const FieldInfo& field : type.fields) {
        if (field.is_node_state || field.type == nullptr) continue;
        object.add(field.name,
                   json_at(depth + 1, *field.type, field.value_in(value).data(), path_of));
      }
      return object;
    }
  }
}

}  // namespace

json::Value to_json(const TypeInfo& type, const void* value,
                    const std::function<std::string(Entity)>& path_of) {
  return json_at(0, type, value, path_of);
}

}  // namespace magnetar
