#pragma once

// A slot holds a `Parcel`, and then the frame without its resources. Each of those is written to
// the heap once, and keeps its id for as long as the game holds it.

#include <cstdint>
#include <type_traits>
#include <vector>

#include "frame/frame.hpp"
#include "live/shared/memory.hpp"
#include "live/wire/fields.hpp"

namespace magnetar::live {

inline constexpr std::size_t largest_frame = std::size_t{256} << 20;
inline constexpr std::size_t largest_resource = std::size_t{512} << 20;

struct Stored {
  std::uint64_t id = 0;  // 0 for a null one
  Extent extent;
};

struct Parcel {
  // In seconds, by the steady clock that all processes share.
  double start = 0;
  double length = 0;
  std::vector<std::uint64_t> living;  // ids that later frames may use too, in rising order
  std::vector<Stored> meshes;
  std::vector<Stored> textures;
  std::vector<Stored> fonts;
};

template <class Frame, class Visit>
void for_all_but_resources(Frame& frame, Visit visit) {
  const auto one = [&]<class Field>(Field& field) {
    if constexpr (!std::is_same_v<const Field, const frame::Resources>) visit(field);
  };
  with_fields(frame, [&](auto&... fields) { (one(fields), ...); });
}

}  // namespace magnetar::live
