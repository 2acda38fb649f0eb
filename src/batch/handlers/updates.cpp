// `field += other * uniform`, for all the lanes of a vector. It is the commonest thing that is done
// to entities, and needs no gathering: one instance is done after another, or all as one array.

#include "batch/handlers/operands.hpp"

namespace magnetar::batch::handlers {
namespace {

template <class T, class S, std::size_t Width>
MAGNETAR_INLINE inline void update_one(std::byte* to, const std::byte* from, T factor) {
  S sums[Width];
  for (std::size_t i = 0; i < Width; ++i)
    sums[i] = static_cast<S>(read<S>(to + i * sizeof(S)) + read<S>(from + i * sizeof(S)) * factor);
  for (std::size_t i = 0; i < Width; ++i) std::memcpy(to + i * sizeof(S), &sums[i], sizeof(S));
}

template <class T, class S>
MAGNETAR_INLINE inline void update_tile(S* to, const S* from, T factor) {
  const Tag<T> tag;
  const hn::Rebind<S, Tag<T>> stored;
  each_vector<T>([&](std::size_t i) MAGNETAR_INLINE {
    const auto own = hn::LoadU(stored, to + i * lanes<T>);
    const auto other = hn::LoadU(stored, from + i * lanes<T>);
    if constexpr (std::is_same_v<T, S>) {
      hn::StoreU(own + other * hn::Set(tag, factor), stored, to + i * lanes<T>);
    } else {
      const auto sum = hn::PromoteTo(tag, own) + hn::PromoteTo(tag, other) * hn::Set(tag, factor);
      hn::StoreU(hn::DemoteTo(stored, sum), stored, to + i * lanes<T>);
    }
  });
}

template <class T, class S, std::size_t Width>
void update(State& state) {
  const Step& step = *state.step;
  const Row& own = state.row();
  const Row& other = state.at<Row>(step.from_row);
  const T factor = step.other != 0 ? -state.at<T>(step.mask) : state.at<T>(step.mask);
  if (own.first == nullptr || other.first == nullptr) {
    const auto count = static_cast<std::size_t>(std::popcount(state.header().active));
    for (std::size_t lane = 0; lane < count; ++lane)
      update_one<T, S, Width>(own.at(lane) + step.offset, other.at(lane) + step.from_offset,
                              factor);
    return;
  }
  std::byte* to = own.first + step.offset;
  const std::byte* from = other.first + step.from_offset;
  const std::size_t stride = own.stride;
  const std::size_t from_stride = other.stride;
  if (stride == Width * sizeof(S) && from_stride == stride) {
    for (std::size_t i = 0; i < Width * tile_length; i += tile_length)
      update_tile(reinterpret_cast<S*>(to) + i, reinterpret_cast<const S*>(from) + i, factor);
    return;
  }
#pragma clang loop unroll_count(8) vectorize(disable)
  for (std::size_t lane = 0; lane < tile_length; ++lane)
    update_one<T, S, Width>(to + lane * stride, from + lane * from_stride, factor);
}

template <class T, class S>
Handler of_width(std::size_t width) {
  constexpr Handler all[] = {handle<update<T, S, 1>>, handle<update<T, S, 2>>,
                             handle<update<T, S, 3>>, handle<update<T, S, 4>>};
  return all[width - 1];
}

}  // namespace

Handler for_updates(const Instruction& instruction) {
  if (instruction.op != Op::update) return nullptr;
  if (instruction.lane == Lane::f32) return of_width<float, float>(instruction.width);
  return instruction.field.stored == Stored::f32 ? of_width<double, float>(instruction.width)
                                                 : of_width<double, double>(instruction.width);
}

}  // namespace magnetar::batch::handlers
