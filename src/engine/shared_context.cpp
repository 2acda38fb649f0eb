#include "engine/shared_context.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "reflect/cpp_names.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {
namespace {

const SharedContext& whole(const EngineContext* context) {
  return *static_cast<const SharedContext*>(context);
}

}  // namespace

const ProjectInfo& EngineContext::project() const { return whole(this).project_info; }
const Launch& EngineContext::launch() const { return whole(this).launch_info; }
std::span<const Type* const> EngineContext::types() const { return whole(this).all_types; }
std::size_t EngineContext::worker_count() const { return whole(this).workers->count(); }
void EngineContext::log(std::string_view line) { whole(this).log_output(line); }

void EngineContext::run_on_worker(void (*job)(void* data), void* data) {
  whole(this).workers->run(job, data);
}

const void* EngineContext::find_settings(std::string_view cpp_name) const {
  const std::string wanted = global_cpp_name(cpp_name);
  for (const Value& values : whole(this).subsystem_settings) {
    if (values.type().cpp_name == wanted) return values.data();
  }
  throw std::logic_error(fmt::format("no subsystem declares {} as its settings", cpp_name));
}

std::filesystem::path EngineContext::find_file(std::string_view kind, AssetId asset) const {
  return whole(this).media.change([&](const MediaIndex* media) -> std::filesystem::path {
    if (asset == AssetId::none || !media->has_kind(kind)) return {};
    const Outcome<const MediaIndex::File*> found = media->require(kind, asset_name(asset));
    return found ? (*found)->path : std::filesystem::path();
  });
}

}  // namespace magnetar
