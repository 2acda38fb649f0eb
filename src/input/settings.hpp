#pragma once

// The table [input] of the project file.

#include <string_view>

#include "input/controls.hpp"
#include "magnetar/node.hpp"

namespace magnetar::input {

struct AxisBindings {
  Array<Button> negative;
  Array<Button> positive;
  Array<Analog> analog;
  double dead_zone = 0.2;
  bool invert = false;

  [[nodiscard]] std::string_view fault() const {
    return dead_zone >= 0 && dead_zone < 1 ? "" : "dead_zone must be at least 0 and less than 1";
  }
};

struct InputSettings {
  Map<String, Array<Button>> actions;
  Map<String, AxisBindings> axes;
};

MAGNETAR_DECLARE(structure<AxisBindings>("InputAxisBindings", "What moves a named axis.")
                     .field<&AxisBindings::negative>("negative", "What pushes it towards -1.")
                     .field<&AxisBindings::positive>("positive", "What pushes it towards 1.")
                     .field<&AxisBindings::analog>("analog", "Sticks and triggers that it follows.")
                     .field<&AxisBindings::dead_zone>("dead_zone",
                                                      "How much of their travel is ignored.")
                     .field<&AxisBindings::invert>("invert", "Whether `analog` is turned round.")
                     .checked<&AxisBindings::fault>()
                     .hidden());
MAGNETAR_DECLARE(structure<InputSettings>("InputSettings", "The project's actions and axes.")
                     .field<&InputSettings::actions>("actions")
                     .field<&InputSettings::axes>("axes")
                     .hidden());

}  // namespace magnetar::input
