#include "engine/saves/value_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "abi/raw_map.hpp"
#include "core/past_limit.hpp"
#include "core/utf8.hpp"
#include "json/write.hpp"
#include "reflect/value_json.hpp"

namespace magnetar::saves {
namespace {

using json::Kind;

constexpr std::size_t longest_excerpt = 80;
constexpr const char* rename_hint = R"(if it was renamed, list the old name under "was")";

std::string excerpt(const json::Value& saved) {
  std::string text = json::write_line(saved);
  if (text.size() <= longest_excerpt) return text;
  text.resize(longest_excerpt);
  text.resize(utf8::find_invalid(text).value_or(text.size()));
  return text + "...";
}

std::optional<std::string> text_of(const json::Value& saved) {
  if (saved.kind == Kind::string) return saved.text;
  const json::Value* digits = saved.items.size() == 1 ? saved.find("bytes") : nullptr;
  if (digits == nullptr || digits->kind != Kind::string || digits->text.size() % 2 != 0) {
    return std::nullopt;
  }
  std::string bytes;
  for (const char* pair = digits->text.c_str(); bytes.size() < digits->text.size() / 2; pair += 2) {
    unsigned char byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) return std::nullopt;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

template <class T>
bool store(const std::optional<T>& read, void* value) {
  if (read) *static_cast<T*>(value) = *read;
  return read.has_value();
}

}  // namespace

const json::Value* find_saved(std::span<const json::Value> members, std::string_view name,
                              std::span<const std::string> was) {
  auto found = std::ranges::find(members, name, &json::Value::key);
  if (found == members.end()) {
    found = std::ranges::find_first_of(members, was, {}, &json::Value::key);
  }
  return found == members.end() ? nullptr : &*found;
}

AssetId ValueReader::asset(const TypeInfo& type, std::string name) {
  if (!desk_.find_asset) return asset_id(name);
  const auto [entry, is_new] = assets_.try_emplace({&type, std::move(name)});
  if (is_new) entry->second = desk_.find_asset(type.asset_kind, entry->first.second);
  return entry->second;
}

bool ValueReader::read(const json::Value& saved, const TypeInfo& type, void* value,
                       std::string_view owner, std::string_view name) {
  switch (type.kind) {
    case TypeKind::boolean:
    case TypeKind::integer:
    case TypeKind::real: return read_json(saved, type, value).has_value();
    case TypeKind::vector: {
      float lanes[4];
      if (!read_json(saved, type, lanes)) return false;
      std::memcpy(value, lanes, type.lanes.size() * sizeof(float));
      return true;
    }
    case TypeKind::string: {
      const std::optional<std::string> text = text_of(saved);
      return text && text->size() <= String::longest && store<String>(String(*text), value);
    }
    case TypeKind::entity:
      return store(saved.kind == Kind::null ? Entity::none : parse_entity(saved.text), value);
    case TypeKind::asset: {
      if (saved.kind == Kind::null) return store<AssetId>(AssetId::none, value);
      std::optional<std::string> text = text_of(saved);
      return text && store<AssetId>(asset(type, std::move(*text)), value);
    }
    case TypeKind::enumeration:
      return store(
          saved.kind == Kind::string ? type.find_enumerator(saved.text) : saved.to_integer(),
          value);
    case TypeKind::array:
    case TypeKind::set:
    case TypeKind::map: return read_container(saved, type, value, owner, name);
    default:
      if (saved.kind == Kind::object) read_fields(saved.items, type, value);
      return saved.kind == Kind::object;
  }
}

void ValueReader::read_or_warn(const json::Value& saved, const TypeInfo& type, void* value,
                               std::string_view owner, std::string_view name) {
  if (read(saved, type, value, owner, name)) return;
  file_.warn(
      saved, fmt::format("{}.{}", owner, name),
      fmt::format("the saved {} does not fit {}, so it has its default", excerpt(saved), type.name),
      type.kind == TypeKind::enumeration ? rename_hint : "");
}

bool ValueReader::read_item(const json::Value& saved, const TypeInfo& type, void* container,
                            std::string_view owner, std::string_view name) try {
  const bool is_map = type.kind == TypeKind::map;
  if (is_map && (saved.kind != Kind::array || saved.items.size() != 2)) return false;
  Value first(type.kind == TypeKind::array ? *type.element : *type.key);
  if (!read(is_map ? saved.items[0] : saved, first.type(), first.data(), owner, name)) return false;
  if (type.kind == TypeKind::array) {
    type.push(container, first.data());
    return true;
  }
  // Two keys can become one, and then the second is lost.
  if (detail::position_in_set(type, container, first.data()) >= 0) return false;
  if (!is_map) {
    detail::add_to_set(type, container, first.data());
    return true;
  }
  Value second(*type.element);
  if (!read(saved.items[1], second.type(), second.data(), owner, name)) return false;
  detail::set_in_map(type, container, first.data(), second.data());
  return true;
} catch (const PastLimit& refusal) {
  file_.refuse(saved, refusal.what());
}

bool ValueReader::read_container(const json::Value& saved, const TypeInfo& type, void* value,
                                 std::string_view owner, std::string_view name) {
  if (saved.kind != Kind::array) return false;
  Value items(type);
  std::vector<const json::Value*> lost;
  for (const json::Value& item : saved.items) {
    if (!read_item(item, type, items.data(), owner, name)) lost.push_back(&item);
  }
  if (!lost.empty() && lost.size() == saved.items.size()) return false;
  for (const json::Value* item : lost) {
    file_.warn(*item, fmt::format("{}.{}", owner, name),
               fmt::format("the saved item {} does not fit {}, so it is left out", excerpt(*item),
                           type.name));
  }
  type.assign(value, items.data());
  return true;
}

std::string ValueReader::bytes(const json::Value& saved) {
  String text;
  if (!read(saved, file_.types.string, &text, "", "")) file_.refuse_for(saved, "text");
  return std::string(text.view());
}

void ValueReader::read_field(const json::Value& saved, const FieldInfo& field, const TypeInfo& type,
                             void* owner) {
  if (!is_kept(field, purpose_)) return;
  if (field.storage == Storage::exact) {
    return read_or_warn(saved, *field.type, static_cast<std::byte*>(owner) + field.offset,
                        type.name, field.name);
  }
  Value part = field.value_in(owner);
  read_or_warn(saved, *field.type, part.data(), type.name, field.name);
  field.write(owner, part.data());
}

void ValueReader::read_fields(std::span<const json::Value> saved, const TypeInfo& type,
                              void* owner) {
  for (const json::Value& member : saved) {
    const FieldInfo* field = type.find_field(member.key);
    // What was saved under the present name wins over a former one.
    if (field != nullptr &&
        (field->name == member.key || find_saved(saved, field->name, field->was) == &member)) {
      read_field(member, *field, type, owner);
      continue;
    }
    file_.warn(member, fmt::format("{}.{}", type.name, member.key),
               fmt::format("it is gone, so the saved {} is dropped", excerpt(member)), rename_hint);
  }
}

}  // namespace magnetar::saves
