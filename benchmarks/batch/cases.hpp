#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "magnetar/game.hpp"

namespace magnetar::measure {

// The seconds of one pass over all the entities.
struct Race {
  double ours;
  double cpp;
};

struct Case {
  std::string work;
  std::string variant;
  // Throws if the two do not give the same results.
  std::function<Race(std::size_t entities)> run;
};

std::vector<Case> expression_cases();
std::vector<Case> seek_cases();

// A started game that knows the class Seek and a prefab of that name, and has no entity yet.
std::unique_ptr<Game> empty_game(GameOptions options);

// Times the two in turns, and runs each equally often.
Race race(std::size_t entities, const std::function<void()>& ours,
          const std::function<void()>& cpp);

}  // namespace magnetar::measure
