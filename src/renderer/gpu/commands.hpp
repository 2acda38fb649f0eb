#pragma once

#include <initializer_list>

#include "renderer/gpu/pipelines.hpp"

namespace magnetar::renderer {

// One picture's commands. If drawing fails they are submitted as far as they got, since the uploads
// among them are counted on.
class Commands {
 public:
  Commands(SDL_GPUDevice* device, Pipelines& pipelines);
  Commands(const Commands&) = delete;
  Commands& operator=(const Commands&) = delete;
  ~Commands();

  [[nodiscard]] SDL_GPUDevice* device() const { return device_; }
  [[nodiscard]] std::size_t draw_calls() const { return draw_calls_; }
  // With no pass open.
  SDL_GPUCommandBuffer* buffer();
  // Copies in a row share a pass.
  SDL_GPUCopyPass* copies();

  void submit();
  void submit_and_wait();

 private:
  friend class Pass;

  SDL_GPUDevice* device_;
  Pipelines* pipelines_;
  SDL_GPUCommandBuffer* buffer_;
  SDL_GPUCopyPass* copies_ = nullptr;
  std::size_t draw_calls_ = 0;
};

using Binding = SDL_GPUTextureSamplerBinding;

class Pass {
 public:
  Pass(Commands& commands, const Formats& formats, const SDL_GPUColorTargetInfo* color,
       const SDL_GPUDepthStencilTargetInfo* depth);
  // On one image, which is cleared to black if `load` says so.
  Pass(Commands& commands, SDL_GPUTexture* image, SDL_GPUTextureFormat format, SDL_GPULoadOp load);
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
  ~Pass();

  [[nodiscard]] SDL_GPURenderPass* get() const { return pass_; }

  void confine(const SDL_Rect& area);
  void use(const Style& style);
  void bind(std::initializer_list<Binding> textures);
  void bind_vertices(std::uint32_t slot, SDL_GPUBuffer* buffer, std::uint32_t offset = 0);

  template <class T>
  void set_vertex_uniform(const T& value) {
    SDL_PushGPUVertexUniformData(commands_->buffer_, 0, &value, sizeof value);
  }
  template <class T>
  void set_fragment_uniform(std::uint32_t slot, const T& value) {
    SDL_PushGPUFragmentUniformData(commands_->buffer_, slot, &value, sizeof value);
  }

  void draw(std::uint32_t vertices, std::uint32_t instances = 1, std::uint32_t first_instance = 0);
  void draw_indexed(std::uint32_t indices, std::uint32_t instances, std::uint32_t first_instance);
  // With a program that needs no vertices.
  void fill() { draw(3); }

 private:
  Commands* commands_;
  Formats formats_;
  SDL_GPURenderPass* pass_;
  SDL_GPUGraphicsPipeline* pipeline_ = nullptr;
  Style style_;
};

}  // namespace magnetar::renderer
