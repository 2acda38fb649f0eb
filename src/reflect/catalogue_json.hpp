#pragma once

#include <string>
#include <vector>

#include "json/value.hpp"
#include "reflect/catalogue.hpp"

namespace magnetar {

// Every node that a palette offers: those of the catalogue, and those that components give.
std::vector<NodeInfo> palette(Catalogue& catalogue);

// "for_loop(first: int, end: int, step: int = 1) -> index: int [body, completed] ..."
std::string signature_text(const NodeInfo& node);

// All that a graph can depend on in a struct, enum or component.
json::Value describe(const TypeInfo& type);

// The catalogue as plain data, in the format "catalogue/1".
json::Value describe(Catalogue& catalogue);

}  // namespace magnetar
