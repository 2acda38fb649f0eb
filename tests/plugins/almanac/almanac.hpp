#pragma once

// A plugin that needs another. Tests make other builds of it by changing the texts in almanac.cpp.

#include <magnetar/subsystem.hpp>
#include <string>

#include "parts/counter.hpp"
#include "weather/weather.hpp"

namespace almanac {

std::string edition();
MAGNETAR_DECLARE(data_node<edition>("edition", ""));

std::string forecast(double litres);
MAGNETAR_DECLARE(data_node<forecast>("forecast", "").inputs("litres"));

inline void count() { ++counter; }
MAGNETAR_DECLARE(execution_node<count>("count_page", ""));
std::int64_t counted();
MAGNETAR_DECLARE(data_node<counted>("pages_counted", ""));

// Whichever library calls it holds the code that sets up a static variable of the engine's headers.
[[gnu::always_inline, gnu::flatten]] inline std::string spell_color() {
  return std::string(magnetar::detail::spelling<magnetar::Color>());
}
MAGNETAR_DECLARE(data_node<spell_color>("spell_color", ""));

bool converts();
inline weather::Water drop(bool falls) { return {falls ? 1.0 : 0.0}; }
MAGNETAR_DECLARE(converts() ? data_node<drop>("raindrop", "").inputs("falls").converts()
                            : data_node<drop>("raindrop", "").inputs("falls"));

struct Page {
  Page();
  std::int64_t number = 0;
};
MAGNETAR_DECLARE(structure<Page>("Page", "").field<&Page::number>("number"));

std::string subsystem_id();
struct Almanac : magnetar::Subsystem {
  void init(magnetar::EngineContext&, magnetar::World& world) override {
    world.log("almanac is up");
  }
};
MAGNETAR_DECLARE(subsystem<Almanac>(subsystem_id(), ""));

}  // namespace almanac
