#include "blueprint/nodes/json/json_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "abi/raw_map.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "reflect/type_info.hpp"
#include "reflect/value_json.hpp"

namespace magnetar::nodes {
namespace {

using json::Kind;

// A parsed document takes up to some fifty times the memory of its text.
constexpr std::size_t largest_document = std::size_t{64} << 20;
constexpr const char* too_large = "JSON may be at most 64 MiB long";

void check_depth(int depth) {
  if (depth > json::nesting_limit) {
    throw std::length_error(fmt::format("JSON may nest at most {} deep", json::nesting_limit));
  }
}

bool is_object_map(const TypeInfo& type) {
  return type.kind == TypeKind::map && type.key->kind == TypeKind::string;
}

void drop_comments(json::Value& value) {
  value.comments = nullptr;
  for (json::Value& item : value.items) drop_comments(item);
}

// Leaves out escapes, which can make the text at most six times as long.
std::size_t least_size(const json::Value& value, int depth, bool pretty) {
  std::size_t size = value.key.size() + value.text.size() + 1 + (pretty ? 2 * depth : 0);
  if (value.is_container()) check_depth(depth + 1);
  for (const json::Value& item : value.items) size += least_size(item, depth + 1, pretty);
  return size;
}

// It counts as it goes, since a small value whose arrays share their elements may spell a vast
// text.
class Converter {
 public:
  json::Value convert(const TypeInfo& type, const void* value, int depth) {
    check_depth(depth);
    spend(1);
    switch (type.kind) {
      case TypeKind::array:
        return list(*type.element, *static_cast<const detail::RawArray*>(value), depth);
      case TypeKind::set:
        return list(*type.key, static_cast<const detail::RawSet*>(value)->keys, depth);
      case TypeKind::map: return map(type, *static_cast<const detail::RawMap*>(value), depth);
      case TypeKind::structure:
      case TypeKind::component: return fields(type, value, depth);
      default: {
        json::Value leaf = to_json(type, value);
        spend(leaf.text.size() + leaf.items.size());
        return leaf;
      }
    }
  }

 private:
  void spend(std::size_t size) {
    size_ += size;
    if (size_ > largest_document) throw std::length_error(too_large);
  }

  json::Value list(const TypeInfo& element, const detail::RawArray& array, int depth) {
    json::Value result = json::Value::array();
    for (std::int64_t i = 0; i < array.size; ++i)
      result.push(convert(element, array.at(i, element.size()), depth + 1));
    return result;
  }

  json::Value map(const TypeInfo& type, const detail::RawMap& entries, int depth) {
    json::Value keys = list(*type.key, entries.set.keys, depth);
    json::Value values = list(*type.element, entries.values, depth);
    json::Value result = is_object_map(type) ? json::Value::object() : json::Value::array();
    for (std::size_t i = 0; i < keys.items.size(); ++i) {
      if (is_object_map(type)) {
        result.add(keys.items[i].text, std::move(values.items[i]));
      } else {
        result.push(json::Value::array());
        result.items.back().push(std::move(keys.items[i]));
        result.items.back().push(std::move(values.items[i]));
      }
    }
    return result;
  }

  json::Value fields(const TypeInfo& type, const void* value, int depth) {
    json::Value result = json::Value::object();
    for (const FieldInfo& field : type.fields) {
      if (field.is_node_state) continue;
      spend(field.name.size());
      result.add(field.name, convert(*field.type, field.value_in(value).data(), depth + 1));
    }
    return result;
  }

  std::size_t size_ = 0;
};

void members_to_pairs(json::Value& object) {
  object.kind = Kind::array;
  for (json::Value& member : object.items) {
    json::Value pair = json::Value::array();
    pair.push(json::Value::string(member.key));
    pair.push(std::move(member));
    member = std::move(pair);
  }
}

// Rewrites a value as a literal of the type. What does not fit is left for the reader to report.
void make_literal(json::Value& value, const TypeInfo& type) {
  if (value.kind == Kind::object && is_object_map(type)) members_to_pairs(value);
  if (value.kind == Kind::object) {
    std::erase_if(value.items, [&](const json::Value& member) {
      return type.find_field(member.key) == nullptr;
    });
    for (json::Value& member : value.items)
      make_literal(member, *type.find_field(member.key)->type);
    return;
  }
  for (json::Value& item : value.items) {
    if (type.kind == TypeKind::array) make_literal(item, *type.element);
    if (type.kind == TypeKind::set) make_literal(item, *type.key);
    if (type.kind == TypeKind::map && item.kind == Kind::array && item.items.size() == 2) {
      make_literal(item.items[0], *type.key);
      make_literal(item.items[1], *type.element);
    }
  }
}

}  // namespace

std::expected<json::Value, std::string> read_json_text(std::string_view text) {
  if (text.size() > largest_document) return std::unexpected(too_large);
  Diagnostics diagnostics;
  std::optional<json::Value> value = json::parse(text, "", diagnostics);
  if (!value) {
    const Diagnostic& first = diagnostics.all().front();
    const TextPosition at = first.location.position;
    return std::unexpected(
        fmt::format("line {}, column {}: {}", at.line, at.column, first.message));
  }
  drop_comments(*value);
  return std::move(*value);
}

String write_json_text(const json::Value& value, bool pretty) {
  if (least_size(value, 0, pretty) > largest_document) throw std::length_error(too_large);
  std::string text =
      pretty ? json::write_expanded(value, json::nesting_limit) : json::write_line(value);
  if (pretty) text.pop_back();
  // Whatever is written can be read again.
  if (text.size() > largest_document) throw std::length_error(too_large);
  return std::string_view(text);
}

json::Value json_of(Any<"T"> value) {
  return Converter().convert(info(value.type), value.value, 0);
}

std::expected<void, std::string> store_json(json::Value value, AnyOut<"T"> output) {
  const TypeInfo& type = info(output.type);
  make_literal(value, type);
  const Outcome<Value> read = from_json(value, type);
  if (!read) return std::unexpected(read.error().message);
  type.assign(output.value, read->data());
  return {};
}

}  // namespace magnetar::nodes
