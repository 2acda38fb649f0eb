#include "audio/playing/ranges.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace magnetar::audio {
namespace {

bool is_amount(double value) { return value >= 0 && std::isfinite(value); }

}  // namespace

std::string fault_in_amount(std::string_view name, double value) {
  if (is_amount(value)) return {};
  // A NaN's sign differs between back ends.
  return fmt::format("{} must be a finite number of 0 or more, but is {}", name,
                     std::isnan(value) ? std::abs(value) : value);
}

std::string fault_in(double volume, double pitch, double near_distance, double far_distance,
                     double time) {
  const std::pair<const char*, double> amounts[] = {{"volume", volume},
                                                    {"pitch", pitch},
                                                    {"near_distance", near_distance},
                                                    {"far_distance", far_distance},
                                                    {"time", time}};
  for (const auto& [name, value] : amounts) {
    if (!is_amount(value)) return fault_in_amount(name, value);
  }
  if (near_distance == 0) return "near_distance must be more than 0";
  if (far_distance >= near_distance) return {};
  return fmt::format("far_distance ({}) must not be less than near_distance ({})", far_distance,
                     near_distance);
}

}  // namespace magnetar::audio
