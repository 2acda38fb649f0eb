#include "engine/saves/slot_values.hpp"

#include <fmt/format.h>

#include "engine/saves/save_writer.hpp"
#include "engine/saves/slot_files.hpp"
#include "engine/saves/value_reader.hpp"
#include "reflect/pattern.hpp"

namespace magnetar::saves {
namespace {

// Two structs can share their fields' names and still mean different things.
bool can_become(const TypeInfo* saved, const TypeInfo* wanted) {
  if (saved == nullptr || wanted == nullptr) return saved == wanted;
  if (interchangeable(*saved, *wanted) || (saved->is_number() && wanted->is_number())) return true;
  const bool is_container = saved->kind == TypeKind::array || saved->key != nullptr;
  return is_container && saved->kind == wanted->kind && can_become(saved->key, wanted->key) &&
         can_become(saved->element, wanted->element);
}

}  // namespace

std::expected<std::string, std::string> slot_text(std::string_view slot, const TypeInfo& type,
                                                  const void* value) try {
  SaveWriter out("slot/1");
  out.key("slot").text(slot);
  out.key("type").text(qualified_name(type));
  // Within an object, so that a list of structs is not taken for a list of records.
  out.key("holds").object([&] { out.key("value").value(type, value); });
  return std::move(out).finish();
} catch (const CannotSave& error) {
  return std::unexpected(error.what());
}

std::expected<Value, std::string> value_in_slot(GameWorld& world, std::string_view slot,
                                                std::string_view text, const TypeInfo& type) try {
  SaveReader file(text, (world.permissions.save_folder / file_name_of(slot)).string(), "slot",
                  world.catalogue.types);
  const std::string& spelling = file.text(file.top(), "type");
  const json::Value& saved = file.member(file.member(file.top(), "holds"), "value");
  Value value(type);
  if (!can_become(file.types.parse(spelling).value_or(nullptr), &type) ||
      !ValueReader(file, world.save_desk).read(saved, type, value.data(), slot, "value")) {
    return std::unexpected(
        fmt::format("the slot '{}' holds a value of type {}, which does not fit {}", slot, spelling,
                    type.name));
  }
  for (const Diagnostic& warning : file.take_warnings()) world.log(as_message(warning));
  return value;
} catch (const Refusal& refusal) {
  return std::unexpected(as_message(refusal.diagnostic));
}

}  // namespace magnetar::saves
