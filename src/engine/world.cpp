// The public face of a GameWorld.

#include "magnetar/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "core/past_limit.hpp"
#include "core/suggest.hpp"
#include "engine/call_values.hpp"
#include "engine/entity_limit.hpp"
#include "engine/game_world.hpp"

namespace magnetar {
namespace {

template <class... Arguments>
std::unexpected<std::string> failure(fmt::format_string<Arguments...> text,
                                     Arguments&&... arguments) {
  return std::unexpected(fmt::format(text, std::forward<Arguments>(arguments)...));
}

// The event, if it is declared with these outputs.
const NodeInfo& declared_event(GameWorld& world, std::string_view event,
                               std::initializer_list<detail::Argument> outputs) {
  const NodeInfo*& node = world.last_sent;
  if (node == nullptr || node->name != event) node = world.catalogue.find_node(event);
  const auto same_type = [&](const Slot& slot, const detail::Argument& output) {
    return slot.cpp_spelling == output.type ||
           slot.type == world.catalogue.types.of_cpp(output.type);
  };
  if (node == nullptr || node->kind != NodeKind::event ||
      !std::ranges::equal(node->slots, outputs, same_type)) {
    throw std::invalid_argument(fmt::format("no event '{}' is declared with these outputs", event));
  }
  return *node;
}

template <class Use>
void with_addresses(std::initializer_list<detail::Argument> outputs, Use use) {
  std::array<void*, 8> few{};
  std::vector<void*> many(outputs.size() > few.size() ? outputs.size() : 0);
  void** addresses = many.empty() ? few.data() : many.data();
  std::ranges::transform(outputs, addresses, &detail::Argument::value);
  use(addresses);
}

void report_on(GameWorld& world, Severity severity, Entity entity, std::string_view message,
               std::string_view hint) {
  const std::string_view file = world.file_of(entity);
  world.report({severity,
                {std::string(file.empty() ? "magnetar" : file)},
                entity == Entity::none ? std::string(message)
                                       : fmt::format("{}: {}", world.describe(entity), message),
                std::string(hint)});
}

struct Named {
  Pool& pool;
  std::string_view member;
};

World::Result<Named> find_named(GameWorld& world, Entity entity, std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return failure("'{}' is not Component.member", name);
  if (!world.exists(entity)) return failure("the entity is not valid");
  const Outcome<const TypeInfo*> type = world.catalogue.types.component(name.substr(0, dot));
  if (!type) return failure("{}; {}", type.error().message, type.error().hint);
  Pool* pool = (*type)->has_instances() ? world.pool_of(**type).holder_of(entity) : nullptr;
  for (Pool* own : world.components_of(entity)) {
    if (pool == nullptr && own->type().is_a(**type)) pool = own;
  }
  if (pool == nullptr) return failure("the entity has no {}", (*type)->name);
  return Named{*pool, name.substr(dot + 1)};
}

World::Result<const FieldInfo*> find_field(const Named& named) {
  const TypeInfo& type = named.pool.type();
  if (const FieldInfo* field = type.find_field(named.member)) return field;
  return failure("{} has no variable '{}'; {}", type.name, named.member,
                 suggest(named.member, type.field_names(), "check its name"));
}

// Copies a value, as a wire between the two types would.
World::Result<void> pass(const TypeInfo* from, const void* source, const TypeInfo* to, void* target,
                         std::string_view name) {
  if (from == nullptr || to == nullptr) return failure("'{}': the C++ type is not declared", name);
  if (from == to || (from->kind == TypeKind::entity && to->kind == TypeKind::entity)) {
    to->assign(target, source);
  } else if (from->kind == TypeKind::integer && to->kind == TypeKind::real) {
    *static_cast<double*>(target) = static_cast<double>(*static_cast<const std::int64_t*>(source));
  } else {
    return failure("'{}': expected {}, got {}", name, to->name, from->name);
  }
  return {};
}

}  // namespace

std::int64_t World::tick_count() const { return whole(this).ticks; }
void World::print(std::string_view line) { whole(this).output(line); }
void World::log(std::string_view line) { whole(this).log_output(line); }
double World::delta_time() const { return 1 / whole(this).tick_rate; }

std::int64_t World::ticks_in(double seconds) const {
  // Far enough to be never, and near enough for the tick count to be added.
  constexpr double longest = 0x1p62;
  const double ticks = std::ceil(seconds * whole(this).tick_rate - 1e-9);
  return ticks > 1 ? static_cast<std::int64_t>(std::min(ticks, longest)) : 1;
}

Signal World::new_signal() { return Signal{++whole(this).last_signal}; }
void World::raise(Signal signal) { whole(this).behaviours->raise(signal); }
void World::quit() { whole(this).is_quitting = true; }
void World::destroy(Entity entity) { whole(this).doom(entity); }
bool World::is_valid(Entity entity) const { return whole(this).is_alive(entity); }

void World::set_paused(bool paused) { whole(this).is_pausing = paused; }
bool World::is_paused() const { return whole(this).is_pausing; }

std::uint64_t World::serial_of(Entity entity) const {
  return whole(this).exists(entity) ? whole(this).birth_of(entity) + 1 : 0;
}

void World::report_error(Entity entity, std::string_view message, std::string_view hint) {
  report_on(whole(this), Severity::error, entity, message, hint);
}

void World::report_warning(Entity entity, std::string_view message, std::string_view hint) {
  report_on(whole(this), Severity::warning, entity, message, hint);
}

World::Result<void> World::load_scene(Asset<"scene"> scene) {
  if (scene.id == AssetId::none) return failure("no scene is given");
  if (!whole(this).scenes.contains(scene.id)) {
    return failure("the scene '{}' is not loaded", asset_name(scene.id));
  }
  whole(this).next_scene = scene.id;
  set_paused(false);
  return {};
}

Subsystem* World::find_subsystem(std::string_view cpp_name, bool is_required) const {
  return whole(this).subsystems.find(cpp_name, is_required);
}

World::Result<void> World::restart_subsystem(std::string_view id) {
  return whole(this).subsystems.request_restart(id).transform_error(
      [](const Problem& found) { return fmt::format("{}; {}", found.message, found.hint); });
}

std::span<const Entity> World::find_entities(std::string_view cpp_name) const {
  const Pool* pool = whole(this).declared_pool(cpp_name);
  return pool == nullptr ? std::span<const Entity>() : std::span(pool->entities, pool->count);
}

Entity World::create() {
  GameWorld& world = whole(this);
  check_room_for_entities(world, 1);
  const Entity entity = world.create_bare();
  world.attach(entity, world.transforms, nullptr);
  return entity;
}

World::Result<Entity> World::spawn(Asset<"prefab"> prefab) {
  GameWorld& world = whole(this);
  if (prefab.id == AssetId::none) return failure("no prefab is given");
  const Plan* plan = find_or_null(world.prefabs, prefab.id);
  if (plan == nullptr) return failure("the prefab '{}' is not loaded", asset_name(prefab.id));
  try {
    check_room_for_entities(world, plan->items.size());
  } catch (const PastLimit& refusal) {
    return failure("{}; {}", refusal.what(), refusal.hint);
  }
  return world.instantiate(*plan).front();
}

Entity World::find(std::string_view path) const {
  const auto found = whole(this).scene_entities.find(path);
  return found == whole(this).scene_entities.end() ? Entity::none : found->second;
}

void* World::find_component(std::string_view cpp_name, Entity entity, bool change) const {
  Pool* pool = whole(this).declared_pool(cpp_name);
  if (pool == nullptr) return nullptr;
  return change ? pool->change(entity) : pool->get(entity);
}

void* World::add_component(std::string_view cpp_name, Entity entity) {
  Pool* pool = whole(this).declared_pool(cpp_name);
  if (pool == nullptr || !is_valid(entity) || pool->is_leaving(entity)) return nullptr;
  void* present = pool->change(entity);
  return present != nullptr ? present : whole(this).attach(entity, *pool, nullptr);
}

void World::remove_component(std::string_view cpp_name, Entity entity) {
  if (Pool* pool = whole(this).declared_pool(cpp_name)) whole(this).doom(entity, *pool);
}

void World::take_changes(std::string_view cpp_name, std::vector<Entity>& changed) {
  changed.clear();
  if (Pool* pool = whole(this).declared_pool(cpp_name)) pool->take_changes(changed);
}

World::Result<void> World::read_value(Entity entity, std::string_view variable,
                                      detail::Argument value) const {
  GameWorld& world = whole(this);
  return find_named(world, entity, variable).and_then([&](const Named& named) {
    return find_field(named).and_then([&](const FieldInfo* field) {
      return pass(field->type, field->value_in(named.pool.get(entity)).data(),
                  world.catalogue.types.of_cpp(value.type), value.value, variable);
    });
  });
}

World::Result<void> World::write_value(Entity entity, std::string_view variable,
                                       detail::Argument value) {
  GameWorld& world = whole(this);
  return find_named(world, entity, variable).and_then([&](const Named& named) {
    return find_field(named).and_then([&](const FieldInfo* field) {
      Value converted(*field->type);
      return pass(world.catalogue.types.of_cpp(value.type), value.value, field->type,
                  converted.data(), variable)
          .transform([&] { field->write(named.pool.change(entity), converted.data()); });
    });
  });
}

World::Result<Called> World::call_function(Entity entity, std::string_view function,
                                           Arguments arguments, Arguments results) {
  GameWorld& world = whole(this);
  const Result<Named> named = find_named(world, entity, function);
  if (!named) return std::unexpected(named.error());
  const TypeInfo& type = named->pool.type();
  const FunctionInfo* callee = type.find_function(named->member);
  if (callee == nullptr) {
    return failure("{} has no function '{}'; {}", type.name, named->member,
                   suggest(named->member, type.function_names(), "check its name"));
  }
  if (arguments.size() > callee->params.size() || results.size() > callee->results.size()) {
    return failure("{} has {} parameters and {} results", function, callee->params.size(),
                   callee->results.size());
  }
  if (callee->kind != FunctionKind::function && named->pool.is_leaving(entity))
    return Called::finished;

  Types& types = world.catalogue.types;
  CallValues values;
  for (const ParameterInfo& param : callee->params) values.add(param.initial);
  for (const ParameterInfo& result : callee->results) values.add(result.initial);
  for (std::size_t i = 0; const detail::Argument& argument : arguments) {
    const ParameterInfo& param = callee->params[i];
    Result<void> passed = pass(types.of_cpp(argument.type), argument.value, param.type,
                               values.data()[i++], param.name);
    if (!passed) return std::unexpected(passed.error());
  }
  const auto take_results = [&]() -> Result<void> {
    for (std::size_t i = 0; const detail::Argument& wanted : results) {
      const ParameterInfo& result = callee->results[i];
      Result<void> passed = pass(result.type, values.data()[callee->params.size() + i++],
                                 types.of_cpp(wanted.type), wanted.value, result.name);
      if (!passed) return passed;
    }
    return {};
  };
  // Taken once beforehand, so that a wrong result type runs nothing.
  if (Result<void> fits = take_results(); !fits) return std::unexpected(fits.error());
  const auto index = static_cast<std::size_t>(callee - type.functions.data());
  const auto ran = world.behaviours->run(named->pool, entity, index, values.data());
  if (!ran) return std::unexpected(std::string(ran.error()));
  if (*ran == Called::waiting && results.size() != 0) {
    return failure("{} is waiting, so it has no results yet", function);
  }
  return take_results().transform([&] { return *ran; });
}

void World::send_event(Entity entity, std::string_view event, Arguments outputs) {
  const NodeInfo& node = declared_event(whole(this), event, outputs);
  with_addresses(outputs, [&](void* const* values) {
    whole(this).behaviours->announce(entity, node, values);
  });
}

void World::broadcast_event(std::string_view event, Arguments outputs) {
  const NodeInfo& node = declared_event(whole(this), event, outputs);
  with_addresses(outputs,
                 [&](void* const* values) { whole(this).behaviours->broadcast(node, values); });
}

bool World::is_event_heard(std::string_view event) const {
  const NodeInfo* node = whole(this).catalogue.find_node(event);
  if (node == nullptr) return false;
  const GameWorld::Audience& audience = whole(this).audience_of(*node);
  return audience.is_awaited || !audience.pools.empty();
}

}  // namespace magnetar
