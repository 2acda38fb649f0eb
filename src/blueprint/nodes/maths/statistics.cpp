#include "blueprint/nodes/maths/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <stdexcept>

#include "blueprint/nodes/containers/elements.hpp"
#include "blueprint/nodes/maths/lanes.hpp"
#include "magnetar/detail/arithmetic.hpp"
#include "maths/intervals.hpp"

namespace magnetar::nodes {
namespace {

using Numbers = Any<"array<T>">;

bool holds_ints(Numbers array) { return info(array.type).element->kind == TypeKind::integer; }

template <class Number>
const Array<Number>& as_array_of(Numbers array) {
  return *static_cast<const Array<Number>*>(array.value);
}

// Never empty.
Array<double> floats_of(Numbers array) {
  elements_of(array).check_not_empty();
  if (!holds_ints(array)) return as_array_of<double>(array);
  Array<double> floats;
  for (const std::int64_t number : as_array_of<std::int64_t>(array))
    floats.push(maths::to_float(number));
  return floats;
}

// Keeps what each addition rounds away, and adds that at the end (Neumaier, 1974).
double total_of(const Array<double>& numbers) {
  double total = 0;
  double lost = 0;
  for (const double number : numbers) {
    const double next = total + number;
    lost += std::abs(total) >= std::abs(number) ? (total - next) + number : (number - next) + total;
    total = next;
  }
  return std::isfinite(total) ? total + lost : total;
}

Vec4d total_of(Elements vectors) {
  Vec4d total;
  for (std::int64_t i = 0; i < vectors.size(); ++i)
    total = total + lanes_of({vectors.type(), vectors[i]});
  return total;
}

double mean_of(const Array<double>& numbers) {
  return total_of(numbers) / maths::to_float(numbers.size());
}

template <class Number, class Beats>
std::int64_t index_of_best(const Array<Number>& numbers, Beats beats) {
  std::int64_t best = 0;
  for (std::int64_t i = 0; i < numbers.size(); ++i) {
    if (std::isnan(numbers[i])) return i;
    if (beats(numbers[i], numbers[best])) best = i;
  }
  return best;
}

template <class Beats>
Any<"T"> best_of(Numbers array, Beats beats, Out<std::int64_t>* index = nullptr) {
  const Elements elements = elements_of(array);
  elements.check_not_empty();
  const std::int64_t best = holds_ints(array)
                                ? index_of_best(as_array_of<std::int64_t>(array), beats)
                                : index_of_best(as_array_of<double>(array), beats);
  if (index != nullptr) *index = best;
  return {elements.type(), elements[best]};
}

}  // namespace

void sum(Any<"array<T>"> array, AnyOut<"T"> result) {
  if (holds_ints(array)) {
    held<std::int64_t>(result) =
        std::ranges::fold_left(as_array_of<std::int64_t>(array), std::int64_t{0},
                               [](std::int64_t a, std::int64_t b) { return maths::add(a, b); });
  } else if (info(result.type).kind == TypeKind::real) {
    held<double>(result) = total_of(as_array_of<double>(array));
  } else {
    set_lanes(result, total_of(elements_of(array)));
  }
}

double mean(Any<"array<T>"> array) { return mean_of(floats_of(array)); }

void centroid(Any<"array<T>"> array, AnyOut<"T"> result) {
  const Elements vectors = elements_of(array);
  vectors.check_not_empty();
  set_lanes(result, total_of(vectors) / maths::to_float(vectors.size()));
}

double median(Any<"array<T>"> array) { return percentile(array, 50); }

double percentile(Any<"array<T>"> array, double percent) {
  if (!(percent >= 0 && percent <= 100)) {
    throw std::out_of_range(fmt::format("the percent is {}, but must be from 0 to 100", percent));
  }
  Array<double> copy = floats_of(array);
  for (const double number : copy) {
    if (std::isnan(number)) return number;
  }
  const std::span numbers(&copy.change(0), static_cast<std::size_t>(copy.size()));
  const double rank = percent * maths::to_float(copy.size() - 1) / 100;
  const auto below = numbers.begin() + maths::to_int(rank);
  std::ranges::nth_element(numbers, below);
  const double above =
      below + 1 == numbers.end() ? *below : *std::min_element(below + 1, numbers.end());
  // Which of 0 and -0 is selected depends on the standard library, and adding 0 hides that.
  return maths::lerp(*below, above, rank - std::floor(rank)) + 0.0;
}

double variance(Any<"array<T>"> array, bool is_sample) {
  const Array<double> numbers = floats_of(array);
  if (is_sample && numbers.size() < 2)
    throw std::invalid_argument("a sample needs at least two numbers");
  const double middle = mean_of(numbers);
  double squares = 0;
  for (const double number : numbers) squares += (number - middle) * (number - middle);
  return squares / maths::to_float(numbers.size() - (is_sample ? 1 : 0));
}

double standard_deviation(Any<"array<T>"> array, bool is_sample) {
  return std::sqrt(variance(array, is_sample));
}

void array_min(Any<"array<T>"> array, Out<std::int64_t> index, AnyOut<"T"> result) {
  result.type.assign(result.value, best_of(array, std::less(), &index).value);
}

void array_max(Any<"array<T>"> array, Out<std::int64_t> index, AnyOut<"T"> result) {
  result.type.assign(result.value, best_of(array, std::greater(), &index).value);
}

void spread(Any<"array<T>"> array, AnyOut<"T"> result) {
  const Any<"T"> least = best_of(array, std::less());
  const Any<"T"> most = best_of(array, std::greater());
  if (holds_ints(array)) {
    held<std::int64_t>(result) =
        maths::subtract(held<std::int64_t>(most), held<std::int64_t>(least));
  } else {
    held<double>(result) = held<double>(most) - held<double>(least);
  }
}

}  // namespace magnetar::nodes
