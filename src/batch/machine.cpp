#include "batch/machine.hpp"

#include <cassert>
#include <cstring>

namespace magnetar::batch {

using Spot = Join::Spot;

constexpr std::size_t tiles_ahead = 2;
// A pool of at most so many bytes stays in a cache from run to run, and prefetching only costs.
constexpr std::size_t largest_cached = 1 << 20;

Machine::Machine(const Kernel& kernel, const Join* join)
    : kernel_(kernel),
      join_(join),
      frame_(kernel.frame_size + kernel.sources * sizeof(std::byte*)) {}

void Machine::set(Kernel::Place place, Scalar bits) {
  if (place.lane == Lane::boolean && bits != 0) bits = every_lane;
  std::memcpy(frame_.data() + place.offset, &bits, sizeof bits);
}

// In the prologue all lanes share one record.
void Machine::find_records(bool is_for_each_lane) {
  for (std::size_t i = 0; i < kernel_.calls.size(); ++i) {
    Row& records = row(kernel_.sources + i);
    records.first = frame_.data() + kernel_.records[i];
    records.stride = is_for_each_lane ? kernel_.calls[i].record_size : 0;
  }
}

void Machine::start(std::span<const Scalar> parameters) {
  assert(parameters.size() == kernel_.parameters.size());
  header() = {1, &kernel_, join_};
  for (const auto& [place, bits] : kernel_.constants) set(place, bits);
  for (std::size_t i = 0; i < parameters.size(); ++i) set(kernel_.parameters[i], parameters[i]);
  find_records(false);
  execute(kernel_.steps.data(), frame_.data());
  find_records(true);
}

void Machine::start_like(const Machine& other) {
  std::memcpy(frame_.data(), other.frame_.data(), kernel_.uniform_size);
  find_records(true);
}

void Machine::find_each(std::size_t source, std::size_t count) {
  Row& found = row(source);
  found.first = nullptr;
  found.ahead = nullptr;
  found.present = 0;
  for (std::size_t lane = 0; lane < count; ++lane) {
    const Spot spot = found.spot(lane);
    const bool is_present = spot.member != Spot::missing;
    found.each[lane] = is_present
                           ? static_cast<std::byte*>(join_->pool_at(source, spot).at(spot.index))
                           : frame_.data();
    found.present |= Mask{is_present} << lane;
  }
  std::fill(found.each + count, found.each + tile_length, frame_.data());
}

const Spot* Machine::run(const Spot* tile) {
  constexpr std::size_t page_length = detail::PoolView::page_length;
  const std::size_t count = tile++->index;
  header().active = every_lane >> (tile_length - count);
  bool is_in_own_rows = true;
  for (std::size_t source = 0; source < kernel_.sources; ++source) {
    Row& found = row(source);
    const Spot first = *tile;
    found.is_scattered = first.member == Join::Chunk::scattered.member;
    found.spots = found.is_scattered ? tile + 1 : tile;
    tile += found.is_scattered ? count + 1 : 1;
    if (first.member < Join::Chunk::scattered.member && count == tile_length &&
        first.index % page_length <= page_length - tile_length) [[likely]] {
      const detail::PoolView& pool = join_->pool_at(source, first);
      found.first = static_cast<std::byte*>(pool.at(first.index));
      found.stride = pool.stride;
      found.present = every_lane;
      is_in_own_rows = is_in_own_rows && first.member == 0;
      const std::size_t later = first.index + tiles_ahead * tile_length;
      const bool is_cached = pool.count * pool.stride <= largest_cached;
      found.ahead =
          is_cached || later >= pool.count ? nullptr : static_cast<std::byte*>(pool.at(later));
    } else if (join_->sources()[source].need != Need::without) {
      find_each(source, count);
      is_in_own_rows = false;
    }
  }
  kernel_.code != nullptr&& is_in_own_rows ? run_compiled() : run_alone();
  return tile;
}

void Machine::run_compiled() {
  auto** rows = reinterpret_cast<std::byte**>(frame_.data() + kernel_.frame_size);
  for (std::size_t source = 0; source < kernel_.sources; ++source) rows[source] = row(source).first;
  kernel_.code(frame_.data(), rows, join_->sources()[0].pool->entities + row(0).spots->index);
  execute(kernel_.steps.data() + kernel_.prologue.size() + kernel_.body.size(), frame_.data());
}

void Machine::run_alone() {
  execute(kernel_.steps.data() + kernel_.prologue.size(), frame_.data());
}

Scalar Machine::output(std::size_t number, std::size_t lane) const {
  const Lane type = kernel_.outputs[number].lane;
  if (type == Lane::boolean) return mask(number) >> lane & 1;
  Scalar bits = 0;
  std::memcpy(&bits, values(number) + lane * size_of(type), size_of(type));
  return bits;
}

}  // namespace magnetar::batch
