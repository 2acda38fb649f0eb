#pragma once

#include <functional>
#include <string_view>

#include "json/value.hpp"
#include "magnetar/asset.hpp"
#include "magnetar/entity.hpp"
#include "reflect/problem.hpp"
#include "reflect/value.hpp"

namespace magnetar {

// What the names in a literal mean where it stands. Without `entity`, the only entity is null;
// without `asset`, any name is taken as it is.
struct LiteralScope {
  std::function<Outcome<Entity>(std::string_view path)> entity;
  std::function<Outcome<AssetId>(std::string_view kind, std::string_view name)> asset;
};

// Reads a literal over the live `value`. A struct keeps the fields that the literal leaves out.
Outcome<void> read_json(const json::Value& literal, const TypeInfo& type, void* value,
                        const LiteralScope& scope = {});
Outcome<Value> from_json(const json::Value& literal, const TypeInfo& type,
                         const LiteralScope& scope = {});

// Writes a literal that reads back the same. Entities are null unless `path_of` names them.
json::Value to_json(const TypeInfo& type, const void* value,
                    const std::function<std::string(Entity)>& path_of = {});
inline json::Value to_json(const Value& value) { return to_json(value.type(), value.data()); }

}  // namespace magnetar
