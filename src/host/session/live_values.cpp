#include "host/session/live_values.hpp"

#include <fmt/format.h>

#include "engine/saves/save_writer.hpp"
#include "engine/saves/value_reader.hpp"
#include "json/read.hpp"

namespace magnetar::host {
namespace {

constexpr std::size_t longest_shown = std::size_t{1} << 20;

}  // namespace

live::NamedValue show_value(std::string name, const TypeInfo& type, const void* value) {
  live::NamedValue shown{std::move(name), type.name};
  try {
    shown.value = saves::SaveWriter::spell(type, value);
  } catch (const saves::CannotSave&) {
    return shown;
  }
  if (shown.value.size() > longest_shown) shown.value = std::string();
  return shown;
}

std::vector<live::NamedValue> show_variables(const TypeInfo& type, const void* instance) {
  std::vector<live::NamedValue> shown;
  for (const FieldInfo& field : type.fields) {
    if (!field.is_node_state)
      shown.push_back(show_value(field.name, *field.type, field.value_in(instance).data()));
  }
  return shown;
}

std::expected<Value, std::string> read_value(GameWorld& world, std::string_view name,
                                             std::string_view text, Value current) {
  Diagnostics found;
  const std::optional<json::Value> parsed = json::parse(text, "", found);
  if (!parsed || found.has_errors())
    return std::unexpected(
        fmt::format("the value for '{}' is not JSON: {}", name, found.all().front().message));
  saves::SaveReader file(R"({"format": "save/1"})", "", "save", world.catalogue.types);
  const bool fits = saves::ValueReader(file, world.save_desk)
                        .read(*parsed, current.type(), current.data(), "", name);
  if (fits && file.take_warnings().empty()) return current;
  return std::unexpected(
      fmt::format("the value does not fit '{}', which is {}", name, current.type().name));
}

}  // namespace magnetar::host
