#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <ranges>

#include "abi/raw_map.hpp"
#include "core/past_limit.hpp"
#include "core/suggest.hpp"
#include "reflect/type_info.hpp"
#include "reflect/value_json.hpp"

namespace magnetar {
namespace {

using json::Kind;

std::string how_to_write(const TypeInfo& type) {
  switch (type.kind) {
    case TypeKind::boolean: return "write true or false, without quotes";
    case TypeKind::integer: return "write a whole number that fits 64 bits, without quotes";
    case TypeKind::real: return "write a number, without quotes";
    case TypeKind::string: return "put the text in double quotes";
    case TypeKind::vector: return fmt::format("write [{}]", fmt::join(type.lanes, ", "));
    case TypeKind::entity: return "write an entity's path, or null";
    case TypeKind::asset: return fmt::format("write the {}'s name, or null", type.asset_kind);
    case TypeKind::enumeration:
      return fmt::format("write a name: \"{}\"", type.enumerators[0].first);
    case TypeKind::map: return "write a list of pairs: [[key, value], ...]";
    case TypeKind::array:
    case TypeKind::set: return "write a list in square brackets";
    default: return "write an object of its fields";
  }
}

std::unexpected<Problem> mismatch(const json::Value& literal, const TypeInfo& type) {
  return problem(fmt::format("expected {}, got {}", type.name, literal.describe()),
                 how_to_write(type));
}

std::unexpected<Problem> within(std::string_view part, Problem inner) {
  return problem(fmt::format("{}: {}", part, inner.message), std::move(inner.hint));
}

std::optional<double> real_of(const json::Value& literal) {
  if (literal.kind != Kind::string) return literal.to_real();
  if (literal.text == "nan") return std::numeric_limits<double>::quiet_NaN();
  if (literal.text == "inf") return std::numeric_limits<double>::infinity();
  if (literal.text == "-inf") return -std::numeric_limits<double>::infinity();
  return std::nullopt;
}

Outcome<void> read_vector(const json::Value& literal, const TypeInfo& type, float* lanes) {
  const std::size_t count = literal.items.size();
  const bool is_opaque_color = type.name == "color" && count == 3;
  if (literal.kind != Kind::array) return mismatch(literal, type);
  if (count != type.lanes.size() && !is_opaque_color) {
    return problem(fmt::format("expected {}, got a list of {}", type.name, count),
                   how_to_write(type));
  }
  if (is_opaque_color) lanes[3] = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<double> lane = real_of(literal.items[i]);
    if (!lane) {
      return problem(fmt::format("expected a number for {}, got {}", type.lanes[i],
                                 literal.items[i].describe()),
                     how_to_write(type));
    }
    lanes[i] = static_cast<float>(*lane);
  }
  return {};
}

Outcome<void> read_item(const json::Value& item, const TypeInfo& type, void* container,
                        const LiteralScope& scope) try {
  if (type.kind == TypeKind::array) {
    return from_json(item, *type.element, scope).transform([&](const Value& element) {
      type.push(container, element.data());
    });
  }
  const bool is_map = type.kind == TypeKind::map;
  if (is_map && (item.kind != Kind::array || item.items.size() != 2)) {
    return problem(fmt::format("expected a pair, got {}", item.describe()), how_to_write(type));
  }
  const Outcome<Value> key = from_json(is_map ? item.items[0] : item, *type.key, scope);
  if (!key) return std::unexpected(key.error());
  if (!is_map) {
    detail::add_to_set(type, container, key->data());
    return {};
  }
  return from_json(item.items[1], *type.element, scope).transform([&](const Value& element) {
    detail::set_in_map(type, container, key->data(), element.data());
  });
} catch (const PastLimit& refusal) {
  return problem(refusal.what(), refusal.hint);
}

Outcome<void> read_container(const json::Value& literal, const TypeInfo& type, void* value,
                             const LiteralScope& scope) {
  if (literal.kind != Kind::array) return mismatch(literal, type);
  type.reset(value);
  for (std::size_t i = 0; i < literal.items.size(); ++i) {
    if (Outcome<void> read = read_item(literal.items[i], type, value, scope); !read) {
      return within(fmt::format("item {}", i), read.error());
    }
  }
  return {};
}

Outcome<void> read_fields(const json::Value& literal, const TypeInfo& type, void* value,
                          const LiteralScope& scope) {
  if (literal.kind != Kind::object) return mismatch(literal, type);
  for (const json::Value& member : literal.items) {
    const FieldInfo* field = type.find_field(member.key);
    if (field == nullptr) {
      return problem(fmt::format("{} has no field '{}'", type.name, member.key),
                     suggest(member.key, type.field_names(), "remove it"));
    }
    Value part = field->value_in(value);
    if (Outcome<void> read = read_json(member, *field->type, part.data(), scope); !read) {
      return within(fmt::format("field '{}'", member.key), read.error());
    }
    field->write(value, part.data());
  }
  return {};
}

Outcome<std::int64_t> enumerator_of(const json::Value& literal, const TypeInfo& type) {
  if (literal.kind != Kind::string) return mismatch(literal, type);
  if (const std::optional<std::int64_t> number = type.find_enumerator(literal.text)) return *number;
  const auto names = type.enumerators | std::views::keys | std::ranges::to<std::vector>();
  return problem(fmt::format("{} has no value '{}'", type.name, literal.text),
                 suggest(literal.text, names, fmt::format("it has {}", fmt::join(names, ", "))));
}

Outcome<Entity> entity_of(const json::Value& literal, const TypeInfo& type,
                          const LiteralScope& scope) {
  if (literal.kind == Kind::null) return Entity::none;
  if (literal.kind != Kind::string) return mismatch(literal, type);
  if (scope.entity) return scope.entity(literal.text);
  return problem(fmt::format("there is no entity '{}' in this file", literal.text),
                 "write null here, and set a variable to the entity in a scene or prefab");
}

Outcome<AssetId> asset_of(const json::Value& literal, const TypeInfo& type,
                          const LiteralScope& scope) {
  if (literal.kind == Kind::null) return AssetId::none;
  if (literal.kind != Kind::string) return mismatch(literal, type);
  return scope.asset ? scope.asset(type.asset_kind, literal.text) : asset_id(literal.text);
}

}  // namespace

Outcome<void> read_json(const json::Value& literal, const TypeInfo& type, void* value,
                        const LiteralScope& scope) {
  if (type.is_unreadable) return {};  // what is wrong with the type has been reported
  const auto store = [&]<class T>(T read) { *static_cast<T*>(value) = std::move(read); };
  const auto store_if = [&]<class T>(bool matches, T read) -> Outcome<void> {
    if (!matches) return mismatch(literal, type);
    store(std::move(read));
    return {};
  };
  switch (type.kind) {
    case TypeKind::boolean: return store_if(literal.kind == Kind::boolean, literal.is_true());
    case TypeKind::string:
      return store_if(literal.kind == Kind::string, String(std::string_view(literal.text)));
    case TypeKind::integer: {
      const std::optional<std::int64_t> number = literal.to_integer();
      return store_if(number.has_value(), number.value_or(0));
    }
    case TypeKind::real: {
      const std::optional<double> number = real_of(literal);
      return store_if(number.has_value(), number.value_or(0));
    }
    case TypeKind::vector: return read_vector(literal, type, static_cast<float*>(value));
    case TypeKind::entity: return entity_of(literal, type, scope).transform(store);
    case TypeKind::asset: return asset_of(literal, type, scope).transform(store);
    case TypeKind::enumeration: return enumerator_of(literal, type).transform(store);
    case TypeKind::array:
    case TypeKind::map:
    case TypeKind::set: return read_container(literal, type, value, scope);
    default: return read_fields(literal, type, value, scope);
  }
}

Outcome<Value> from_json(const json::Value& literal, const TypeInfo& type,
                         const LiteralScope& scope) {
  Value value(type);
  return read_json(literal, type, value.data(), scope).transform([&] { return std::move(value); });
}

}  // namespace magnetar
