#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/compiler.hpp"
#include "project/asset_index.hpp"

namespace magnetar::host {

// A project's structs, enums, aliases and tables, read as they are first named.
//
// Structs may hold one another, so naming one only gives it an address. The outermost request then
// completes all that were named meanwhile: their fields' types, their layouts, and their defaults.
class Definitions {
 public:
  explicit Definitions(compiler::Environment& environment) : environment_(environment) {}

  // After an error in the file, the type is a stand-in.
  Outcome<const TypeInfo*> type_in(const AssetFile& asset);
  // The rows as a map from their names. Null after an error.
  const Value* table_in(const AssetFile& asset);

  [[nodiscard]] bool is_open(const AssetFile& asset) const { return types_.contains(&asset); }
  // Whether some struct is incomplete, so that nothing may use one yet.
  [[nodiscard]] bool is_busy() const { return depth_ != 0; }

 private:
  struct Struct {
    const AssetFile* asset;
    TypeInfo* type;
    json::Value document;
    std::vector<graph::Variable> fields;
  };

  std::optional<json::Value> read(const AssetFile& asset,
                                  std::initializer_list<std::string_view> keys);
  const TypeInfo& read_alias(const AssetFile& asset);
  const TypeInfo& read_enum(const AssetFile& asset);
  const TypeInfo& start_struct(const AssetFile& asset);
  void complete_structs();
  void name_fields(Struct& pending);
  // For each pending struct, those that it holds; with `directly`, not within a container.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> holdings(bool directly) const;
  void break_cycle(const std::vector<std::uint32_t>& cycle);
  void read_defaults(const Struct& pending);

  compiler::Environment& environment_;
  std::unordered_map<const AssetFile*, const TypeInfo*> types_;  // null while an alias is read
  std::unordered_map<const AssetFile*, Value> tables_;
  std::deque<Struct> pending_;
  int depth_ = 0;
};

}  // namespace magnetar::host
