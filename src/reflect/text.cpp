// Any value as text, for `print` and `to_string`.

#include <algorithm>
#include <stdexcept>

#include "abi/raw_map.hpp"
#include "core/number_text.hpp"
#include "core/stack_room.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {
namespace {

using detail::RawArray;

class Text {
 public:
  String take() { return std::move(text_); }

  void value(const TypeInfo& type, const void* data) {
    switch (type.kind) {
      case TypeKind::boolean: return add(*static_cast<const bool*>(data) ? "true" : "false");
      case TypeKind::integer: return integer(*static_cast<const std::int64_t*>(data));
      case TypeKind::real: return number(*static_cast<const double*>(data));
      case TypeKind::string: return add(*static_cast<const String*>(data));
      case TypeKind::asset: return add(asset_name(*static_cast<const AssetId*>(data)));
      case TypeKind::entity: return entity(*static_cast<const Entity*>(data));
      case TypeKind::enumeration: return enumerator(type, *static_cast<const std::int64_t*>(data));
      case TypeKind::vector:
        return list("(", std::ssize(type.lanes), ")",
                    [&](std::int64_t i) { number(static_cast<const float*>(data)[i]); });
      case TypeKind::array: {
        const auto& array = *static_cast<const RawArray*>(data);
        return list("[", array.size, "]", [&](std::int64_t i) { item(*type.element, array, i); });
      }
      case TypeKind::set:
      case TypeKind::map: {
        const RawArray& keys = static_cast<const detail::RawSet*>(data)->keys;
        return list("{", keys.size, "}", [&](std::int64_t i) {
          item(*type.key, keys, i);
          if (type.kind == TypeKind::set) return;
          add(": ");
          item(*type.element, static_cast<const detail::RawMap*>(data)->values, i);
        });
      }
      default:
        return list("{", std::ssize(type.fields), "}", [&](std::int64_t i) {
          const FieldInfo& field = type.fields[static_cast<std::size_t>(i)];
          add(std::string_view(field.name));
          add(": ");
          value(*field.type, field.value_in(data).data());
        });
    }
  }

 private:
  void add(const String& more) {
    if (!text_.join(text_, more)) throw std::length_error("the text would be longer than 1 GiB");
  }

  void integer(std::int64_t value) { add(String::from_integer(value)); }

  template <class Real>
  void number(Real value) {
    char digits[number_text_capacity];
    add(std::string_view(digits, write_number(digits, value)));
  }

  void entity(Entity entity) {
    if (entity == Entity::none) return add("null");
    add("entity ");
    integer(static_cast<std::uint32_t>(entity));
    if (const auto reuses = static_cast<std::uint32_t>(std::to_underlying(entity) >> 32)) {
      add(".");
      integer(reuses);
    }
  }

  void enumerator(const TypeInfo& type, std::int64_t value) {
    for (const auto& [name, number] : type.enumerators) {
      if (number == value) return add(std::string_view(name));
    }
    integer(value);
  }

  void item(const TypeInfo& type, const RawArray& array, std::int64_t index) {
    with_stack_room([&] { value(type, array.at(index, type.size())); });
  }

  template <class Item>
  void list(const char* open, std::int64_t count, const char* close, Item write_item) {
    add(open);
    for (std::int64_t i = 0; i < count; ++i) {
      if (i != 0) add(", ");
      write_item(i);
    }
    add(close);
  }

  String text_;
};

}  // namespace

String Type::to_string(const void* value) const {
  if (info(*this).kind == TypeKind::string) return *static_cast<const String*>(value);
  Text text;
  text.value(info(*this), value);
  return text.take();
}

}  // namespace magnetar
