#include "host/subsystem_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "abi/raw_map.hpp"
#include "core/exception_text.hpp"
#include "core/suggest.hpp"

namespace magnetar::host {
namespace {

// Unlike a literal's, its errors each have a line, and a map may be written as a table.
class TableReader {
 public:
  TableReader(const LiteralScope& literals, Diagnostics& diagnostics)
      : literals_(literals), diagnostics_(diagnostics) {}

  void read(const json::Value& given, const TypeInfo& type, void* value, const std::string& path) {
    const bool is_table = given.kind == json::Kind::object;
    if (is_table && type.kind == TypeKind::structure) return read_fields(given, type, value, path);
    if (is_table && type.kind == TypeKind::map) return read_entries(given, type, value, path);
    if (given.kind == json::Kind::array && type.kind == TypeKind::array)
      return read_items(given, type, value, path);
    if (const Outcome<void> read = read_json(given, type, value, literals_); !read) {
      refuse(given, path, read.error());
    }
  }

 private:
  void refuse(const json::Value& at, const std::string& path, const Problem& found) {
    diagnostics_.error({settings_file, at.position}, fmt::format("{}: {}", path, found.message),
                       found.hint);
  }

  void read_fields(const json::Value& table, const TypeInfo& type, void* value,
                   const std::string& path) {
    const std::size_t errors = diagnostics_.error_count();
    for (const json::Value& member : table.items) {
      const FieldInfo* field = type.find_field(member.key);
      if (field == nullptr) {
        const std::vector<std::string> known = type.field_names();
        diagnostics_.warning(
            {settings_file, member.position},
            fmt::format("unknown setting '{}.{}'", path, member.key),
            suggest(member.key, known, fmt::format("the settings are {}", fmt::join(known, ", "))));
        continue;
      }
      Value part = field->value_in(value);
      read(member, *field->type, part.data(), path + "." + member.key);
      field->write(value, part.data());
    }
    if (type.hooks.check == nullptr || diagnostics_.error_count() != errors) return;
    std::string fault;
    try {
      fault = type.hooks.check(value);
    } catch (...) {
      fault = current_exception_text();
    }
    if (!fault.empty()) refuse(table, path, {fault});
  }

  void read_items(const json::Value& list, const TypeInfo& type, void* value,
                  const std::string& path) {
    type.reset(value);
    for (const json::Value& item : list.items) {
      Value element(*type.element);
      read(item, *type.element, element.data(), path);
      type.push(value, element.data());
    }
  }

  void read_entries(const json::Value& table, const TypeInfo& type, void* value,
                    const std::string& path) {
    type.reset(value);
    for (const json::Value& member : table.items) {
      const Outcome<Value> key = from_json(json::Value::string(member.key), *type.key, literals_);
      if (!key) {
        refuse(member, path, key.error());
        continue;
      }
      Value element(*type.element);
      read(member, *type.element, element.data(), path + "." + member.key);
      detail::set_in_map(type, value, key->data(), element.data());
    }
  }

  const LiteralScope& literals_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::vector<Value> read_subsystem_settings(const Settings& settings, Catalogue& catalogue,
                                           const LiteralScope& literals, Diagnostics& diagnostics) {
  std::vector<Value> all;
  std::vector<std::string> claimed;
  for (const detail::SubsystemDeclaration& subsystem : catalogue.subsystems()) {
    if (subsystem.settings.empty()) continue;
    claimed.push_back(subsystem.name);
    Value& values = all.emplace_back(*catalogue.types.of_cpp("{" + subsystem.settings + "}"));
    const auto table = std::ranges::find(settings.tables, subsystem.name, &json::Value::key);
    if (table == settings.tables.end()) continue;
    TableReader(literals, diagnostics).read(*table, values.type(), values.data(), subsystem.name);
  }
  for (const json::Value& table : settings.tables) {
    if (std::ranges::contains(claimed, table.key)) continue;
    warn_of_unknown_setting({settings_file, table.position}, table.key, claimed, diagnostics);
  }
  return all;
}

}  // namespace magnetar::host
