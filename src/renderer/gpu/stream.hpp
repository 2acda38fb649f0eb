#pragma once

#include <algorithm>
#include <vector>

#include "renderer/gpu/commands.hpp"

namespace magnetar::renderer {

// A buffer that is filled anew for each picture. It grows, and never waits for the GPU.
class Stream {
 public:
  explicit Stream(SDL_GPUBufferUsageFlags usage = SDL_GPU_BUFFERUSAGE_VERTEX) : usage_(usage) {}

  // `write` is given room for `count` records, which it must not read.
  template <class T, class Write>
  void fill(Commands& commands, std::size_t count, const Write& write) {
    reserve(commands.device(), count * sizeof(T));
    if (count == 0) return;
    write(static_cast<T*>(map(commands.device())));
    upload(commands, count * sizeof(T));
  }

  template <class T>
  void fill(Commands& commands, const std::vector<T>& records) {
    fill<T>(commands, records.size(), [&](T* room) { std::ranges::copy(records, room); });
  }

  // Never null once it has been filled, if only with nothing.
  [[nodiscard]] SDL_GPUBuffer* buffer() const { return buffer_.get(); }

 private:
  // Which records need, and a mapping does not promise.
  static constexpr std::size_t alignment = 16;

  void reserve(SDL_GPUDevice* device, std::size_t bytes);
  void* map(SDL_GPUDevice* device);
  void upload(Commands& commands, std::size_t bytes);

  SDL_GPUBufferUsageFlags usage_;
  std::size_t capacity_ = 0;
  std::uint32_t padding_ = 0;
  Buffer buffer_;
  Transfer transfer_;
};

}  // namespace magnetar::renderer
