#include "live/shared/frame_reader.hpp"

#include <algorithm>
#include <cmath>

#include "live/shared/frame_checks.hpp"
#include "live/wire/encoding.hpp"

namespace magnetar::live {

float TakenFrame::moment(std::chrono::steady_clock::time_point now) const {
  const double gone = std::chrono::duration<double>(now.time_since_epoch()).count() - start;
  return length > 0 && gone < length ? static_cast<float>(std::max(gone / length, 0.0)) : 1;
}

std::string_view FrameReader::bytes_at(Extent extent, std::size_t most) const {
  require(extent.size <= most && extent.offset <= SharedMemory::heap_size - extent.size,
          "it lies outside the shared memory");
  return {heap_ + extent.offset, extent.size};
}

void FrameReader::forget_the_dead() {
  require(std::ranges::is_sorted(parcel_.living), "its resources are out of order");
  std::erase_if(resources_, [&](const auto& entry) {
    if (std::ranges::binary_search(parcel_.living, entry.first)) return false;
    resource_bytes_ -= entry.second.size;
    return true;
  });
}

template <class T>
std::shared_ptr<const T> FrameReader::resource(const Stored& stored) {
  if (stored.id == 0) return nullptr;
  if (const auto known = resources_.find(stored.id); known != resources_.end()) {
    const auto* copy = std::get_if<std::shared_ptr<const T>>(&known->second.copy);
    require(copy != nullptr, "a resource has changed its kind");
    return *copy;
  }
  Reader reader(bytes_at(stored.extent, largest_resource));
  // Extents that overlap could have any amount copied.
  require(resource_bytes_ + stored.extent.size <= SharedMemory::heap_size,
          "its resources are larger than the shared memory");
  auto copy = std::make_shared<T>();
  reader.read(*copy);
  reader.finish();
  has_left_out_ |= make_sound(*copy);
  resources_.emplace(stored.id, Resource{std::shared_ptr<const T>(copy), stored.extent.size});
  resource_bytes_ += stored.extent.size;
  return copy;
}

void FrameReader::read_spare() {
  const std::uint32_t slot = board_.spare_slot.exchange(reading_) & ~Board::is_new;
  require(slot < board_.slots.size() && slot != reading_, "it is in no slot");
  reading_ = slot;
  Extent extent;
  Reader({reinterpret_cast<const char*>(&board_.slots[slot]), sizeof extent}).read(extent);

  Reader reader(bytes_at(extent, largest_frame));
  reader.read(parcel_);
  for_all_but_resources(draft_, [&](auto& field) { reader.read(field); });
  reader.finish();
  require(std::isfinite(parcel_.start) && std::isfinite(parcel_.length), "it has no proper time");

  forget_the_dead();
  auto& [meshes, textures, fonts] = draft_.resources = {};
  for (const Stored& stored : parcel_.meshes) meshes.push_back(resource<frame::Mesh>(stored));
  for (const Stored& stored : parcel_.textures)
    textures.push_back(resource<frame::Texture>(stored));
  for (const Stored& stored : parcel_.fonts) fonts.push_back(resource<frame::Font>(stored));
  has_left_out_ |= make_sound(draft_);
}

std::expected<bool, std::string> FrameReader::take(TakenFrame& taken) {
  if (board_.spare_slot < board_.slots.size()) return false;
  return unless_malformed([&] {
    read_spare();
    std::swap(taken.frame, draft_);
    taken.start = parcel_.start;
    taken.length = parcel_.length;
    // A renderer keeps its upload for as long as anyone holds a resource.
    draft_.resources = {};
    return true;
  });
}

}  // namespace magnetar::live
