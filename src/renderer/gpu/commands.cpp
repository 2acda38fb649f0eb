#include "renderer/gpu/commands.hpp"

#include <utility>

namespace magnetar::renderer {

Commands::Commands(SDL_GPUDevice* device, Pipelines& pipelines)
    : device_(device),
      pipelines_(&pipelines),
      buffer_(checked(SDL_AcquireGPUCommandBuffer(device), "begin a picture")) {}

Commands::~Commands() {
  if (buffer_) SDL_SubmitGPUCommandBuffer(buffer());
}

SDL_GPUCommandBuffer* Commands::buffer() {
  if (copies_) SDL_EndGPUCopyPass(std::exchange(copies_, nullptr));
  return buffer_;
}

SDL_GPUCopyPass* Commands::copies() {
  if (!copies_) copies_ = SDL_BeginGPUCopyPass(buffer_);
  return copies_;
}

void Commands::submit() {
  buffer();
  checked(SDL_SubmitGPUCommandBuffer(std::exchange(buffer_, nullptr)), "draw a picture");
}

void Commands::submit_and_wait() {
  buffer();
  SDL_GPUFence* const fence = checked(
      SDL_SubmitGPUCommandBufferAndAcquireFence(std::exchange(buffer_, nullptr)), "draw a picture");
  const Owned<SDL_GPUFence, SDL_ReleaseGPUFence> owner(fence, {device_});
  checked(SDL_WaitForGPUFences(device_, true, &fence, 1), "finish a picture");
}

Pass::Pass(Commands& commands, const Formats& formats, const SDL_GPUColorTargetInfo* color,
           const SDL_GPUDepthStencilTargetInfo* depth)
    : commands_(&commands),
      formats_(formats),
      pass_(checked(SDL_BeginGPURenderPass(commands.buffer(), color, color ? 1 : 0, depth),
                    "begin a pass")) {}

Pass::Pass(Commands& commands, SDL_GPUTexture* image, SDL_GPUTextureFormat format,
           SDL_GPULoadOp load)
    : commands_(&commands), formats_{.color = format} {
  const SDL_GPUColorTargetInfo target{
      .texture = image, .clear_color = {0, 0, 0, 1}, .load_op = load};
  pass_ = checked(SDL_BeginGPURenderPass(commands.buffer(), &target, 1, nullptr), "begin a pass");
}

Pass::~Pass() { SDL_EndGPURenderPass(pass_); }

void Pass::confine(const SDL_Rect& area) {
  const SDL_GPUViewport viewport{static_cast<float>(area.x),
                                 static_cast<float>(area.y),
                                 static_cast<float>(area.w),
                                 static_cast<float>(area.h),
                                 0,
                                 1};
  SDL_SetGPUViewport(pass_, &viewport);
  SDL_SetGPUScissor(pass_, &area);
}

void Pass::use(const Style& style) {
  if (pipeline_ && style == style_) return;
  pipeline_ = commands_->pipelines_->get(style, formats_);
  style_ = style;
  SDL_BindGPUGraphicsPipeline(pass_, pipeline_);
}

void Pass::bind(std::initializer_list<Binding> textures) {
  SDL_BindGPUFragmentSamplers(pass_, 0, textures.begin(), static_cast<Uint32>(textures.size()));
}

void Pass::bind_vertices(std::uint32_t slot, SDL_GPUBuffer* buffer, std::uint32_t offset) {
  const SDL_GPUBufferBinding binding{buffer, offset};
  SDL_BindGPUVertexBuffers(pass_, slot, &binding, 1);
}

void Pass::draw(std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) {
  SDL_DrawGPUPrimitives(pass_, vertices, instances, 0, first_instance);
  ++commands_->draw_calls_;
}

void Pass::draw_indexed(std::uint32_t indices, std::uint32_t instances,
                        std::uint32_t first_instance) {
  SDL_DrawGPUIndexedPrimitives(pass_, indices, instances, 0, 0, first_instance);
  ++commands_->draw_calls_;
}

}  // namespace magnetar::renderer
