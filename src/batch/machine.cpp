#include "batch/machine.hpp"

#include <cassert>
#include <cstring>
#include <utility>

namespace magnetar::batch {

using Spot = Join::Spot;

Machine::Machine(const Kernel& kernel, const Join* join)
    : kernel_(kernel),
      join_(join),
      frame_(kernel.frame_size + 2 * kernel.sources * sizeof(std::byte*)),
      prefetches_(join != nullptr && join->is_large()),
      body_((prefetches_ ? kernel.threaded.prefetching_body : kernel.threaded.body).data()) {}

void Machine::set(Kernel::Place place, Scalar bits) {
  if (place.lane == Lane::boolean && bits != 0) bits = every_lane;
  std::memcpy(frame_.data() + place.offset, &bits, sizeof bits);
}

// In the prologue all lanes share one record, and a call that is not made gives zeros.
void Machine::find_records(bool is_for_each_lane) {
  for (std::size_t i = 0; i < kernel_.calls.size(); ++i) {
    Row& records = row(kernel_.sources + i);
    records.first = frame_.data() + kernel_.records[i];
    records.stride = is_for_each_lane ? kernel_.calls[i].record_size : 0;
    if (!is_for_each_lane) std::memset(records.first, 0, kernel_.calls[i].record_size);
  }
}

void Machine::start(std::span<const Scalar> parameters) {
  assert(parameters.size() == kernel_.parameters.size());
  header() = {1, &kernel_, join_};
  for (const auto& [place, bits] : kernel_.constants) set(place, bits);
  for (std::size_t i = 0; i < parameters.size(); ++i) set(kernel_.parameters[i], parameters[i]);
  find_records(false);
  execute(kernel_.threaded.prologue.data(), frame_.data());
  find_records(true);
}

void Machine::start_like(const Machine& other) {
  std::memcpy(frame_.data(), other.frame_.data(), kernel_.uniform_size);
  find_records(true);
}

void Machine::find_each(std::size_t source, std::size_t count) {
  Row& found = row(source);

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

const Spot* Machine::find_rows(const Spot* tile) {
  constexpr std::size_t page_length = detail::PoolView::page_length;
  const std::size_t count = tile++->index;
  header().active = every_lane >> (tile_length - count);
  // An heir's instances are of another size than the code was written for.
  runs_code_ = kernel_.code != nullptr;
  for (std::size_t source = 0; source < kernel_.sources; ++source) {
    Row& found = row(source);
    const Spot start = found.start = *tile++;
    found.first = nullptr;
    found.spots = nullptr;
    if (start.member == Join::Chunk::scattered.member)
      found.spots = std::exchange(tile, tile + count);
    if (start.member < Join::Chunk::scattered.member && count == tile_length &&
        start.index % page_length <= page_length - tile_length) [[likely]] {
      found.pool = &join_->pool_at(source, start);
      found.first = static_cast<std::byte*>(found.pool->at(start.index));
      found.stride = found.pool->stride;
      found.present = every_lane;
    } else if (join_->sources()[source].need != Need::without) {
      find_each(source, count);
    }
    runs_code_ = runs_code_ && found.first != nullptr && start.member == 0;
  }
  return tile;
}

void Machine::look_ahead() {
  constexpr std::size_t tiles_ahead = 2;
  for (Row& each : std::span(&row(0), kernel_.sources)) {
    const std::size_t later = each.start.index + tiles_ahead * tile_length;
    each.ahead = each.first != nullptr && later < each.pool->count
                     ? static_cast<std::byte*>(each.pool->at(later))
                     : nullptr;
  }
}

void Machine::run_code() {
  auto** rows = reinterpret_cast<std::byte**>(frame_.data() + kernel_.frame_size);
  auto** ahead = const_cast<const std::byte**>(rows + kernel_.sources);
  for (std::size_t source = 0; source < kernel_.sources; ++source) {
    rows[source] = row(source).first;
    ahead[source] = prefetches_ ? row(source).ahead : nullptr;
  }
  kernel_.code(frame_.data(), rows, ahead, row(0).pool->entities + row(0).start.index);
  execute(kernel_.threaded.marks.data(), frame_.data());
}

Scalar Machine::output(std::size_t number, std::size_t lane) const {
  const Lane type = kernel_.outputs[number].lane;
  if (type == Lane::boolean) return mask(number) >> lane & 1;
  Scalar bits = 0;
  std::memcpy(&bits, values(number) + lane * size_of(type), size_of(type));
  return bits;
}

}  // namespace magnetar::batch
