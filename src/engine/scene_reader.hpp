#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/diagnostics.hpp"
#include "engine/plan.hpp"
#include "project/asset_index.hpp"
#include "reflect/types.hpp"
#include "reflect/value_json.hpp"

namespace magnetar {

// What a scene or prefab file needs from its project.
struct SceneScope {
  Types& types;
  std::function<Outcome<const Plan*>(std::string_view name)> prefab;
  decltype(LiteralScope::asset) asset;
};

struct SceneFile {
  Plan plan;
  const TypeInfo* graph = nullptr;  // a prefab's own event graph
  // The names by which it sets the variables of each blueprint; and for each, whether a value that
  // it gives could be taken for the default, or for a part of that.
  std::map<const TypeInfo*, NameMap<bool>> overrides;
};

// Reads a scene or a prefab. Reports every problem, and gives as much as could be read.
SceneFile read_scene(std::string_view text, AssetKind kind, const std::string& file,
                     const SceneScope& scope, Diagnostics& diagnostics);

// One entity with a Transform and the given component.
Plan plan_for(const Types& types, const TypeInfo& component);

}  // namespace magnetar
