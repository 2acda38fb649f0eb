#include "blueprint/runtime/runtime.hpp"

#include <fmt/format.h>

#include <climits>
#include <new>
#include <utility>

namespace magnetar::runtime {

Runtime::Runtime(GameWorld& game_world, std::int64_t step_budget, FaultLog::Sink sink)
    : world(game_world),
      faults(game_world, step_budget, std::move(sink)),
      step_budget_(step_budget == 0 ? LLONG_MAX : step_budget) {}

void Runtime::install(const TypeInfo& type, const std::string& file,
                      std::shared_ptr<ClassCode> code) {
  const Location whole_file;
  classes_[&type] = {std::move(code), faults.add_sites(file, {&whole_file, 1})};
}

// An activation that C++ starts from within another has its own budget, but adds to the depth:
// they share one stack.
template <class Run>
bool Runtime::activate(const Pool& pool, Entity entity, Run run) {
  const Installed& installed = classes_.at(&pool.type());
  Activation activation{
      {world, entity}, step_budget_, innermost_ == nullptr ? 0 : innermost_->depth + 1};
  if (activation.depth > detail::deepest_call) {
    faults.report(Fault::too_deep, installed.site);
    return false;
  }
  const Activation* outer = std::exchange(innermost_, &activation);
  bool succeeded = false;
  try {
    succeeded = run(*installed.code, activation);
  } catch (const std::bad_alloc&) {
    faults.report(Fault::exception, installed.site);
  }
  innermost_ = outer;
  return succeeded;
}

std::expected<void, std::string_view> Runtime::run(Pool& pool, Entity entity, std::size_t function,
                                                   std::span<void* const> values) {
  if (activate(pool, entity, [&](ClassCode& code, Activation& activation) {
        return code.run(activation, function, pool.get(entity), values);
      })) {
    return {};
  }
  return std::unexpected(faults.last_error());
}

void Runtime::tick(Pool& pool, std::size_t function, std::size_t count, double delta_time) {
  activate(pool, Entity::none, [&](ClassCode& code, Activation& activation) {
    code.tick(activation, function, pool, count, delta_time);
    return true;
  });
}

void Runtime::trace(const String& event, Entity entity) const {
  world.log(fmt::format("tick {}: event {} on {}", world.ticks, event.view(),
                        world.catalogue.types.entity.to_string(&entity).view()));
}

}  // namespace magnetar::runtime
