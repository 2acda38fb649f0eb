#pragma once

// How nodes and pins are named for people, and for those who come from Unreal.

#include <span>
#include <string>
#include <string_view>

namespace magnetar::authoring {

// "delta_time" as "Delta Time".
std::string as_words(std::string_view name);

// "Set health", for "set:Enemy.health". The owner is left for whoever shows it to add.
std::string title_of(std::string_view type);

// What Unreal calls the node, apart by "|", or nothing.
std::string_view unreal_names_of(std::string_view type);
// How the node differs from its like in Unreal, or nothing.
std::string_view difference_from_unreal(std::string_view type, bool may_wait);

}  // namespace magnetar::authoring
