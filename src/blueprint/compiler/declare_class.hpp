#pragma once

#include <string>
#include <string_view>

#include "blueprint/compiler/compiler.hpp"

namespace magnetar::compiler {

// A variable, local or parameter with its type and default. The type is null after an error.
ParameterInfo declare_variable(const graph::Variable& variable, std::string_view what,
                               Location where, Environment& environment);

// The hidden field in which a do_once or flip_flop remembers. No variable's name has a dot.
std::string node_state_name(std::string_view graph, std::string_view node);

}  // namespace magnetar::compiler
