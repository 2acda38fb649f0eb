#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/saves/purpose.hpp"
#include "engine/saves/save_desk.hpp"
#include "engine/saves/save_reader.hpp"

namespace magnetar::saves {

// Reads saved values into the types that the project has now. Each loses as little as it can: a
// struct only the fields that no longer fit, and a container only those items.
class ValueReader {
 public:
  ValueReader(SaveReader& file, const SaveDesk& desk, Purpose purpose = Purpose::saved_game)
      : file_(file), desk_(desk), purpose_(purpose) {}

  // Reads over the live `value`. If nothing of it fits, that is left alone, and this gives false.
  // `owner` and `name` are what warnings call it.
  bool read(const json::Value& saved, const TypeInfo& type, void* value, std::string_view owner,
            std::string_view name);
  // Likewise, and warns where that gives false.
  void read_or_warn(const json::Value& saved, const TypeInfo& type, void* value,
                    std::string_view owner, std::string_view name);
  // Text that may not be UTF-8. Refuses anything else.
  std::string bytes(const json::Value& saved);
  void read_field(const json::Value& saved, const FieldInfo& field, const TypeInfo& type,
                  void* owner);
  void read_fields(std::span<const json::Value> saved, const TypeInfo& type, void* owner);

 private:
  bool read_container(const json::Value& saved, const TypeInfo& type, void* value,
                      std::string_view owner, std::string_view name);
  bool read_item(const json::Value& saved, const TypeInfo& type, void* container,
                 std::string_view owner, std::string_view name);
  AssetId asset(const TypeInfo& type, std::string name);

  SaveReader& file_;
  const SaveDesk& desk_;
  Purpose purpose_;
  std::map<std::pair<const TypeInfo*, std::string>, AssetId> assets_;
};

// The member that was saved under the name, or else under a former one. Null if there is none.
const json::Value* find_saved(std::span<const json::Value> members, std::string_view name,
                              std::span<const std::string> was);

}  // namespace magnetar::saves
