#include "batch/handlers/totals.hpp"

#include "batch/handlers/handler.hpp"

namespace magnetar::batch {
namespace {

using namespace handlers;

template <Reduction Kind, class V>
MAGNETAR_INLINE inline V combined(V total, V value) {
  if constexpr (Kind == Reduction::sum) return total + value;
  const auto is_better = Kind == Reduction::min ? value < total : total < value;
  // Highway's != is false for NaN.
  return hn::IfThenElse(hn::Or(is_better, hn::Not(hn::Eq(value, value))), value, total);
}

template <Reduction Kind, class T, class From>
void take_values(Scalar* totals, const std::byte* values, Mask mask) {
  const Tag<T> tag;
  each_vector<T>([&](std::size_t i) MAGNETAR_INLINE {
    const auto given =
        hn::Load(hn::Rebind<From, Tag<T>>(), reinterpret_cast<const From*>(values) + i * lanes<T>);
    T* place = reinterpret_cast<T*>(totals) + i * lanes<T>;
    const Vector<T> total = hn::Load(tag, place);
    if constexpr (std::is_same_v<T, From>) {
      hn::Store(choose(mask, i * lanes<T>, combined<Kind>(total, given), total), tag, place);
    } else {
      hn::Store(choose(mask, i * lanes<T>, combined<Kind>(total, hn::PromoteTo(tag, given)), total),
                tag, place);
    }
  });
}

template <Reduction Kind>
void prepare(Totals& totals, Lane lane) {
  for_lane(lane, [&]<class From>(From) {
    using T = std::conditional_t<std::is_integral_v<From>, From, double>;
    using Limits = std::numeric_limits<T>;
    const T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();
    const T lowest = Limits::has_infinity ? T() - Limits::infinity() : Limits::min();
    std::ranges::fill(totals.each, scalar(Kind == Reduction::sum   ? T()
                                          : Kind == Reduction::min ? highest
                                                                   : lowest));
    totals.take = take_values<Kind, T, From>;
    totals.merge = take_values<Kind, T, T>;
  });
}

}  // namespace

Totals::Totals(Reduction kind, Lane lane) {
  switch (kind) {
    case Reduction::sum: prepare<Reduction::sum>(*this, lane); break;
    case Reduction::min: prepare<Reduction::min>(*this, lane); break;
    case Reduction::max: prepare<Reduction::max>(*this, lane); break;
  }
}

void Totals::add(const Totals& other) {
  merge(each, reinterpret_cast<const std::byte*>(other.each), every_lane);
}

// The upper half of the lanes is taken into the lower, until one is left.
Scalar Totals::result() const {
  Totals left = *this;
  Totals upper = *this;
  for (std::size_t half = tile_length / 2; half != 0; half /= 2) {
    std::copy_n(left.each + half, half, upper.each);
    left.add(upper);
  }
  return left.each[0];
}

}  // namespace magnetar::batch
