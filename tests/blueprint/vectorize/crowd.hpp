#pragma once

#include <functional>
#include <string>

#include "blueprint/vectorize/vectorize.hpp"
#include "host/tools.hpp"
#include "support/on_every_backend.hpp"

namespace magnetar::testing {

// Entities "e0", "e1" and so on, each with the members of "components" that `components(i)` gives.
std::string crowd(std::size_t count, const std::function<std::string(std::size_t)>& components);

// Plays the stage's scene without vectorised ticks and then with them. Expects the same output,
// log and marks, and after each tick the same bits in every number. `printed` and `logged` are left
// as the second game made them.
vectorize::Statistics play_both_ways(Stage& stage, int ticks,
                                     const std::function<void(World&)>& prepare = {});

// What `check` prints for the stage's folder.
std::string listing(Stage& stage, host::Listing kind);

}  // namespace magnetar::testing
