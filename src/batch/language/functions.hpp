#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "batch/language/numbers.hpp"

namespace magnetar::batch::language {

// Gives each random number of a program its key.
class Draws {
 public:
  explicit Draws(Numbers& numbers) : numbers_(numbers) {}

  // With no `number`, it is the next draw.
  Id key(const Lanes* number);
  [[nodiscard]] bool has_any() const { return tick_ != Id::none; }

  std::uint64_t count = 0;

 private:
  Numbers& numbers_;
  Id tick_ = Id::none;
  Id first_ = Id::none;
};

// One use of a function or operator.
struct Use {
  Numbers& numbers;
  Draws& draws;
  std::string_view name;
  std::span<const Lanes> arguments;

  // Applies `operation` to each lane of the first `count` arguments, with a single value standing
  // for a vector of it.
  [[nodiscard]] Lanes each_lane(std::size_t count,
                                const std::function<Id(std::span<Id>)>& operation) const;
};

struct Function {
  std::string_view name;
  std::size_t least;  // arguments
  std::size_t most;
  std::function<Lanes(const Use&)> make;
};

// Operators have the names that the parser gives them.
Lanes call(const Use& use);
[[nodiscard]] bool is_function(std::string_view name);

// In vector_functions.cpp and random_functions.cpp.
std::vector<Function> vector_functions();
std::vector<Function> random_functions();

}  // namespace magnetar::batch::language
