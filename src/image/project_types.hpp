#pragma once

#include "image/archive.hpp"

namespace magnetar::image {

// The events that the compiler declares, such as `on_tick`. A library may handle them, so they
// come before any is added.
void transfer_core_events(Archive& archive);

// The classes, structs and enums that the project defines, in the order in which they were made.
void transfer_project_types(Archive& archive);

void transfer(Archive& archive, ParameterInfo& parameter);

}  // namespace magnetar::image
