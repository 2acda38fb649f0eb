#include "engine/saves/saved_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace magnetar::saves {

void write_values(const ValuesByName& values, SaveWriter& out) {
  for (const auto& [name, value] : values) {
    out.object([&] {
      out.key("name").text(name);
      out.key("type").text(qualified_name(value.type()));
      out.key("value").value(value.type(), value.data());
    });
  }
}

void read_value(const json::Value& record, std::string_view owner, SaveReader& file,
                ValueReader& reader, ValuesByName& values) {
  file.allow_only(record, {"name", "type", "value"});
  const std::string name = reader.bytes(file.member(record, "name"));
  const Outcome<const TypeInfo*> type = file.types.parse(file.text(record, "type"));
  if (!type) {
    return file.warn(record, fmt::format("{}.{}", owner, name),
                     fmt::format("{}, so it is dropped", type.error().message));
  }
  Value value(**type);
  reader.read_or_warn(file.member(record, "value"), **type, value.data(), owner, name);
  values.emplace(name, std::move(value));
}

void write_subsystems(GameWorld& world, SaveWriter& out) {
  std::string failure;
  const Subsystems::States states = world.subsystems.save(false, &failure);
  if (!failure.empty()) throw CannotSave(failure);
  if (states.empty() && world.unknown_subsystems.empty()) return;
  out.key("subsystems").list([&] {
    for (const auto& [id, values] : states) {
      out.object([&] {
        out.key("id").text(id);
        out.key("values").list([&] { write_values(values, out); });
      });
    }
    for (const json::Value& record : world.unknown_subsystems) out.verbatim(record);
  });
}

Subsystems::States read_subsystems(const GameWorld& world, SaveReader& file, ValueReader& reader,
                                   WorldContents& contents) {
  Subsystems::States states;
  if (file.top().find("subsystems") == nullptr) return states;
  file.each_record("subsystems", [&](const json::Value& record) {
    file.allow_only(record, {"id", "values"});
    const std::string& id = file.text(record, "id");
    if (!std::ranges::contains(world.catalogue.subsystems(), id,
                               &detail::SubsystemDeclaration::name)) {
      contents.unknown_subsystems.push_back(record);
      return file.warn(record, id, "the game has no such subsystem, so its state is only kept",
                       "enable the plugin that has it");
    }
    for (const json::Value& value : file.items(record, "values", json::Kind::array)) {
      read_value(value, id, file, reader, states[id]);
    }
  });
  return states;
}

}  // namespace magnetar::saves
