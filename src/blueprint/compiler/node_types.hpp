#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "blueprint/compiler/body.hpp"

namespace magnetar::compiler {

// Finds what a node's "type" means in one graph.
class NodeTypes {
 public:
  explicit NodeTypes(Body& body);

  // The form is `unknown` if the type rests on something whose error has been reported.
  Outcome<NodeType> resolve(std::string_view type);
  // The types of a formula node, which passes its text's value on, and of `value.member`.
  NodeType formula();
  NodeType member(std::string_view name);
  // Those of locals, parameters and variables.
  [[nodiscard]] std::vector<std::string> variable_names() const;

 private:
  Outcome<NodeType> find(std::string_view type);
  Outcome<NodeType> catalogued(std::string_view name);
  Outcome<NodeType> start(FunctionKind kind, std::string_view name);
  Outcome<NodeType> own_variable(bool sets, std::string_view name);
  Outcome<NodeType> field(bool sets, const TypeInfo& component, std::string_view name, bool own);
  Outcome<NodeType> call(const TypeInfo& component, std::string_view name, bool own);
  const NodeInfo* keep(NodeInfo info) { return &body_.infos.emplace_back(std::move(info)); }

  Body& body_;
  NameMap<std::uint32_t> locals_;
  NameMap<Outcome<NodeType>> resolved_;
};

}  // namespace magnetar::compiler
