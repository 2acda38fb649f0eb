#pragma once

// SDL's GPU objects with owners. What fails here throws `Failure`, which `Renderer` makes a value.

#include <SDL3/SDL_gpu.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string_view>

namespace magnetar::renderer {

struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Says "The GPU could not `action`", with SDL's reason.
[[noreturn]] void fail(std::string_view action);

template <class T>
T checked(T result, std::string_view action) {
  if (!result) fail(action);
  return result;
}

// SDL keeps what is released until the commands that use it are done.
template <class T, void (*release)(SDL_GPUDevice*, T*)>
struct Release {
  SDL_GPUDevice* device = nullptr;
  void operator()(T* object) const { release(device, object); }
};
template <class T, void (*release)(SDL_GPUDevice*, T*)>
using Owned = std::unique_ptr<T, Release<T, release>>;

using Buffer = Owned<SDL_GPUBuffer, SDL_ReleaseGPUBuffer>;
using Transfer = Owned<SDL_GPUTransferBuffer, SDL_ReleaseGPUTransferBuffer>;
using Image = Owned<SDL_GPUTexture, SDL_ReleaseGPUTexture>;
using Sampler = Owned<SDL_GPUSampler, SDL_ReleaseGPUSampler>;

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool operator==(const Size&) const = default;
};

struct ImageShape {
  Size size;
  SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_INVALID;
  SDL_GPUTextureUsageFlags usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
  SDL_GPUSampleCount samples = SDL_GPU_SAMPLECOUNT_1;
  std::uint32_t levels = 1;
  bool operator==(const ImageShape&) const = default;
};

Buffer make_buffer(SDL_GPUDevice* device, SDL_GPUBufferUsageFlags usage, std::size_t bytes);
Transfer make_transfer(SDL_GPUDevice* device, std::size_t bytes,
                       SDL_GPUTransferBufferUsage usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD);
Image make_image(SDL_GPUDevice* device, const ImageShape& shape);
Sampler make_sampler(SDL_GPUDevice* device, const SDL_GPUSamplerCreateInfo& info);

// An image that is made when it is first needed, and again when its shape changes.
class Canvas {
 public:
  SDL_GPUTexture* shaped(SDL_GPUDevice* device, const ImageShape& shape);
  [[nodiscard]] SDL_GPUTexture* get() const { return image_.get(); }

 private:
  Image image_;
  ImageShape shape_;
};

}  // namespace magnetar::renderer
