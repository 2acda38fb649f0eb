#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <unordered_map>
#include <vector>

#include "live/shared/heap.hpp"
#include "live/shared/parcel.hpp"

namespace magnetar::live {

// The game's side of the frames in shared memory.
class FrameWriter {
 public:
  explicit FrameWriter(const SharedMemory& memory) : board_(memory.board()), heap_(memory.heap()) {}
  // The controller may read the last frame after the game has ended.
  ~FrameWriter() { heap_.keep_pages(); }

  // Gives false if the frame, or one of its resources, was left out for its size.
  bool publish(const frame::Frame& frame, std::chrono::steady_clock::time_point now,
               double seconds);

 private:
  struct Resource {
    std::weak_ptr<const void> source;
    Stored stored;
    Heap::Block block;
  };
  struct Slot {
    Heap::Block block;
    std::vector<Heap::Block> resources;  // which the controller may yet read
  };

  void pace(double now, double seconds);
  template <class T>
  bool list(const std::vector<std::shared_ptr<const T>>& sources, std::vector<Stored>& listed);

  Board& board_;
  Heap heap_;
  std::unordered_map<const void*, Resource> resources_;
  std::array<Slot, 3> slots_;
  std::uint32_t filling_ = Board::games_first_slot;
  std::uint64_t last_id_ = 0;
  Parcel parcel_;
};

}  // namespace magnetar::live
