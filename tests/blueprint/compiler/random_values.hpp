#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::testing {

// A type that random classes use. Patterns ask for a value of it as `$` and its letter.
struct RandomType {
  char letter;
  const char* name;
  const char* initial;
  std::vector<std::string_view> literals;
  std::vector<std::string_view> patterns;
  std::vector<std::string_view> places;  // in which `&` and a letter ask for another place
};

const std::vector<RandomType>& random_types();

// Makes well-typed formulas, in the notation of Script. A seed gives the same ones everywhere.
class RandomValues {
 public:
  explicit RandomValues(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <class Items>
  const auto& pick(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }
  // Mostly a number.
  const RandomType& type();

  std::string value(char letter, int depth);
  std::string place(char letter, int depth);
  // Fills in a pattern. `#` asks for an index, which is seldom out of range.
  std::string expand(std::string_view pattern, int depth);

  // What is in scope, by letter.
  std::map<char, std::vector<std::string>> names;
  std::map<char, std::vector<std::string>> wires;

 private:
  std::mt19937_64 engine_;
  std::map<char, std::vector<std::string>> earlier_;
};

}  // namespace magnetar::testing
