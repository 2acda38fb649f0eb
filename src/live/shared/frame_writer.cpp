#include "live/shared/frame_writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "live/wire/encoding.hpp"

namespace magnetar::live {

// As in the player: a frame starts when it was expected, and that clock follows the real one by a
// share of the gap, so that motion stays even though ticks end unevenly.
void FrameWriter::pace(double now, double seconds) {
  constexpr double drift = 0.1;
  constexpr double longest_tick = 1e6;
  const double due = parcel_.start + parcel_.length;
  parcel_.length = seconds > 0 ? std::min(seconds, longest_tick) : 0;
  parcel_.start = std::abs(now - due) < parcel_.length ? due + (now - due) * drift : now;
}

template <class T>
bool FrameWriter::list(const std::vector<std::shared_ptr<const T>>& sources,
                       std::vector<Stored>& listed) {
  bool is_whole = true;
  listed.assign(sources.size(), {});
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (!sources[i]) continue;
    Resource& resource = resources_[sources[i].get()];
    if (!resource.block) {
      Writer measure;
      measure.write(*sources[i]);
      if (measure.size() <= largest_resource) resource.block = heap_.allocate(measure.size());
      if (!resource.block) {
        is_whole = false;
        continue;
      }
      Writer(heap_.bytes_of(resource.block)).write(*sources[i]);
      resource.source = sources[i];
      resource.stored = {++last_id_, {resource.block->offset, measure.size()}};
    }
    listed[i] = resource.stored;
    slots_[filling_].resources.push_back(resource.block);
  }
  return is_whole;
}

bool FrameWriter::publish(const frame::Frame& frame, std::chrono::steady_clock::time_point now,
                          double seconds) {
  pace(std::chrono::duration<double>(now.time_since_epoch()).count(), seconds);
  Slot& slot = slots_[filling_];
  slot.resources.clear();
  // First, since a new resource may lie where one that has gone did.
  std::erase_if(resources_, [](const auto& entry) { return entry.second.source.expired(); });
  const auto& [meshes, textures, fonts] = frame.resources;
  bool is_whole = list(meshes, parcel_.meshes);
  is_whole &= list(textures, parcel_.textures);
  is_whole &= list(fonts, parcel_.fonts);
  parcel_.living.clear();
  for (const auto& [source, resource] : resources_) parcel_.living.push_back(resource.stored.id);
  std::ranges::sort(parcel_.living);

  const auto write_to = [&](char* room) {
    Writer writer(room);
    writer.write(parcel_);
    for_all_but_resources(frame, [&](const auto& field) { writer.write(field); });
    return writer.size();
  };
  const std::size_t size = write_to(nullptr);
  if (size > largest_frame) return false;
  if (!slot.block || slot.block->size < size) slot.block = heap_.allocate(std::bit_ceil(size));
  if (!slot.block) return false;
  write_to(heap_.bytes_of(slot.block));
  board_.slots[filling_] = {slot.block->offset, size};
  filling_ =
      (board_.spare_slot.exchange(filling_ | Board::is_new) & ~Board::is_new) % slots_.size();
  return is_whole;
}

}  // namespace magnetar::live
