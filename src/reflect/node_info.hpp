#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "json/value.hpp"
#include "magnetar/detail/declarations.hpp"
#include "reflect/type_info.hpp"

namespace magnetar {

using detail::NodeKind;
using detail::Role;

// A data pin, or another value that a node's function is given.
struct Slot {
  Role role = Role::input;
  std::string name;
  const TypeInfo* type = nullptr;  // may be a pattern; null only in a blueprint that has errors
  std::optional<json::Value> initial;
  std::string argument;  // see SlotDeclaration
  bool copied = false;
  bool defaults_to_self = false;
  std::vector<std::string> was;
  std::string cpp_spelling;  // of its type, if it is declared in C++

  [[nodiscard]] bool is_input() const { return role <= Role::place; }
  [[nodiscard]] bool is_output() const { return role == Role::output || role == Role::result; }
};

// A type of node: all that the compiler, a palette or a back end knows of it.
struct NodeInfo {
  NodeKind kind = NodeKind::data;
  std::string name;
  std::string doc;
  std::string category;
  Effects effects = Effects::anything;
  std::vector<Slot> slots;  // in the order of the function's parameters, and then its result
  std::vector<std::string> exits;
  std::vector<std::string> entries;  // execution inputs beside the main one

  std::vector<const TypeInfo*> among;  // what T may be, if not anything

  // Of a node declared in C++. The compiler itself knows what those with no thunk mean.
  detail::Thunk thunk = nullptr;
  std::string cpp_name;
  std::string header;
  bool takes_context = false;
  bool is_steady = false;               // the same for all who ask, throughout a tick
  const TypeInfo* component = nullptr;  // of a method
  bool changes_component = false;
  std::vector<NodeInfo> specialised;  // with fixed types, and slots in the same order

  // What to call with slots of these types: a specialised function, or else the node's own.
  [[nodiscard]] const NodeInfo& for_types(std::span<const Type* const> types) const;

  [[nodiscard]] bool may(Effects any_of) const {
    return (std::to_underlying(effects) & std::to_underlying(any_of)) != 0;
  }
  [[nodiscard]] std::vector<std::string> names_among() const {
    std::vector<std::string> names;
    names.reserve(among.size());
    for (const TypeInfo* type : among) names.push_back(type->name);
    return names;
  }
  [[nodiscard]] bool has_slot(Role role) const {
    for (const Slot& slot : slots) {
      if (slot.role == role) return true;
    }
    return false;
  }
};

}  // namespace magnetar
