#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "authoring/graphs/wiring.hpp"
#include "authoring/search/search_index.hpp"

namespace magnetar::authoring {

// How often the user has picked each type.
using Picks = std::map<std::string, int, std::less<>>;

// The key of the choice that asks for a name, and adds a custom event.
inline constexpr std::string_view new_event_key = "event:";

// The node types that can be added to the graph, and with a need, joined to that wire.
std::vector<Choice> node_choices(const Scope& scope, const std::optional<Need>& need,
                                 const Picks& picks);

}  // namespace magnetar::authoring
