#include "engine/game_world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <entt/entity/storage.hpp>
#include <ranges>

#include "core/exception_text.hpp"

namespace magnetar {
namespace {

std::uint64_t hash_of(std::string_view text) {
  return detail::hash_bytes(text.data(), text.size());
}

// Hashes the instances of one component, with its names hashed beforehand.
class InstanceHasher {
 public:
  explicit InstanceHasher(const TypeInfo& component) : name_(hash_of(component.name)) {
    for (const FieldInfo& field : component.fields)
      fields_.emplace_back(&field, hash_of(field.name));
  }

  // A sum, since the order in which variables are declared is no part of a world's state.
  [[nodiscard]] std::uint64_t add_to(std::uint64_t hash, const void* instance) const {
    std::uint64_t sum = 0;
    for (const auto& [field, name] : fields_) {
      sum += detail::hash_combine(
          name, field->storage == Storage::exact
                    ? field->type->hash(static_cast<const std::byte*>(instance) + field->offset)
                    : field->type->hash(field->value_in(instance).data()));
    }
    return detail::hash_combine(detail::hash_combine(hash, name_), sum);
  }

 private:
  std::uint64_t name_;
  std::vector<std::pair<const FieldInfo*, std::uint64_t>> fields_;
};

// Only the instances of such a class need a place among the arrivals.
bool hears_that_it_begins(const TypeInfo& type) {
  const auto begins = [](const NodeInfo* event) {
    return event != nullptr && (event->name == "begin_play" || event->name == "main");
  };
  return std::ranges::any_of(type.functions, begins, &FunctionInfo::engine_event) ||
         std::ranges::any_of(type.handlers, begins, &Handler::event);
}

}  // namespace

struct GameWorld::Ids : entt::basic_storage<Entity, Entity> {};

GameWorld::GameWorld(Catalogue& game_catalogue)
    : catalogue(game_catalogue),
      ids_(std::make_unique<Ids>()),
      records_(1),
      layouts_(1),
      transforms(pool_of(game_catalogue.types.transform_component)) {
  // The first id is all zeros, which we keep for `Entity::none`.
  ids_->generate();
}

GameWorld::~GameWorld() = default;

Pool& GameWorld::pool_of(const TypeInfo& component) {
  Pool*& pool = pools_by_type_[&component];
  if (pool != nullptr) return *pool;
  pool = &pools_.emplace_back(component);
  for (const TypeInfo* above = component.parent; above != nullptr; above = above->parent) {
    pool_of(*above).add_descendant(*pool);
  }
  return *pool;
}

Pool* GameWorld::declared_pool(std::string_view cpp_name) {
  auto& [name, pool] =
      recent_pools_[reinterpret_cast<std::uintptr_t>(cpp_name.data()) % recent_pools_.size()];
  if (name == cpp_name) return pool;
  const TypeInfo* type = catalogue.types.component_by_cpp_name(cpp_name);
  if (type == nullptr) return nullptr;
  name = cpp_name;
  return pool = &pool_of(*type);
}

std::span<Pool* const> GameWorld::components_of(Entity entity) const {
  return layouts_[exists(entity) ? record_of(entity).layout : 0].pools;
}

bool GameWorld::exists(Entity entity) const {
  return entity != Entity::none && ids_->contains(entity) &&
         ids_->index(entity) < ids_->free_list();
}

bool GameWorld::is_alive(Entity entity) const {
  return exists(entity) && record_of(entity).is_doomed == 0;
}

Entity GameWorld::find_child(Entity parent, std::string_view path) const {
  if (path == ".") return parent;
  Entity reached = path.empty() ? Entity::none : parent;
  for (const auto name : path | std::views::split('/')) {
    reached = first_child_of(reached);
    while (reached != Entity::none && names.of(reached) != std::string_view(name)) {
      reached = hierarchy.next_sibling_of(reached);
    }
  }
  return reached;
}

Entity GameWorld::find_by_name(std::string_view name) {
  EntityNames::Bearers* bearers = names.bearers_of(name);
  if (bearers == nullptr) return Entity::none;
  const auto bears = [&](Entity entity) { return is_alive(entity) && names.of(entity) == name; };
  Entity& oldest = bearers->oldest;
  if (bears(oldest)) return oldest;
  oldest = Entity::none;
  for (const Entity entity : entities()) {
    if (bears(entity) && (oldest == Entity::none || birth_of(entity) < birth_of(oldest)))
      oldest = entity;
  }
  return oldest;
}

bool GameWorld::ticks_when_paused(Entity entity) const {
  return std::ranges::any_of(components_of(entity),
                             [](const Pool* pool) { return pool->type().ticks_when_paused; });
}

std::string_view GameWorld::file_of(Entity entity) const {
  return files_[exists(entity) ? record_of(entity).file : 0];
}

std::uint32_t GameWorld::file_number(std::string_view file) {
  if (const auto known = file_numbers_.find(file); known != file_numbers_.end())
    return known->second;
  const auto number = static_cast<std::uint32_t>(files_.size());
  file_numbers_.emplace(files_.emplace_back(file), number);
  return number;
}

std::string GameWorld::describe(Entity entity) const {
  constexpr int most_parents = 16;
  if (name_of(entity).empty()) return std::string(catalogue.types.entity.to_string(&entity).view());
  std::string path(name_of(entity));
  for (int i = 0; i < most_parents && !name_of(entity = parent_of(entity)).empty(); ++i) {
    path = path_below(name_of(entity), path);
  }
  return fmt::format("entity '{}'", path);
}

std::span<const Entity> GameWorld::free_ids() const {
  return std::span(ids_->data(), ids_->size()).subspan(ids_->free_list());
}

std::uint64_t GameWorld::birth_of(Entity entity) const { return record_of(entity).birth; }

std::span<const Entity> GameWorld::entities() const {
  return std::span(ids_->data(), ids_->free_list()).subspan(1);
}

std::vector<Entity> GameWorld::entities_by_birth() const {
  std::vector<Entity> sorted(std::from_range, entities());
  const auto birth = [&](Entity entity) { return birth_of(entity); };
  if (!std::ranges::is_sorted(sorted, {}, birth)) std::ranges::sort(sorted, {}, birth);
  return sorted;
}

void GameWorld::sort_by_birth(std::pmr::vector<Entity>& list) const {
  std::ranges::sort(list, {}, [&](Entity entity) { return birth_of(entity); });
  list.erase(std::ranges::unique(list).begin(), list.end());
}

std::uint64_t GameWorld::hash() {
  auto hash = static_cast<std::uint64_t>(ticks);
  std::map<const Pool*, InstanceHasher> hashers;
  for (const Entity entity : entities_by_birth()) {
    hash = detail::hash_combine(hash, std::to_underlying(entity));
    hash = detail::hash_combine(hash, hash_of(names.of(entity)));
    hash = detail::hash_combine(hash, std::to_underlying(hierarchy.parent_of(entity)));
    hash = detail::hash_combine(hash, std::to_underlying(hierarchy.next_sibling_of(entity)));
    if (const auto drawn = random_states.find(entity)) hash = detail::hash_combine(hash, *drawn);
    for (Pool* pool : components_of(entity)) {
      hash = hashers.try_emplace(pool, pool->type()).first->second.add_to(hash, pool->get(entity));
    }
  }
  hash = detail::hash_combine(hash,
                              static_cast<std::uint64_t>(paused_ticks * 2 + (is_pausing ? 1 : 0)));
  hash = detail::hash_combine(hash, std::bit_cast<std::uint64_t>(time_scale));
  hash = detail::hash_combine(hash, hash_of(asset_name(current_scene)));
  hash = hash_values(hash, shared);
  for (const auto& [id, state] : subsystems.save(true)) {
    hash = hash_values(detail::hash_combine(hash, hash_of(id)), state);
  }
  return behaviours == nullptr ? hash : detail::hash_combine(hash, behaviours->hash());
}

std::uint64_t& GameWorld::random_state_of(Entity entity) {
  return random_states.get(entity, detail::hash_combine(seed, birth_of(entity)));
}

Entity GameWorld::create_bare() {
  const Entity entity = ids_->generate();
  if (static_cast<std::uint32_t>(entity) == records_.size()) records_.emplace_back();
  record_of(entity) = {.birth = births++};
  return entity;
}

std::uint32_t GameWorld::layout_with(std::uint32_t layout, Pool& pool) {
  const auto [entry, is_new] = layouts_[layout].with.try_emplace(&pool, layouts_.size());
  if (is_new) layouts_.emplace_back(layouts_[layout].pools).pools.push_back(&pool);
  return entry->second;
}

void* GameWorld::attach(Entity entity, Pool& pool, const void* original) {
  void* instance = pool.add(entity, original);
  record_of(entity).layout = layout_with(record_of(entity).layout, pool);
  if (hears_that_it_begins(pool.type())) arrivals.push_back({entity, &pool});
  return instance;
}

std::span<const Entity> GameWorld::instantiate(const Plan& plan,
                                               std::span<const StandIn> stand_ins) {
  const auto is_made = [&](std::size_t item) { return stand_ins.empty() || !stand_ins[item]; };
  const std::uint32_t file = file_number(plan.file);
  instantiated_.clear();
  for (std::size_t i = 0; i < plan.items.size(); ++i) {
    const Plan::Item& item = plan.items[i];
    const Entity entity = instantiated_.emplace_back(
        is_made(i) ? create_bare() : stand_ins[i].value_or(Entity::none));
    if (!is_made(i)) continue;
    record_of(entity).file = file;
    names.set(entity, plan.name_of(item), true);
    if (item.parent != Plan::no_parent) hierarchy.attach(entity, instantiated_[item.parent]);
    if (!item.unknown.empty()) unknown_components.emplace(entity, item.unknown);
  }
  for (std::size_t i = 0; i < plan.items.size(); ++i) {
    if (!is_made(i)) continue;
    for (const Value& component : plan.items[i].components) {
      void* instance = attach(instantiated_[i], pool_of(component.type()), component.data());
      resolve_entities(component.type(), instance, instantiated_);
    }
  }
  if (origins && !plan.items.empty() && plan.items[0].path.empty())
    origins->note_copy(instantiated_);
  return instantiated_;
}

void GameWorld::replace_ids(const WorldContents& contents) {
  ids_->clear();
  ids_->generate();
  for (const WorldContents::Item& item : contents.items) ids_->generate(item.entity);
  for (const Entity entity : contents.free) ids_->generate(entity);
  ids_->free_list(contents.items.size() + 1);
  ids_->start_from(Entity{ids_->size()});
  records_.assign(ids_->size(), {});
}

void GameWorld::replace_instances(const WorldContents& contents) {
  struct Instance {
    Member member;
    const WorldContents::Component* saved;
  };
  std::vector<Instance> instances;
  for (const WorldContents::Item& item : contents.items) {
    Record& record = record_of(item.entity) = {.birth = item.birth, .file = file_number(item.file)};
    for (const WorldContents::Component& component : item.components) {
      Pool& pool = pool_of(component.value.type());
      record.layout = layout_with(record.layout, pool);
      instances.push_back({{item.entity, &pool}, &component});
    }
  }
  std::ranges::stable_sort(instances, {}, [](const Instance& next) { return next.saved->order; });
  for (Pool& pool : pools_) pool.clear();
  for (const auto& [member, saved] : instances)
    member.pool->add(member.entity, saved->value.data());
}

void GameWorld::replace(WorldContents contents) {
  sync_pass.withdraw_all();
  replace_ids(contents);
  replace_instances(contents);
  hierarchy.clear();
  names.clear();
  random_states.clear();
  unknown_components.clear();
  if (origins) origins.emplace();
  for (WorldContents::Item& item : contents.items) {
    names.set(item.entity, item.name);
    for (const Entity child : item.children) hierarchy.attach(child, item.entity);
    if (item.random_state) random_states.get(item.entity, *item.random_state);
    if (!item.unknown.empty()) unknown_components.emplace(item.entity, std::move(item.unknown));
  }
  arrivals.clear();
  for (const auto [entity, component] : contents.arrivals) {
    arrivals.push_back({entity, &pool_of(*component)});
  }
  departures.clear();
  for (const auto [entity, component] : contents.departures) {
    component == nullptr ? mark_doomed(entity) : doom(entity, pool_of(*component));
  }
  static_cast<WorldState&>(*this) = std::move(static_cast<WorldState&>(contents));
  is_tick_paused = is_pausing;
}

void GameWorld::mark_doomed(Entity entity) {
  if (!is_alive(entity)) return;
  record_of(entity).is_doomed = 1;
  for (Pool* pool : components_of(entity)) pool->mark_leaving(entity);
  departures.push_back({entity, nullptr});
}

void GameWorld::doom(Entity entity) {
  std::size_t next = departures.size();
  for (mark_doomed(entity); next < departures.size(); ++next) {
    for (Entity child = hierarchy.first_child_of(departures[next].entity); child != Entity::none;
         child = hierarchy.next_sibling_of(child)) {
      mark_doomed(child);
    }
  }
}

void GameWorld::doom(Entity entity, Pool& pool) {
  if (pool.type().is_on_every_entity || pool.get(entity) == nullptr || pool.is_leaving(entity)) {
    return;
  }
  pool.mark_leaving(entity, true);
  departures.push_back({entity, &pool});
}

void GameWorld::erase(Member member) {
  if (behaviours != nullptr) behaviours->forget(member.entity, member.pool);
  for (Pool* pool : components_of(member.entity)) {
    if (member.pool == nullptr || member.pool == pool) sync_pass.withdraw(*pool, member.entity);
  }
  std::uint32_t layout = 0;
  for (Pool* pool : components_of(member.entity)) {
    if (member.pool == nullptr || member.pool == pool) {
      pool->remove(member.entity);
    } else {
      layout = layout_with(layout, *pool);
    }
  }
  record_of(member.entity).layout = layout;
  if (member.pool == nullptr) {
    hierarchy.forget(member.entity);
    names.set(member.entity, {});
    unknown_components.erase(member.entity);

    random_states.erase(member.entity);
    ids_->erase(member.entity);
  }
}

void GameWorld::deliver(Member member, const NodeInfo& event, void* const* outputs) {
  if (const auto function = member.pool->type().find_engine_event(event)) {
    // An error has been reported, and ends only that activation.
    std::ignore = behaviours->run(*member.pool, member.entity, *function, outputs);
  } else if (const Handler* handler = member.pool->type().find_handler(event)) {
    run_handler(member, *handler, outputs);
  }
}

void GameWorld::run_handler(Member member, const Handler& handler, void* const* outputs) {
  const auto overrides = [&](const Pool* pool) {
    return pool->type().is_prefab_graph && pool->type().find_engine_event(*handler.event);
  };
  if (handler.is_overridable && std::ranges::any_of(components_of(member.entity), overrides))
    return;
  try {
    Pool& pool = *member.pool;
    handler.run({*this, member.entity},
                handler.changes ? pool.change(member.entity) : pool.get(member.entity), outputs);
  } catch (...) {
    report_error(member.entity, fmt::format("{}, in {}: {}", member.pool->type().name,
                                            handler.event->name, current_exception_text()));
  }
}

const GameWorld::Audience& GameWorld::audience_of(const NodeInfo& event) {
  const auto [entry, is_new] = audiences_.try_emplace(&event);
  if (!is_new) return entry->second;
  for (const TypeInfo& type : catalogue.types.all()) {
    if (type.has_instances() && type.hears(event)) entry->second.pools.push_back(&pool_of(type));
  }
  entry->second.is_awaited = behaviours->is_awaited(event);
  return entry->second;
}

void GameWorld::report(const Diagnostic& diagnostic) {
  if (behaviours != nullptr) behaviours->report(diagnostic);
}

}  // namespace magnetar
