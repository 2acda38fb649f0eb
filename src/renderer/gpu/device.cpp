#include "renderer/gpu/device.hpp"

#include <fmt/format.h>

namespace magnetar::renderer {
namespace {

std::uint32_t buffer_size(std::size_t bytes) {
  if (bytes > INT32_MAX)
    throw Failure(fmt::format("The GPU cannot take {} bytes in one buffer.", bytes));
  return static_cast<std::uint32_t>(bytes);
}

}  // namespace

void fail(std::string_view action) {
  throw Failure(fmt::format("The GPU could not {}: {}.", action, SDL_GetError()));
}

Buffer make_buffer(SDL_GPUDevice* device, SDL_GPUBufferUsageFlags usage, std::size_t bytes) {
  const SDL_GPUBufferCreateInfo info{.usage = usage, .size = buffer_size(bytes)};
  return {checked(SDL_CreateGPUBuffer(device, &info), "make a buffer"), {device}};
}

Transfer make_transfer(SDL_GPUDevice* device, std::size_t bytes, SDL_GPUTransferBufferUsage usage) {
  const SDL_GPUTransferBufferCreateInfo info{.usage = usage, .size = buffer_size(bytes)};
  return {checked(SDL_CreateGPUTransferBuffer(device, &info), "make a transfer buffer"), {device}};
}

Image make_image(SDL_GPUDevice* device, const ImageShape& shape) {
  const SDL_GPUTextureCreateInfo info{.type = SDL_GPU_TEXTURETYPE_2D,
                                      .format = shape.format,
                                      .usage = shape.usage,
                                      .width = shape.size.width,
                                      .height = shape.size.height,
                                      .layer_count_or_depth = 1,
                                      .num_levels = shape.levels,
                                      .sample_count = shape.samples};
  SDL_GPUTexture* image = SDL_CreateGPUTexture(device, &info);
  if (!image) fail(fmt::format("make a texture of {} by {}", info.width, info.height));
  return {image, {device}};
}

Sampler make_sampler(SDL_GPUDevice* device, const SDL_GPUSamplerCreateInfo& info) {
  return {checked(SDL_CreateGPUSampler(device, &info), "make a sampler"), {device}};
}

SDL_GPUTexture* Canvas::shaped(SDL_GPUDevice* device, const ImageShape& shape) {
  if (!image_ || shape != shape_) {
    image_.reset();
    image_ = make_image(device, shape);
    shape_ = shape;
  }
  return image_.get();
}

}  // namespace magnetar::renderer
