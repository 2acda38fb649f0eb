#pragma once

#include <string>

#include "reflect/catalogue.hpp"

namespace magnetar {

// Finds each of the interface's functions among the component's functions, events or methods.
Outcome<void> implement(TypeInfo& component, const TypeInfo& interface, Catalogue& catalogue);

// Whether the two have parameters and results of the same types, in the same order.
bool have_same_types(const FunctionInfo& a, const FunctionInfo& b);

// "hurt(amount: float) -> died: bool"
std::string signature_text(const FunctionInfo& function);

}  // namespace magnetar
