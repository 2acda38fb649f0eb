#pragma once

// What is wrong with a sound's numbers, or empty text.

#include <string>
#include <string_view>

namespace magnetar::audio {

std::string fault_in_amount(std::string_view name, double value);
std::string fault_in(double volume, double pitch, double near_distance, double far_distance,
                     double time);

}  // namespace magnetar::audio
