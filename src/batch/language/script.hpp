#pragma once

// From the text of a batch expression and its view to a recipe. It needs types, but no world.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/join.hpp"
#include "batch/recipe.hpp"
#include "magnetar/batch.hpp"
#include "reflect/types.hpp"

namespace magnetar::batch::language {

// How many operations a program may come to, once vectors are lanes and equal values are shared.
inline constexpr std::size_t operation_limit = 50'000;

// A number or bool, or the lanes of a vector, which are all of one type.
using Lanes = std::vector<Id>;

struct Script {
  struct Input {
    std::string name;
    ValueType type;
  };

  std::vector<std::string> with;
  std::vector<std::string> without;
  std::string filter;
  std::string text;
  std::vector<Input> inputs;
  Precision precision = Precision::f64;
  // Whether it may use that class's private variables. If this is empty, it may use none.
  std::function<bool(const TypeInfo& declared_in)> is_insider;
  NameMap<std::string> spellings;  // to look a component up by, in place of what is written
};

enum class Statistic : std::uint8_t { sum, mean, min, max, count };

struct Viewed {
  const TypeInfo* component;
  Need need;
};

// The recipe has values alone, since what is done with them depends on how the program is called.
// Its parameters are the inputs' lanes, in order; and then, if it draws, a key for the tick and the
// first draw.
struct Translation {
  struct Store {
    Field field;
    Id value;
    std::string name;
  };

  Recipe recipe;
  std::vector<Viewed> sources;
  std::map<std::string, const TypeInfo*> named;  // the view's components, as they are written
  std::vector<Store> stores;                     // one at most for each field
  Lanes value;                                   // empty if it stores
  Id filter = Id::none;
  bool is_random = false;
  std::uint64_t draw_count = 0;  // of those that count on from the first draw
  std::vector<std::string> unused_inputs;

  [[nodiscard]] std::optional<ValueType> type() const;
};

Result<Translation> translate(const Script& script, Types& types);

// How a field such as "Transform.position.x" is stored.
Result<ValueType> field_type(std::string_view path, Types& types);

// What an input is that holds a graph's value. Nothing unless that is a bool, number or vector.
std::optional<ValueType> input_type(const TypeInfo& type);

}  // namespace magnetar::batch::language
