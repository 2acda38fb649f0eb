#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "engine/media_index.hpp"
#include "engine/workers.hpp"
#include "magnetar/engine_context.hpp"
#include "reflect/value.hpp"

namespace magnetar {

// What is behind the public `EngineContext`. The host fills it in before any subsystem starts, and
// from then on only `media` changes, which is what lets any thread read it.
class SharedContext final : public EngineContext {
 public:
  ProjectInfo project_info;
  std::filesystem::path cache_folder;  // for what is made from its files; if empty, the usual one
  Launch launch_info;
  std::vector<const Type*> all_types;
  std::vector<Value> subsystem_settings;
  mutable Guarded<const MediaIndex*> media;  // an index is read only within `change`
  Workers* workers = nullptr;
  std::function<void(std::string_view line)> log_output;  // which must be thread-safe
};

}  // namespace magnetar
