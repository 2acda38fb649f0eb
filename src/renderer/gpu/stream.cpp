#include "renderer/gpu/stream.hpp"

namespace magnetar::renderer {

void Stream::reserve(SDL_GPUDevice* device, std::size_t bytes) {
  if (buffer_ && bytes <= capacity_) return;
  const std::size_t capacity = std::max<std::size_t>(bytes + bytes / 2, 4096);
  transfer_ = make_transfer(device, capacity + alignment);
  buffer_ = make_buffer(device, usage_, capacity);
  capacity_ = capacity;
}

void* Stream::map(SDL_GPUDevice* device) {
  auto* room = static_cast<std::byte*>(
      checked(SDL_MapGPUTransferBuffer(device, transfer_.get(), true), "map a buffer"));
  padding_ = static_cast<std::uint32_t>(-reinterpret_cast<std::uintptr_t>(room) % alignment);
  return room + padding_;
}

void Stream::upload(Commands& commands, std::size_t bytes) {
  SDL_UnmapGPUTransferBuffer(commands.device(), transfer_.get());
  const SDL_GPUTransferBufferLocation from{transfer_.get(), padding_};
  const SDL_GPUBufferRegion to{buffer_.get(), 0, static_cast<Uint32>(bytes)};
  SDL_UploadToGPUBuffer(commands.copies(), &from, &to, true);
}

}  // namespace magnetar::renderer
