#include "host/definitions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "abi/raw_map.hpp"
#include "blueprint/graph/read_variables.hpp"
#include "core/dependency_order.hpp"
#include "core/suggest.hpp"
#include "json/conflicts.hpp"
#include "json/read.hpp"

namespace magnetar::host {
namespace {

constexpr int deepest_alias = 100;
// A value is found by going through them.
constexpr std::size_t most_enumerators = 10'000;
// Structs within structs multiply, and every value must fit on a stack.
constexpr std::size_t largest_struct = 64 << 10;
constexpr int deepest_struct = 100;

int depth_of(const TypeInfo& type) {
  if (type.kind != TypeKind::structure) return 0;
  int deepest = 0;
  for (const FieldInfo& field : type.fields) deepest = std::max(deepest, depth_of(*field.type));
  return deepest + 1;
}

Outcome<void> check_limits(const TypeInfo& type) {
  if (type.size() > largest_struct) {
    return problem(fmt::format("the struct takes {} bytes, and the limit is {} KiB", type.size(),
                               largest_struct >> 10),
                   "keep some of it in arrays");
  }
  if (depth_of(type) > deepest_struct) {
    return problem(fmt::format("structs nest deeper than the limit of {}", deepest_struct),
                   "flatten them");
  }
  return {};
}

// As in a scene's components, a field that the struct lacks is only a warning.
Value read_row(json::Value literal, const TypeInfo& type, const std::string& file,
               compiler::Environment& environment) {
  std::erase_if(literal.items, [&](const json::Value& cell) {
    if (literal.kind != json::Kind::object || type.find_field(cell.key) != nullptr) return false;
    environment.diagnostics.warning(
        {file, cell.position},
        fmt::format("row '{}': {} has no field '{}'", literal.key, type.name, cell.key),
        suggest(cell.key, type.field_names(), "remove it"));
    return true;
  });
  Value row(type);
  if (const auto fits = read_json(literal, type, row.data(), environment.literals); !fits) {
    environment.diagnostics.error({file, literal.position},
                                  fmt::format("row '{}': {}", literal.key, fits.error().message),
                                  fits.error().hint);
  }
  return row;
}

}  // namespace

std::optional<json::Value> Definitions::read(const AssetFile& asset,
                                             std::initializer_list<std::string_view> keys) {
  Diagnostics& diagnostics = environment_.diagnostics;
  const auto text = asset.read();
  if (!text) {
    diagnostics.error({asset.file}, text.error(),
                      "it must be a readable file of UTF-8 or UTF-16 text");
    return std::nullopt;
  }
  std::optional<json::Value> document = json::parse(*text, asset.file, diagnostics);
  if (!document || !json::check_format(*document, name_of(asset.kind), 1, asset.file, diagnostics))
    return std::nullopt;
  json::report_conflicts(*document, asset.file, diagnostics);
  const graph::ShapeCheck check(asset.file, diagnostics);
  check.warn_of_unknown_keys(*document, keys);
  std::ignore = check.former_names(*document);
  return document;
}

Outcome<const TypeInfo*> Definitions::type_in(const AssetFile& asset) {
  if (const auto known = types_.find(&asset); known != types_.end()) {
    if (known->second != nullptr) return known->second;
    return problem(fmt::format("the alias {} stands for itself", asset.name),
                   "only a struct can hold its own kind, in a container");
  }
  if (depth_ > deepest_alias) {
    return problem(fmt::format("aliases nest more than {} deep", deepest_alias),
                   "name the type itself");
  }
  ++depth_;
  types_[&asset] = nullptr;
  const TypeInfo& type = asset.kind == AssetKind::alias         ? read_alias(asset)
                         : asset.kind == AssetKind::enumeration ? read_enum(asset)
                                                                : start_struct(asset);
  types_[&asset] = &type;
  if (depth_ == 1) complete_structs();
  --depth_;
  return &type;
}

const TypeInfo& Definitions::read_alias(const AssetFile& asset) {
  Types& types = environment_.catalogue.types;
  if (const std::optional<json::Value> document = read(asset, {"format", "type", "was", "doc"})) {
    const json::Value* spelling = document->find("type");
    const Outcome<const TypeInfo*> type =
        spelling != nullptr && spelling->kind == json::Kind::string
            ? types.parse(spelling->text)
            : problem(R"(an alias needs a "type")", R"(write it like "type": "array<int>")");
    if (type) return **type;
    environment_.diagnostics.error(
        {asset.file, (spelling != nullptr ? *spelling : *document).position}, type.error().message,
        type.error().hint);
  }
  TypeInfo& stand_in = types.add_value_type(TypeKind::structure, asset.name);
  stand_in.is_unreadable = true;
  return stand_in;
}

const TypeInfo& Definitions::read_enum(const AssetFile& asset) {
  TypeInfo& type = environment_.catalogue.types.add_value_type(TypeKind::enumeration, asset.name);
  const graph::ShapeCheck check(asset.file, environment_.diagnostics);
  std::unordered_set<std::string> names;
  bool is_full = false;
  const auto add = [&](const std::string& name, const json::Value& at) {
    check.check_name(name, "value", at);
    if (type.enumerators.size() == most_enumerators) {
      if (std::exchange(is_full, true)) return;
      return check.error(
          at, fmt::format("the enum has more than the limit of {} values", most_enumerators),
          "use a table, or ints");
    }
    if (!names.insert(name).second) {
      return check.error(at, fmt::format("the value '{}' is listed twice", name), "remove one");
    }
    if (at.kind == json::Kind::object) check.warn_of_unknown_keys(at, {"was", "doc"});
    for (const std::string& former : check.former_names(at))
      type.former_enumerators.emplace(former, type.enumerators.size());
    type.enumerators.emplace_back(name, type.enumerators.size());
  };
  if (const std::optional<json::Value> document = read(asset, {"format", "values", "was", "doc"})) {
    type.doc = check.doc(*document);
    const json::Value* values = document->find("values");
    if (values != nullptr && values->kind == json::Kind::object) {
      for (const json::Value& value : values->items) add(value.key, value);
    } else {
      for (const json::Value* name : check.names(*document, "values", R"(["Idle", "Alert"])"))
        add(name->text, *name);
    }
    if (values == nullptr ||
        (values->items.empty() && (values->is_container() || values->kind == json::Kind::null))) {
      check.error(*document, "an enum needs a value",
                  R"(write it like "values": ["Idle", "Alert"])");
    }
  }
  type.is_unreadable = type.enumerators.empty();
  if (type.is_unreadable) type.enumerators.emplace_back("?", 0);
  return type;
}

const TypeInfo& Definitions::start_struct(const AssetFile& asset) {
  TypeInfo& type = environment_.catalogue.types.add_value_type(TypeKind::structure, asset.name);
  std::optional<json::Value> document = read(asset, {"format", "fields", "was", "doc"});
  type.is_unreadable = !document;
  if (document) pending_.emplace_back(&asset, &type, std::move(*document));
  return type;
}

void Definitions::name_fields(Struct& pending) {
  const graph::ShapeCheck check(pending.asset->file, environment_.diagnostics);
  pending.type->doc = check.doc(pending.document);
  for (graph::Variable& field : graph::read_variables(pending.document, "fields", "field", check)) {
    const Outcome<const TypeInfo*> type = environment_.catalogue.types.parse(field.type);
    if (type) {
      pending.type->fields.push_back({.name = field.name,
                                      .doc = field.doc,
                                      .type = *type,
                                      .was = field.was,
                                      .hints = field.hints});
      pending.fields.push_back(std::move(field));
      continue;
    }
    pending.type->is_unreadable = true;
    if (field.type.empty()) continue;
    environment_.diagnostics.error({pending.asset->file, field.position},
                                   fmt::format("field '{}': {}", field.name, type.error().message),
                                   type.error().hint);
  }
}

std::vector<std::vector<std::uint32_t>> Definitions::holdings(bool directly) const {
  std::unordered_map<const TypeInfo*, std::uint32_t> numbers;
  for (const Struct& pending : pending_) numbers.emplace(pending.type, numbers.size());
  std::vector<std::vector<std::uint32_t>> held(pending_.size());
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    for (const FieldInfo& field : pending_[i].type->fields) {
      for (const TypeInfo* part = field.type; part != nullptr;
           part = directly ? nullptr : part->element) {
        if (numbers.contains(part)) held[i].push_back(numbers.at(part));
        if (!directly && numbers.contains(part->key)) held[i].push_back(numbers.at(part->key));
      }
    }
  }
  return held;
}

void Definitions::break_cycle(const std::vector<std::uint32_t>& cycle) {
  std::vector<std::string> names;
  for (const std::uint32_t member : cycle) {
    names.push_back(pending_[member].type->name);
    pending_[member].type->fields.clear();
    pending_[member].type->is_unreadable = true;
  }
  std::ranges::sort(names);
  environment_.diagnostics.error(
      {pending_[cycle[0]].asset->file},
      fmt::format("the struct would contain itself, through {}", fmt::join(names, ", ")),
      "put the field in an array, which can be empty");
}

void Definitions::read_defaults(const Struct& pending) {
  TypeInfo& type = *pending.type;
  if (const Outcome<void> keys = check_keys(type); !keys) {
    return environment_.diagnostics.error({pending.asset->file}, keys.error().message,
                                          keys.error().hint);
  }
  for (std::size_t i = 0; i < type.fields.size(); ++i) {
    type.fields[i].initial =
        compiler::declare_variable(pending.fields[i], "field", {pending.asset->file}, environment_)
            .initial;
  }
}

void Definitions::complete_structs() {
  // NOLINTNEXTLINE(modernize-loop-convert): naming a field may add a struct
  for (std::size_t i = 0; i < pending_.size(); ++i) name_fields(pending_[i]);
  const DependencyOrder nesting = order_by_dependencies(holdings(true));
  for (const std::vector<std::uint32_t>& cycle : nesting.cycles) break_cycle(cycle);
  for (const std::uint32_t i : nesting.order) {
    TypeInfo& type = *pending_[i].type;
    type.finish();
    const Outcome<void> fits = check_limits(type);
    if (fits) continue;
    environment_.diagnostics.error({pending_[i].asset->file}, fits.error().message,
                                   fits.error().hint);
    type.fields.clear();
    type.is_unreadable = true;
    type.finish();
  }
  // Those that hold one another in containers come in the order of what they hold directly.
  std::vector<std::vector<std::uint32_t>> needs = holdings(false);
  const std::vector<std::vector<std::uint32_t>> direct = holdings(true);
  for (const std::vector<std::uint32_t>& cycle : order_by_dependencies(needs).cycles) {
    for (const std::uint32_t member : cycle) {
      std::erase_if(needs[member], [&](std::uint32_t held) {
        return std::ranges::binary_search(cycle, held) &&
               !std::ranges::contains(direct[member], held);
      });
    }
  }
  for (const std::uint32_t i : order_by_dependencies(needs).order) read_defaults(pending_[i]);
  pending_.clear();
}

const Value* Definitions::table_in(const AssetFile& asset) {
  const auto [entry, is_new] = tables_.try_emplace(&asset);
  Value& table = entry->second;
  const std::optional<json::Value> document =
      is_new ? read(asset, {"format", "row", "rows", "was", "doc"}) : std::nullopt;
  if (!document) return table ? &table : nullptr;

  Types& types = environment_.catalogue.types;
  const graph::ShapeCheck check(asset.file, environment_.diagnostics);
  const json::Value* name = document->find("row");
  Outcome<const TypeInfo*> row =
      problem(R"(a table needs a struct for its "row")", R"(write it like "row": "Weapon")");
  if (name != nullptr && name->kind == json::Kind::string) {
    Outcome<const TypeInfo*> named = types.parse(name->text);
    if (!named || (*named)->kind == TypeKind::structure) row = std::move(named);
  }
  if (!row) check.error(name != nullptr ? *name : *document, row.error().message, row.error().hint);
  if (!row || (*row)->is_unreadable) return nullptr;
  Value rows(types.map_of(types.string, **row));
  for (const json::Value& literal :
       check.section(*document, "rows", R"({"sword": {"damage": 5}})")) {
    const Value value = read_row(literal, **row, asset.file, environment_);
    const String key{std::string_view(literal.key)};
    detail::set_in_map(rows.type(), rows.data(), &key, value.data());
  }
  return &(table = std::move(rows));
}

}  // namespace magnetar::host
