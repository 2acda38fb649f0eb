#include "blueprint/nodes/json/json.hpp"

#include <optional>
#include <utility>

#include "blueprint/nodes/json/json_path.hpp"
#include "blueprint/nodes/json/json_values.hpp"
#include "blueprint/nodes/text/unicode.hpp"

namespace magnetar::nodes {
namespace {

using json::Kind;

// Text that is not JSON has nothing at any path.
std::optional<json::Value> part_at(std::string_view text, std::string_view path) {
  const JsonPath way(path);
  auto document = read_json_text(text);
  json::Value* part = document ? way.find(*document) : nullptr;
  if (part == nullptr) return std::nullopt;
  return std::move(*part);
}

// A blank text starts a document, so that one can be built up in a variable.
std::optional<String> with_part(std::string_view text, const JsonPath& path, json::Value part) {
  auto document = read_json_text(unicode::trim(text).empty() ? "null" : text);
  if (!document || !path.set(*document, std::move(part))) return std::nullopt;
  return write_json_text(*document, false);
}

}  // namespace

String value_to_json(Any<"T"> value, bool pretty) {
  return write_json_text(json_of(value), pretty);
}

bool value_from_json(std::string_view json, AnyOut<"T"> result, Out<String> error) {
  const auto stored = read_json_text(json).and_then(
      [&](json::Value&& document) { return store_json(std::move(document), result); });
  if (!stored) error = std::string_view(stored.error());
  return stored.has_value();
}

bool is_json(std::string_view text, Out<String> error) {
  const auto document = read_json_text(text);
  if (!document) error = std::string_view(document.error());
  return document.has_value();
}

String json_format(std::string_view json, bool pretty, Out<bool> success) {
  const auto document = read_json_text(json);
  success = document.has_value();
  return document ? write_json_text(*document, pretty) : json;
}

bool json_get(std::string_view json, std::string_view path, Any<"T"> fallback, AnyOut<"T"> result) {
  std::optional<json::Value> part = part_at(json, path);
  if (part && store_json(std::move(*part), result)) return true;
  result.type.assign(result.value, fallback.value);
  return false;
}

String json_part(std::string_view json, std::string_view path, Out<bool> found) {
  const std::optional<json::Value> part = part_at(json, path);
  found = part.has_value();
  return part ? write_json_text(*part, false) : String();
}

bool json_has(std::string_view json, std::string_view path) {
  return part_at(json, path).has_value();
}

JsonKind json_kind(std::string_view json, std::string_view path) {
  const std::optional<json::Value> part = part_at(json, path);
  if (!part) return JsonKind::missing;
  switch (part->kind) {
    case Kind::null: return JsonKind::null;
    case Kind::boolean: return JsonKind::boolean;
    case Kind::number: return JsonKind::number;
    case Kind::string: return JsonKind::string;
    case Kind::array: return JsonKind::array;
    case Kind::object: return JsonKind::object;
  }
  std::unreachable();
}

std::int64_t json_length(std::string_view json, std::string_view path) {
  const std::optional<json::Value> part = part_at(json, path);
  return part ? std::ssize(part->items) : 0;
}

Array<String> json_keys(std::string_view json, std::string_view path) {
  Array<String> keys;
  if (const auto part = part_at(json, path); part && part->kind == Kind::object) {
    for (const json::Value& member : part->items) keys.push(std::string_view(member.key));
  }
  return keys;
}

Array<String> json_items(std::string_view json, std::string_view path) {
  Array<String> items;
  if (const auto part = part_at(json, path)) {
    for (const json::Value& item : part->items) items.push(write_json_text(item, false));
  }
  return items;
}

String json_set(std::string_view json, std::string_view path, Any<"T"> value, Out<bool> success) {
  const JsonPath way(path);
  const std::optional<String> changed = with_part(json, way, json_of(value));
  success = changed.has_value();
  return changed.value_or(json);
}

String json_set_part(std::string_view json, std::string_view path, std::string_view part,
                     Out<bool> success) {
  const JsonPath way(path);
  auto value = read_json_text(part);
  if (!value) return json;
  const std::optional<String> changed = with_part(json, way, std::move(*value));
  success = changed.has_value();
  return changed.value_or(json);
}

String json_remove(std::string_view json, std::string_view path, Out<bool> found) {
  const JsonPath way(path);
  auto document = read_json_text(json);
  if (!document || !way.remove(*document)) return json;
  found = true;
  return write_json_text(*document, false);
}

}  // namespace magnetar::nodes
