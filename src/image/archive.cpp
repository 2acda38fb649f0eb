#include "image/archive.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "abi/raw_map.hpp"

namespace magnetar::image {
namespace {

// A number takes seven bits from each of its bytes. The eighth says that more follow.
constexpr unsigned bits_in_byte = 7;
constexpr std::uint8_t more_follow = 1U << bits_in_byte;

}  // namespace

void Archive::require(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(fmt::format("the game is damaged: {}", what));
}

void Archive::bytes(void* data, std::size_t size) {
  if (!is_reading()) {
    written.append(static_cast<const char*>(data), size);
    return;
  }
  require(size <= rest_.size(), "its image ends early");
  rest_.remove_prefix(rest_.copy(static_cast<char*>(data), size));
}

void Archive::number(std::uint64_t& value) {
  std::uint64_t left = std::exchange(value, 0);
  std::uint8_t byte = more_follow;
  for (unsigned shift = 0; byte >= more_follow; shift += bits_in_byte, left >>= bits_in_byte) {
    require(shift < 64, "a number is too long");
    byte = static_cast<std::uint8_t>(left < more_follow ? left : left | more_follow);
    bytes(&byte, 1);
    value |= static_cast<std::uint64_t>(byte % more_follow) << shift;
  }
}

std::size_t Archive::count(std::size_t length) {
  transfer(*this, length);
  require(!is_reading() || length <= rest_.size(), "a list is too long");
  return length;
}

void Archive::introduce(const TypeInfo& known) {
  type_numbers_.emplace(&known, types_.size());
  types_.push_back(&known);
  mentions.types.insert(&known);
}

// 0 is no type, 1 is one that is spelt out next, and the rest are those that are known.
void Archive::type(const TypeInfo*& named) {
  const auto known = type_numbers_.find(named);
  const std::size_t number = pass(named == nullptr               ? 0
                                  : known == type_numbers_.end() ? 1
                                                                 : known->second + 2);
  require(number < types_.size() + 2, "a type is unknown");
  if (number == 1) introduce(spell_type(named));
  named = number == 0 ? nullptr : number == 1 ? types_.back() : types_[number - 2];
}

const TypeInfo& Archive::spell_type(const TypeInfo* named) {
  Types& types = catalogue.types;
  const TypeInfo& given = is_reading() ? types.boolean : *named;
  const TypeKind kind = pass(given.kind);
  const TypeInfo* key = pass(given.key);
  const TypeInfo* element = pass(given.element);
  if (key != nullptr) return element != nullptr ? types.map_of(*key, *element) : types.set_of(*key);
  if (element != nullptr)
    return kind == TypeKind::array ? types.array_of(*element) : types.ref_to(*element);

  const std::string name = pass(qualified_name(given));
  if (!is_reading()) return given;
  const auto found = kind == TypeKind::component ? types.component(name) : types.parse(name);
  require(found.has_value(), fmt::format("it has no type {}", name));
  return **found;
}

void Archive::node(const NodeInfo*& named) {
  const std::string name = pass(named != nullptr ? named->name : "");
  if (name.empty()) return;
  if (is_reading()) named = catalogue.find_node(name);
  require(named != nullptr, fmt::format("it has no node {}", name));
  mentions.nodes.insert(named);
}

void Archive::contents(const TypeInfo& held, void* value) {
  switch (held.kind) {
    case TypeKind::string: {
      String& text = *static_cast<String*>(value);
      const std::string passed = pass(std::string(text.view()));
      if (is_reading()) text = std::string_view(passed);
      return;
    }
    case TypeKind::asset: {
      AssetId& id = *static_cast<AssetId*>(value);
      const std::string name = pass(std::string(asset_name(id)));
      if (is_reading()) id = asset_id(name);
      return;
    }
    case TypeKind::integer:
    case TypeKind::enumeration: return transfer(*this, *static_cast<std::int64_t*>(value));
    case TypeKind::array:
    case TypeKind::set:
    case TypeKind::map: return container(held, value);
    case TypeKind::structure:
    case TypeKind::component:
      // So that even a struct with no fields takes a byte, as `count` expects of any item.
      require(pass(held.fields.size()) == held.fields.size(), "a struct has other fields");
      for (const FieldInfo& field : held.fields) member(field, value);
      return;
    default: return bytes(value, held.size());
  }
}

void Archive::member(const FieldInfo& field, void* owner) {
  if (field.storage == Storage::exact)
    return contents(*field.type, static_cast<std::byte*>(owner) + field.offset);
  Value converted = field.value_in(owner);
  contents(*field.type, converted.data());
  // An int may be all that is left of a larger default.
  const bool is_unchanged = field.type->kind == TypeKind::integer &&
                            field.type->equal(converted.data(), field.value_in(owner).data());
  if (is_reading() && !is_unchanged) field.write(owner, converted.data());
}

void Archive::container(const TypeInfo& held, void* value) {
  if (is_reading()) held.reset(value);
  // A map begins with the set of its keys.
  const auto* keys = held.key != nullptr ? &static_cast<detail::RawSet*>(value)->keys : nullptr;
  const auto* elements = held.kind == TypeKind::array ? static_cast<detail::RawArray*>(value)
                         : held.kind == TypeKind::map ? &static_cast<detail::RawMap*>(value)->values
                                                      : nullptr;
  const std::size_t length = count(static_cast<std::size_t>((keys ? keys : elements)->size));
  for (std::int64_t i = 0; std::cmp_less(i, length); ++i) {
    const auto item = [&](const TypeInfo* item_type, const detail::RawArray* list) {
      if (list == nullptr) return Value();
      Value one =
          is_reading() ? Value(*item_type) : Value(*item_type, list->at(i, item_type->size()));
      contents(*item_type, one.data());
      return one;
    };
    const Value key = item(held.key, keys);
    const Value element = item(held.element, elements);
    if (!is_reading()) continue;
    if (key && element) detail::set_in_map(held, value, key.data(), element.data());
    if (!element) detail::add_to_set(held, value, key.data());
    if (!key) held.push(value, element.data());
  }
}

const void* Archive::constant(const TypeInfo& held, const void* value) {
  void* place = is_reading() ? constants_->emplace_back(held).data() : const_cast<void*>(value);
  contents(held, place);
  return place;
}

void Archive::constant(const Value*& value) {
  if (is_reading()) value = &constants_->emplace_back();
  transfer(*this, const_cast<Value&>(*value));
}

void transfer(Archive& archive, std::string& text) {
  text.resize(archive.count(text.size()));
  archive.bytes(text.data(), text.size());
}

void transfer(Archive& archive, Value& value) {
  const TypeInfo* type = archive.pass(value ? &value.type() : nullptr);
  if (type == nullptr) return;
  if (archive.is_reading()) value = Value(*type);
  archive.contents(*type, value.data());
}

void transfer(Archive& archive, Location& location) {
  archive(location.file, location.position.line, location.position.column, location.graph,
          location.node, location.pin);
}

}  // namespace magnetar::image
