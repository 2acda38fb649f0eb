#pragma once

#include <chrono>
#include <expected>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "live/shared/parcel.hpp"

namespace magnetar::live {

// A frame in the controller's own memory.
struct TakenFrame {
  // From 0 to 1, in the time until the next is due.
  [[nodiscard]] float moment(std::chrono::steady_clock::time_point now) const;

  frame::Frame frame;
  double start = 0;
  double length = 0;
};

// The controller's side of the frames in shared memory, which may hold any bytes at any time.
class FrameReader {
 public:
  explicit FrameReader(const SharedMemory& memory) : board_(memory.board()), heap_(memory.heap()) {}

  // Gives whether there was a new one. Without one, `taken` stays as it is. The error is a phrase.
  std::expected<bool, std::string> take(TakenFrame& taken);
  // Whether anything has been left out of a frame, for numbers that are not finite.
  [[nodiscard]] bool has_left_out() const { return has_left_out_; }

 private:
  struct Resource {
    std::variant<std::shared_ptr<const frame::Mesh>, std::shared_ptr<const frame::Texture>,
                 std::shared_ptr<const frame::Font>>
        copy;
    std::size_t size = 0;
  };

  void read_spare();
  [[nodiscard]] std::string_view bytes_at(Extent extent, std::size_t most) const;
  void forget_the_dead();
  template <class T>
  std::shared_ptr<const T> resource(const Stored& stored);

  Board& board_;
  const char* heap_;
  std::uint32_t reading_ = Board::controllers_first_slot;
  Parcel parcel_;
  frame::Frame draft_;
  std::unordered_map<std::uint64_t, Resource> resources_;
  std::size_t resource_bytes_ = 0;
  bool has_left_out_ = false;
};

}  // namespace magnetar::live
