#include "engine/saves/save_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fmt/std.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <utility>

#include "abi/raw_map.hpp"
#include "core/utf8.hpp"
#include "engine/entity_numbers.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "magnetar/asset.hpp"

namespace magnetar::saves {
namespace {

// A save that could not be read must not replace one that can.
constexpr std::size_t largest_save = std::size_t{1} << 30;

void check_size(const std::string& save) {
  if (save.size() <= largest_save) return;
  throw CannotSave(
      fmt::format("the save would be larger than the limit of {} GiB", largest_save >> 30));
}

bool needs_no_escape(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  });
}

template <class T>
const T& as(const void* data) {
  return *static_cast<const T*>(data);
}

}  // namespace

SaveWriter::SaveWriter(std::string_view format) {
  open('{');
  key("format").text(format);
}

std::string SaveWriter::finish() && {
  check_size(out_ += "\n}\n");
  return std::move(out_);
}

std::string SaveWriter::spell(const TypeInfo& type, const void* data) {
  SaveWriter out;
  out.depth_ = 3;  // where lines are no longer broken
  out.value(type, data);
  return std::move(out.out_);
}

void SaveWriter::separate() {
  check_size(out_);
  if (std::exchange(follows_key_, false)) return;
  const bool is_first = std::exchange(is_first_, false);
  if (!is_first) out_ += ',';
  if (depth_ == 1) {
    out_ += "\n  ";
  } else if (depth_ == 2) {
    out_ += "\n    ";
  } else if (!is_first) {
    out_ += ' ';
  }
}

void SaveWriter::open(char bracket) {
  if (depth_ == json::nesting_limit) {
    throw CannotSave(fmt::format("a value nests more than {} deep", json::nesting_limit));
  }
  separate();
  out_ += bracket;
  ++depth_;
  is_first_ = true;
}

void SaveWriter::close(char bracket) {
  if (--depth_ == 1 && !is_first_) out_ += "\n  ";
  out_ += bracket;
  is_first_ = false;
}

void SaveWriter::word(std::string_view spelling) {
  separate();
  out_ += spelling;
}

void SaveWriter::quote(std::string_view utf8) {
  if (!needs_no_escape(utf8)) return word(json::write_line(json::Value::string(utf8)));
  separate();
  ((out_ += '"') += utf8) += '"';
}

SaveWriter& SaveWriter::key(std::string_view name) {
  quote(name);
  out_ += ": ";
  follows_key_ = true;
  return *this;
}

void SaveWriter::text(std::string_view bytes) {
  if (!utf8::find_invalid(bytes)) return quote(bytes);
  object([&] {
    key("bytes").quote(fmt::format("{:02x}", fmt::join(std::as_bytes(std::span(bytes)), "")));
  });
}

void SaveWriter::integer(std::int64_t number) {
  const fmt::format_int digits(number);
  word({digits.data(), digits.size()});
}

void SaveWriter::real(double number) {
  if (!std::isfinite(number)) return quote(json::Value::real(number).text);
  char digits[32];
  const std::string_view spelling(digits, std::to_chars(digits, std::end(digits), number).ptr);
  word(spelling);
  if (spelling.find_first_of(".e") == std::string_view::npos) out_ += ".0";
}

// 0.1f is written as 0.1, unless that would read back, by way of a double, as another float.
void SaveWriter::lane(float number) {
  double shortest = number;
  if (std::isfinite(number) && number != std::trunc(number)) {
    char digits[32];
    std::from_chars(digits, std::to_chars(digits, std::end(digits), number).ptr, shortest);
  }
  real(static_cast<float>(shortest) == number ? shortest : number);
}

void SaveWriter::bits(std::uint64_t number) { quote(fmt::format("{:016x}", number)); }

void SaveWriter::verbatim(const json::Value& value) { word(json::write_line(value)); }

void SaveWriter::entity(Entity handle) {
  if (handle == Entity::none) return word("null");
  word("\"entity ");
  out_ += fmt::format_int(number_of(handle)).c_str();
  if (generation_of(handle) != 0) (out_ += '.') += fmt::format_int(generation_of(handle)).c_str();
  out_ += '"';
}

void SaveWriter::container(const TypeInfo& type, const void* data) {
  const auto item = [&](const TypeInfo& item_type, const detail::RawArray& array, std::int64_t i) {
    value(item_type, array.at(i, item_type.size()));
  };
  const bool is_array = type.kind == TypeKind::array;
  const auto& items = is_array ? as<detail::RawArray>(data) : as<detail::RawSet>(data).keys;
  for (std::int64_t i = 0; i < items.size; ++i) {
    if (type.kind != TypeKind::map) {
      item(is_array ? *type.element : *type.key, items, i);
      continue;
    }
    list([&] {
      item(*type.key, items, i);
      item(*type.element, as<detail::RawMap>(data).values, i);
    });
  }
}

void SaveWriter::value(const TypeInfo& type, const void* data) {
  switch (type.kind) {
    case TypeKind::boolean: return boolean(as<bool>(data));
    case TypeKind::integer: return integer(as<std::int64_t>(data));
    case TypeKind::real: return real(as<double>(data));
    case TypeKind::string: return text(as<String>(data).view());
    case TypeKind::entity: return entity(as<Entity>(data));
    case TypeKind::asset:
      return as<AssetId>(data) == AssetId::none ? word("null")
                                                : text(asset_name(as<AssetId>(data)));
    case TypeKind::enumeration:
      for (const auto& [name, number] : type.enumerators) {
        if (number == as<std::int64_t>(data)) return quote(name);
      }
      return integer(as<std::int64_t>(data));
    case TypeKind::vector:
      return list([&] {
        for (const float part : std::span(&as<float>(data), type.lanes.size())) lane(part);
      });
    case TypeKind::array:
    case TypeKind::set:
    case TypeKind::map: return list([&] { container(type, data); });
    default: return fields(type, data);
  }
}

void SaveWriter::field(const FieldInfo& field, const void* owner) {
  if (field.storage != Storage::exact) return value(*field.type, field.value_in(owner).data());
  value(*field.type, static_cast<const std::byte*>(owner) + field.offset);
}

void SaveWriter::fields(const TypeInfo& type, const void* owner) {
  object([&] {
    for (const FieldInfo& member : type.fields) {
      if (is_kept(member, purpose) && !member.is_node_state) key(member.name).field(member, owner);
    }
  });
}

}  // namespace magnetar::saves
