#include "engine/plan.hpp"

#include <fmt/format.h>

#include <utility>

#include "abi/raw_map.hpp"
#include "core/exception_text.hpp"
#include "maths/transform.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {
namespace {

bool may_hold_entities(const TypeInfo& type) {
  if (type.kind == TypeKind::entity || type.kind == TypeKind::structure) return true;
  return (type.element != nullptr && may_hold_entities(*type.element)) ||
         (type.key != nullptr && may_hold_entities(*type.key));
}

// Built anew, since a changed key has another hash.
void resolve_in_container(const TypeInfo& type, void* value, std::span<const Entity> entities) {
  const Value old(type, value);
  type.reset(value);
  const auto resolved = [&](const TypeInfo& item, const detail::RawArray& array, std::int64_t i) {
    Value copy(item, array.at(i, item.size()));
    resolve_entities(item, copy.data(), entities);
    return copy;
  };
  const bool is_array = type.kind == TypeKind::array;
  const auto& items = is_array ? old.as<detail::RawArray>() : old.as<detail::RawSet>().keys;
  for (std::int64_t i = 0; i < items.size; ++i) {
    const Value item = resolved(is_array ? *type.element : *type.key, items, i);
    if (is_array) {
      type.push(value, item.data());
    } else if (type.kind == TypeKind::set) {
      detail::add_to_set(type, value, item.data());
    } else {
      detail::set_in_map(type, value, item.data(),
                         resolved(*type.element, old.as<detail::RawMap>().values, i).data());
    }
  }
}

}  // namespace

Value& Plan::Item::component(const TypeInfo& type) {
  for (Value& known : components) {
    if (&known.type() == &type) return known;
  }
  return components.emplace_back(type);
}

std::string_view Plan::name_of(const Item& item) const {
  return item.path.empty() ? std::string_view(name).substr(name.rfind('/') + 1)
                           : std::string_view(item.path).substr(item.path.rfind('/') + 1);
}

bool can_name_entity(std::string_view name) {
  return !name.empty() && name != "." && !name.contains('/');
}

std::string path_below(std::string_view path, std::string_view name) {
  return fmt::format("{}{}{}", path, path.empty() || name.empty() ? "" : "/", name);
}

std::string fault_in(const Value& component) {
  const TypeInfo& type = component.type();
  std::string fault;
  try {
    if (type.hooks.check != nullptr) fault = type.hooks.check(component.data());
  } catch (...) {
    fault = current_exception_text();
  }
  if (type.is_on_every_entity && !maths::is_finite(component.as<Transform>())) {
    fault = "it holds a NaN or an infinity";
  }
  return fault.empty() ? fault : fmt::format("{}: {}", type.name, fault);
}

void resolve_entities(const TypeInfo& type, void* value, std::span<const Entity> entities) {
  if (type.kind == TypeKind::entity) {
    Entity& entity = *static_cast<Entity*>(value);
    const std::size_t item = std::to_underlying(entity) - 1;
    entity = item < entities.size() ? entities[item] : Entity::none;
  } else if (type.element != nullptr || type.key != nullptr) {
    if (may_hold_entities(type)) resolve_in_container(type, value, entities);
  } else {
    for (const FieldInfo& field : type.fields) {
      if (field.type == nullptr || !may_hold_entities(*field.type)) continue;
      Value part = field.value_in(value);
      resolve_entities(*field.type, part.data(), entities);
      field.write(value, part.data());
    }
  }
}

}  // namespace magnetar
