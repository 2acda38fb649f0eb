#include "authoring/settings/setting_values.hpp"

#include <algorithm>

namespace magnetar::authoring {
namespace {

using Conversion = Json (*)(Json, const TypeName&, const Vocabulary&);

Json with_parts(Json value, const TypeName& type, const Vocabulary& vocabulary,
                Conversion convert) {
  const auto change = [&](Json& part, const TypeName& its_type) {
    std::string key = std::move(part.key);
    part = convert(std::move(part), its_type, vocabulary);
    part.key = std::move(key);
  };
  const TypeEntry* entry = vocabulary.value_type(type.text());
  for (Json& item : value.items) {
    if (type.is_container()) {
      if (type.head != "map") change(item, type.arguments[0]);
      if (type.head == "map" && item.items.size() == 2) change(item.items[1], type.arguments[1]);
    } else if (entry != nullptr) {
      const auto field = std::ranges::find(entry->fields, item.key, &PinEntry::name);
      if (field != entry->fields.end()) change(item, TypeName(field->type));
    }
  }
  return value;
}

}  // namespace

Json as_literal(Json setting, const TypeName& type, const Vocabulary& vocabulary) {
  if (type.head == "map" && setting.kind == json::Kind::object) {
    setting.kind = json::Kind::array;
    for (Json& member : setting.items) {
      const Json key = Json::string(std::exchange(member.key, ""));
      member = list_of({key, member});
    }
  }
  return with_parts(std::move(setting), type, vocabulary, as_literal);
}

Json as_setting(Json literal, const TypeName& type, const Vocabulary& vocabulary) {
  literal = with_parts(std::move(literal), type, vocabulary, as_setting);
  const auto is_named = [](const Json& pair) {
    return pair.items.size() == 2 && pair.items[0].kind == json::Kind::string;
  };
  if (type.head != "map" || !std::ranges::all_of(literal.items, is_named)) return literal;
  Json table = Json::object();
  for (const Json& pair : literal.items) put(table, pair.items[0].text, pair.items[1]);
  return table;
}

}  // namespace magnetar::authoring
