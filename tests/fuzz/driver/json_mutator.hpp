#pragma once

#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.hpp"

namespace magnetar::testing::fuzz {

// Changes one file of a bundle a value at a time. Nearly any change to its bytes would get no
// further than the JSON parser.
class JsonMutator {
 public:
  JsonMutator(std::span<const std::string> words, unsigned seed) : words_(words), random_(seed) {}

  // Values may be taken from the `donor`. Nothing if the file that it picks is not JSON.
  std::optional<std::string> mutate(std::string_view input, std::string_view donor = {});

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  template <class List>
  auto& one_of(List& list) {
    return list[below(std::size(list))];
  }
  std::string word();
  json::Value scalar_like(const json::Value& old);
  void change(json::Value& root, json::Value& donor);

  std::span<const std::string> words_;
  std::minstd_rand random_;
  std::vector<json::Value*> donated_;
};

}  // namespace magnetar::testing::fuzz
