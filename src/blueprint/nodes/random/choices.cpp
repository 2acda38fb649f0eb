#include "blueprint/nodes/random/choices.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "blueprint/nodes/containers/elements.hpp"
#include "blueprint/nodes/random/stream.hpp"

namespace magnetar::nodes {
namespace {

double weight_at(Elements weights, std::int64_t index) {
  if (weights.type().kind == TypeKind::real) return *static_cast<const double*>(weights[index]);
  return static_cast<double>(*static_cast<const std::int64_t*>(weights[index]));
}

double total_of(Elements weights) {
  double total = 0;
  for (std::int64_t i = 0; i < weights.size(); ++i) {
    const double weight = weight_at(weights, i);
    if (weight < 0 || std::isnan(weight)) {
      throw std::invalid_argument(fmt::format("weight {} is {}, but must be 0 or more", i, weight));
    }
    total += weight;
  }
  if (total == 0) throw std::invalid_argument("no weight is above 0");
  if (std::isinf(total)) throw std::invalid_argument("the weights add up to infinity");
  return total;
}

}  // namespace

void random_element(const Context& context, Any<"array<T>"> array, Out<std::int64_t> index,
                    AnyOut<"T"> result) {
  const Elements elements = elements_of(array);
  elements.check_not_empty();
  const std::int64_t chosen = random_stream_of(context).index(elements.size());
  index = chosen;
  result.type.assign(result.value, elements[chosen]);
}

std::int64_t random_weighted_index(const Context& context, Any<"array<T>"> weights) {
  const Elements shares = elements_of(weights);
  const double total = total_of(shares);
  double left = total * random_stream_of(context).fraction();
  // If rounding leaves some over, it goes to the last that has any weight.
  std::int64_t chosen = 0;
  for (std::int64_t i = 0; i < shares.size() && left >= 0; ++i) {
    const double weight = weight_at(shares, i);
    if (weight > 0) chosen = i;
    left -= weight;
  }
  return chosen;
}

void random_weighted_element(const Context& context, Any<"array<V>"> array, Any<"array<T>"> weights,
                             Out<std::int64_t> index, AnyOut<"V"> result) {
  const Elements elements = elements_of(array);
  if (const std::int64_t count = elements_of(weights).size(); count != elements.size()) {
    throw std::invalid_argument(fmt::format("the array and its weights differ in length: {} and {}",
                                            elements.size(), count));
  }
  const std::int64_t chosen = random_weighted_index(context, weights);
  index = chosen;
  result.type.assign(result.value, elements[chosen]);
}

void array_shuffle(const Context& context, AnyPlace<"array<T>"> array) {
  EditedElements elements = edit_elements(array);
  maths::RandomStream stream = random_stream_of(context);
  for (std::int64_t left = elements.size(); left > 1; --left)
    elements.swap(left - 1, stream.index(left));
}

}  // namespace magnetar::nodes
