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

  // The form is `unknown` if the type rests on something whose error has been reported. Within a
  // macro's `use`, names are the macro's own first, and never the locals of the graph around it.
  Outcome<NodeType> resolve(std::string_view type, const graph::MacroUse* use = nullptr);
  // Likewise, and with the pins that the node itself asks for. In node_shapes.cpp.
  Outcome<NodeType> resolve(const graph::Node& source);
  // The types of a formula node, which passes its text's value on, and of `value.member`.
  NodeType formula();
  NodeType member(std::string_view name);
  // Those of locals, parameters and variables.
  // These are for suggestions, and give none once there are many errors.
  [[nodiscard]] std::vector<std::string> variable_names() const;
  [[nodiscard]] std::vector<std::string> function_names(const TypeInfo& owner) const;

 private:
  Outcome<NodeType> find(std::string_view type);
  Outcome<NodeType> catalogued(std::string_view name);
  Outcome<NodeType> start(FunctionKind kind, std::string_view name);
  Outcome<NodeType> own_variable(bool sets, std::string_view name);
  Outcome<NodeType> field(bool sets, const TypeInfo& component, std::string_view name, bool own);
  Outcome<NodeType> of_struct(const Spelling& spelling);
  Outcome<NodeType> of_table(const Spelling& spelling);
  Outcome<NodeType> of_component(const Spelling& spelling);
  Outcome<void> check_access(bool is_private, const TypeInfo* declared_in,
                             std::string_view name) const;

  // In node_types_calls.cpp.
  Outcome<NodeType> of_function(std::string_view verb, const TypeInfo& component,
                                std::string_view name, bool own);
  Outcome<NodeType> call(const TypeInfo& component, const FunctionInfo& function, bool own);
  Outcome<NodeType> call_parent(std::string_view name);
  Outcome<NodeType> background(const TypeInfo& component, const FunctionInfo& function, bool own);
  Outcome<NodeType> of_event(std::string_view verb, const TypeInfo& component,
                             const FunctionInfo& event, bool own);
  Outcome<NodeType> await_engine_event(const NodeInfo& event);

  // In node_shapes.cpp.
  Outcome<NodeType> with_handler(NodeType type, const graph::Node& source);
  Outcome<NodeType> with_params(NodeType type, const graph::Node& source);

  const NodeInfo* keep(NodeInfo info) { return &body_.infos.emplace_back(std::move(info)); }
  [[nodiscard]] bool is_in_library_macro() const {
    return use_ != nullptr && !use_->library.empty();
  }

  Body& body_;
  NameMap<std::uint32_t> locals_;
  NameMap<Outcome<NodeType>> resolved_;
  const graph::MacroUse* use_ = nullptr;  // of the node at hand
};

// "0", "1" and so on, with no leading zero.
bool is_numeral(std::string_view text);
// Numerals in numeric order; and other names in some order.
bool comes_before(std::string_view a, std::string_view b);

}  // namespace magnetar::compiler
