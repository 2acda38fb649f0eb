#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>

#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "reflect/node_info.hpp"
#include "reflect/types.hpp"

namespace magnetar {

// Every type and node that graphs can reach.
class Catalogue {
 public:
  // Reports each declaration that is unsound, and leaves it out.
  void add(const Library& library, Diagnostics& diagnostics);
  // Adds a node that the compiler implements itself.
  const NodeInfo& add(NodeInfo node);

  // A method is named "call:Health.take_damage", after its component's declared name.
  [[nodiscard]] const NodeInfo* find_node(std::string_view name) const;
  [[nodiscard]] const NodeInfo* find_method(const TypeInfo& component, std::string_view name) const;
  // The node that a wire from one type to the other passes through by itself, or null.
  [[nodiscard]] const NodeInfo* find_conversion(const TypeInfo& from, const TypeInfo& to) const;

  [[nodiscard]] const std::deque<NodeInfo>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<std::string>& include_folders() const { return include_folders_; }

  [[nodiscard]] std::span<const detail::SubsystemDeclaration> subsystems() const {
    return subsystems_;
  }
  [[nodiscard]] std::span<const detail::AssetKindDeclaration> asset_kinds() const {
    return asset_kinds_;
  }
  [[nodiscard]] const std::deque<detail::PrefabDeclaration>& prefabs() const { return prefabs_; }
  [[nodiscard]] const detail::PrefabDeclaration* find_prefab(std::string_view name) const;

  Types types;

 private:
  Outcome<void> add_fields(TypeInfo& type, const detail::TypeDeclaration& declaration);
  Outcome<void> add_functions(TypeInfo& interface, const detail::TypeDeclaration& declaration);
  Outcome<void> add_node(const detail::NodeDeclaration& declaration, const TypeInfo* component,
                         const Library& library, const std::string& header);

  Outcome<void> add_handler(TypeInfo& component, const detail::HandlerDeclaration& declaration);
  Outcome<void> add_subsystem(const detail::SubsystemDeclaration& declaration,
                              Diagnostics& diagnostics);
  Outcome<void> add_prefab(const detail::PrefabDeclaration& declaration);

  std::vector<detail::SubsystemDeclaration> subsystems_;
  std::vector<detail::AssetKindDeclaration> asset_kinds_;
  std::deque<detail::PrefabDeclaration> prefabs_;
  std::deque<NodeInfo> nodes_;
  NameMap<const NodeInfo*> nodes_by_name_;
  std::map<std::pair<const TypeInfo*, const TypeInfo*>, const NodeInfo*> conversions_;
  std::vector<std::string> include_folders_;
};

// Reads "name" or "name = JSON" into the slot.
Outcome<void> name_slot(Slot& slot, std::string_view text);

}  // namespace magnetar
