#pragma once

#include <string_view>
#include <vector>

#include "reflect/node_info.hpp"
#include "reflect/types.hpp"

// The nodes that types give. With `own`, they are as a class's own graph names them.
namespace magnetar {

NodeInfo getter_node(const Types& types, const TypeInfo& component, const FieldInfo& field,
                     bool own);
NodeInfo setter_node(const Types& types, const TypeInfo& component, const FieldInfo& field,
                     bool own);
// For a dispatcher, that is `broadcast`.
NodeInfo call_node(const Types& types, const TypeInfo& component, const FunctionInfo& function,
                   bool own);
NodeInfo background_node(const Types& types, const TypeInfo& component,
                         const FunctionInfo& function, bool own);
// `cancel`, `bind`, `unbind` or `unbind_all`.
NodeInfo event_control_node(const Types& types, std::string_view verb, const TypeInfo& component,
                            const FunctionInfo& event, bool own);
// `name` is that of the event, after its class and a dot unless it is from C++ or the graph's own.
NodeInfo await_node(const Types& types, std::string_view name,
                    const std::vector<ParameterInfo>& params);
NodeInfo await_node(const Types& types, const NodeInfo& event);
NodeInfo has_node(const Types& types, const TypeInfo& component);
NodeInfo cast_node(Types& types, const TypeInfo& component);
NodeInfo attachment_node(const Types& types, const TypeInfo& component, bool adds);
NodeInfo find_node(Types& types, const TypeInfo& component, bool all);

NodeInfo make_node(const TypeInfo& structure);
NodeInfo break_node(const TypeInfo& structure);
NodeInfo set_member_node(const TypeInfo& structure, const FieldInfo& field);

// `rows` is a map from names to a struct.
NodeInfo table_node(const Types& types, std::string_view table, const TypeInfo& rows);
NodeInfo row_node(const Types& types, std::string_view table, const TypeInfo& rows);

// Adds those that any graph can use.
void add_nodes_of(const TypeInfo& type, Types& types, std::vector<NodeInfo>& nodes);

// Whether calling the function may suspend the caller. Unless `own`, any override may be the one.
bool call_may_wait(const TypeInfo& component, const FunctionInfo& function, bool own);
// What a class runs for a function of its ancestor or interface. Null for a C++ method.
const FunctionInfo* version_in(const TypeInfo& heir, const TypeInfo& ancestor, std::size_t index);

// A slot for a parameter or result.
Slot slot_for(const ParameterInfo& parameter, Role role);

}  // namespace magnetar
