#include "authoring/scenes/component_types.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/spelling.hpp"
#include "project/asset_index.hpp"
#include "project/asset_names.hpp"

namespace magnetar::authoring {
namespace {

constexpr std::string_view engine_prefix = "magnetar/";

const PinEntry* field_named(const TypeEntry& type, std::string_view name) {
  auto found = std::ranges::find(type.fields, name, &PinEntry::name);
  if (found == type.fields.end())
    found = std::ranges::find_if(
        type.fields, [&](const PinEntry& field) { return std::ranges::contains(field.was, name); });
  return found == type.fields.end() ? nullptr : &*found;
}

const TypeEntry* find_entry(const Vocabulary& vocabulary, std::string_view name) {
  const bool is_engines = name.starts_with(engine_prefix);
  if (const TypeEntry* usual = vocabulary.component(name);
      usual != nullptr && (!is_engines || usual->file.empty()))
    return usual;
  const std::string plain = plain_spelling(name);
  const auto found = std::ranges::find_if(vocabulary.types(), [&](const TypeEntry& type) {
    if (type.kind == TypeEntry::Kind::component)
      return is_engines && type.name == name.substr(engine_prefix.size());
    return type.kind == TypeEntry::Kind::blueprint &&
           (std::ranges::contains(type.was, name) ||
            names_of(type.file, suffix_of(AssetKind::blueprint)).path == plain);
  });
  return found == vocabulary.types().end() ? nullptr : &*found;
}

template <class Leaves>
bool is_same(const Json& a, const Json& b, Leaves are_same) {
  return a.kind == b.kind && are_same(a, b) &&
         std::ranges::equal(a.items, b.items, [&](const Json& one, const Json& other) {
           return one.key == other.key && is_same(one, other, are_same);
         });
}

}  // namespace

std::optional<std::size_t> ComponentType::index_of(std::string_view field) const {
  const PinEntry* found = entry != nullptr ? field_named(*entry, field) : nullptr;
  return found != nullptr ? std::optional<std::size_t>(found - entry->fields.data()) : std::nullopt;
}

ComponentTypes::ComponentTypes(std::shared_ptr<const Vocabulary> vocabulary)
    : vocabulary_(std::move(vocabulary)), transform_(&built_in("Transform")) {}

const ComponentType& ComponentTypes::built_in(std::string_view name) const {
  return named(std::string(engine_prefix).append(name));
}

const ComponentType& ComponentTypes::named(std::string_view name) const {
  if (const auto known = by_spelling_.find(name); known != by_spelling_.end())
    return *known->second;
  const TypeEntry* entry = find_entry(*vocabulary_, name);
  std::string best(name.substr(name.starts_with(engine_prefix) ? engine_prefix.size() : 0));
  if (entry != nullptr) best = entry->name;
  if (vocabulary_->component(best) != entry) best.insert(0, engine_prefix);
  const auto [place, is_new] = types_.try_emplace(best, best, entry);
  ComponentType& type = place->second;
  by_spelling_.emplace(name, &type);
  if (!is_new || entry == nullptr) return type;
  for (const PinEntry& field : entry->fields) {
    type.field_types.push_back(vocabulary_->meaning_of(field.type));
    const TypeName& held = type.field_types.back();
    type.holds_entities |= held.is_entity() || held.is_container() || struct_of(held) != nullptr;
    type.defaults.add(field.name, parse_json(field.initial).value_or(Json()));
  }
  return type;
}

const TypeEntry* ComponentTypes::struct_of(const TypeName& type) const {
  const TypeEntry* entry = vocabulary_->value_type(type.head);
  return entry != nullptr && entry->kind == TypeEntry::Kind::structure ? entry : nullptr;
}

void ComponentTypes::overlay(Json& value, const Json& literal, const TypeName& type) const {
  const TypeEntry* record = literal.kind == json::Kind::object ? struct_of(type) : nullptr;
  if (record == nullptr || value.kind != json::Kind::object) {
    value.kind = literal.kind;
    value.text = literal.text;
    value.items = literal.items;
    return;
  }
  for (const Json& member : literal.items) {
    const PinEntry* field = field_named(*record, member.key);
    Json* known = field != nullptr ? value.find(field->name) : nullptr;
    known != nullptr ? overlay(*known, member, TypeName(field->type))
                     : put(value, member.key, member);
  }
}

void ComponentTypes::map_entities(Json& value, const TypeName& type, const EntityMap& map) const {
  if (type.is_entity()) {
    if (value.kind != json::Kind::string) return;
    map(value.text);
    if (value.text.empty()) value.kind = json::Kind::null;
  } else if (type.is_container()) {
    for (Json& element : value.items) {
      if (type.head != "map") {
        map_entities(element, type.arguments[0], map);
        continue;
      }
      for (auto&& [half, of] : std::views::zip(element.items, type.arguments))
        map_entities(half, of, map);
    }
  } else if (const TypeEntry* record =
                 value.kind == json::Kind::object ? struct_of(type) : nullptr) {
    for (Json& member : value.items) {
      if (const PinEntry* field = field_named(*record, member.key))
        map_entities(member, TypeName(field->type), map);
    }
  }
}

void ComponentTypes::map_entities(Json& values, const ComponentType& type,
                                  const EntityMap& map) const {
  if (!type.holds_entities) return;
  for (Json& member : values.items) {
    if (const auto index = type.index_of(member.key))
      map_entities(member, type.field_types[*index], map);
  }
}

std::optional<Json> ComponentTypes::difference(const Json& value, const Json& base,
                                               const TypeName& type) const {
  if (is_same_value(value, base)) return std::nullopt;
  const TypeEntry* record = value.kind == json::Kind::object ? struct_of(type) : nullptr;
  if (record == nullptr) return value;
  Json least = Json::object();
  for (const Json& member : value.items) {
    const PinEntry* field = field_named(*record, member.key);
    const Json* known = field != nullptr ? base.find(field->name) : nullptr;
    if (auto part = known != nullptr ? difference(member, *known, TypeName(field->type)) : member)
      least.add(member.key, std::move(*part));
  }
  return least.items.empty() ? std::nullopt : std::optional(std::move(least));
}

bool is_same_text(const Json& a, const Json& b) {
  return is_same(a, b, [](const Json& one, const Json& other) { return one.text == other.text; });
}

bool is_same_value(const Json& a, const Json& b) {
  return is_same(a, b, [](const Json& one, const Json& other) {
    if (one.text == other.text) return true;
    return one.kind == json::Kind::number && one.to_integer() == other.to_integer() &&
           one.to_real() == other.to_real();
  });
}

void read_lanes(const Json* literal, std::span<float> lanes) {
  if (literal == nullptr) return;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Json& lane = i < literal->items.size() ? literal->items[i] : *literal;
    if (lane.kind != json::Kind::number) continue;
    if (const auto number = lane.to_real(); number && std::abs(*number) <= 1e9)
      lanes[i] = static_cast<float>(*number);
  }
}

}  // namespace magnetar::authoring
