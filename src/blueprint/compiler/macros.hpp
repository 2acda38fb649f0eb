#pragma once

#include "blueprint/compiler/compiler.hpp"

namespace magnetar::compiler {

// Replaces each use of a macro in the class's graphs by a copy of its nodes, whose ids begin with
// the use's id and a dot. Each of the macro's pins becomes a reroute, with two dots in its id.
void expand_macros(const TypeInfo& type, ClassSource& source, Environment& environment);

// A library's macro as a palette shows it. A pin of any type has the type T.
NodeInfo macro_node(const TypeInfo& library, const graph::Function& macro, Types& types);

// Splits the id of such a reroute into the use's id and the pin. Any other id has no pin.
std::pair<std::string_view, std::string_view> as_macro_pin(std::string_view id);

}  // namespace magnetar::compiler
