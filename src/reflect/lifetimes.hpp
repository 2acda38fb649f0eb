#pragma once

#include "reflect/type_info.hpp"

// How values begin and end, for the types that are put together at run time. Each of these works
// only as the lifetime of a TypeInfo, in which it finds the elements' or fields' types.
namespace magnetar {

extern const detail::Lifetime array_lifetime;
extern const detail::Lifetime set_lifetime;
extern const detail::Lifetime map_lifetime;
extern const detail::Lifetime enumeration_lifetime;
extern const detail::Lifetime authored_lifetime;

}  // namespace magnetar
