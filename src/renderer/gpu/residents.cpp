#include "renderer/gpu/residents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "renderer/scene/bounds.hpp"

namespace magnetar::renderer {
namespace {

using frame::Texture;

Transfer staged(SDL_GPUDevice* device, std::initializer_list<std::span<const std::byte>> parts) {
  std::size_t bytes = 0;
  for (const auto& part : parts) bytes += part.size();
  Transfer transfer = make_transfer(device, bytes);
  auto* room = static_cast<std::byte*>(
      checked(SDL_MapGPUTransferBuffer(device, transfer.get(), false), "map a buffer"));
  for (const auto& part : parts) room = std::ranges::copy(part, room).out;
  SDL_UnmapGPUTransferBuffer(device, transfer.get());
  return transfer;
}

std::vector<std::uint32_t> whole_triangles(const frame::Mesh& mesh) {
  const auto is_sound = [&](std::uint32_t index) {
    return index < mesh.vertices.size() && is_finite(lanes(mesh.vertices[index].position));
  };
  std::vector<std::uint32_t> indices;
  indices.reserve(mesh.indices.size());
  for (std::size_t at = 0; at + 3 <= mesh.indices.size(); at += 3) {
    const auto corners = std::span(mesh.indices).subspan(at, 3);
    if (std::ranges::all_of(corners, is_sound))
      indices.insert(indices.end(), corners.begin(), corners.end());
  }
  return indices;
}

// The shader reads all four joints, so those with no weight must be ones that exist.
std::vector<frame::Influence> readable(std::vector<frame::Influence> influences) {
  for (auto& [joints, weights] : influences) {
    for (std::size_t at = 0; at < joints.size(); ++at) {
      weights[at] = within(weights[at], 0, 1);
      if (weights[at] == 0) joints[at] = 0;
    }
  }
  return influences;
}

bool is_opaque(std::span<const std::uint8_t> pixels) {
  for (std::size_t at = 3; at < pixels.size(); at += 4) {
    if (pixels[at] != 255) return false;
  }
  return true;
}

// So that filtering never brings out the colour of a pixel that cannot be seen.
std::vector<std::uint8_t> premultiplied(std::vector<std::uint8_t> pixels) {
  static const auto products = [] {
    std::array<std::array<std::uint8_t, 256>, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
      const double value = byte / 255.0;
      const double linear =
          value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
      for (int alpha = 0; alpha < 256; ++alpha) {
        const double product = linear * alpha / 255;
        const double encoded =
            product <= 0.0031308 ? product * 12.92 : 1.055 * std::pow(product, 1 / 2.4) - 0.055;
        table[alpha][byte] = static_cast<std::uint8_t>(std::lround(encoded * 255));
      }
    }
    return table;
  }();
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    const auto& times_alpha = products[pixels[at + 3]];
    for (std::size_t channel = at; channel < at + 3; ++channel)
      pixels[channel] = times_alpha[pixels[channel]];
  }
  return pixels;
}

SDL_GPUSamplerAddressMode address_mode(Texture::Wrap wrap) {
  if (wrap == Texture::Wrap::clamp) return SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE;
  return wrap == Texture::Wrap::mirror ? SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT
                                       : SDL_GPU_SAMPLERADDRESSMODE_REPEAT;
}

Sampler clamping_sampler(SDL_GPUDevice* device, SDL_GPUFilter filter) {
  return make_sampler(device, {.min_filter = filter,
                               .mag_filter = filter,
                               .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                               .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE});
}

}  // namespace

void upload_pixels(Commands& commands, SDL_GPUTexture* image, Size size,
                   std::span<const std::uint8_t> pixels) {
  const Transfer transfer = staged(commands.device(), {std::as_bytes(pixels)});
  const SDL_GPUTextureTransferInfo from{.transfer_buffer = transfer.get()};
  const SDL_GPUTextureRegion to{.texture = image, .w = size.width, .h = size.height, .d = 1};
  SDL_UploadToGPUTexture(commands.copies(), &from, &to, true);
}

Residents::Residents(SDL_GPUDevice* device, std::function<void(std::string_view)> log)
    : device_(device),
      log_(std::move(log)),
      smooth_(clamping_sampler(device, SDL_GPU_FILTER_LINEAR)),
      sharp_(clamping_sampler(device, SDL_GPU_FILTER_NEAREST)) {}

void Residents::sweep() {
  const auto is_dead = [](const auto& entry) { return entry.second.source.expired(); };
  std::erase_if(meshes_, is_dead);
  std::erase_if(textures_, is_dead);
}

const ResidentMesh* Residents::mesh(Commands& commands, const frame::Resources& resources,
                                    std::uint32_t number) {
  if (number >= resources.meshes.size() || !resources.meshes[number]) return nullptr;
  const auto& source = resources.meshes[number];
  auto found = meshes_.find(source.get());
  if (found == meshes_.end())
    found = meshes_.emplace(source.get(), MeshEntry{source, upload(commands, *source)}).first;
  return found->second.mesh.buffer ? &found->second.mesh : nullptr;
}

ResidentMesh Residents::upload(Commands& commands, const frame::Mesh& mesh) {
  const std::vector<std::uint32_t> indices = whole_triangles(mesh);
  if (const std::size_t lost = (mesh.indices.size() - indices.size() + 2) / 3; lost > 0) {
    warn(
        fmt::format("{} of a mesh's triangles lack a vertex with a finite position, and are not "
                    "drawn.",
                    lost));
  }
  if (indices.empty()) return {};

  ResidentMesh resident{.index_count = static_cast<std::uint32_t>(indices.size()),
                        .bounds = ball_around(mesh)};
  std::vector<frame::Influence> influences;
  if (mesh.influences.size() == mesh.vertices.size()) {
    influences = readable(mesh.influences);
    resident.joint_bounds = balls_of_joints(mesh);
  }
  const auto vertex_bytes = std::as_bytes(std::span(mesh.vertices));
  const auto influence_bytes = std::as_bytes(std::span(influences));
  const auto index_bytes = std::as_bytes(std::span(indices));
  const Transfer transfer = staged(device_, {vertex_bytes, influence_bytes, index_bytes});
  resident.influences_at = static_cast<std::uint32_t>(vertex_bytes.size());
  resident.indices_at = resident.influences_at + static_cast<std::uint32_t>(influence_bytes.size());
  const auto bytes = static_cast<std::uint32_t>(resident.indices_at + index_bytes.size());
  resident.buffer =
      make_buffer(device_, SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_INDEX, bytes);
  const SDL_GPUTransferBufferLocation from{transfer.get(), 0};
  const SDL_GPUBufferRegion to{resident.buffer.get(), 0, bytes};
  SDL_UploadToGPUBuffer(commands.copies(), &from, &to, false);
  ++uploads_;
  return resident;
}

Binding Residents::texture(Commands& commands, const frame::Resources& resources,
                           std::uint32_t number, Use use, bool is_fine) {
  if (number >= resources.textures.size() || !resources.textures[number]) return {};
  const Texture& source = *resources.textures[number];
  const auto [found, is_new] = textures_.try_emplace(&source);
  TextureEntry& entry = found->second;
  if (is_new) {
    entry.source = resources.textures[number];
    entry.is_sound = !source.pixels.empty() &&
                     std::max(source.width, source.height) <= frame::largest_texture &&
                     source.pixels.size() == std::size_t{4} * source.width * source.height;
    entry.is_opaque = is_opaque(source.pixels);
    if (!entry.is_sound) {
      warn(fmt::format("A texture of {} by {} pixels in {} bytes cannot be drawn.", source.width,
                       source.height, source.pixels.size()));
    }
  }
  if (!entry.is_sound) return {};
  const Use form = use == Use::picture && entry.is_opaque ? Use::color : use;
  Image& image = entry.images[std::to_underlying(form)];
  if (!image) {
    const Size size{source.width, source.height};
    image = form == Use::picture ? upload(commands, size, premultiplied(source.pixels), form)
                                 : upload(commands, size, source.pixels, form);
  }
  return {image.get(), sampler_for(source, use, is_fine)};
}

Image Residents::upload(Commands& commands, Size size, std::span<const std::uint8_t> pixels,
                        Use use) {
  const SDL_GPUTextureFormat format = use == Use::data ? SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
                                                       : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB;
  const auto levels = static_cast<std::uint32_t>(std::bit_width(std::max(size.width, size.height)));
  Image image = make_image(device_, {.size = size, .format = format, .levels = levels});
  upload_pixels(commands, image.get(), size, pixels);
  // SDL's own call for this leaves the last levels of an oblong texture blank.
  const auto level = [&](std::uint32_t at) {
    return SDL_GPUBlitRegion{.texture = image.get(),
                             .mip_level = at,
                             .w = std::max(size.width >> at, 1U),
                             .h = std::max(size.height >> at, 1U)};
  };
  for (std::uint32_t at = 1; at < levels; ++at) {
    const SDL_GPUBlitInfo blit{.source = level(at - 1),
                               .destination = level(at),
                               .load_op = SDL_GPU_LOADOP_DONT_CARE,
                               .filter = SDL_GPU_FILTER_LINEAR};
    SDL_BlitGPUTexture(commands.buffer(), &blit);
  }
  ++uploads_;
  return image;
}

SDL_GPUSampler* Residents::sampler_for(const Texture& texture, Use use, bool is_fine) {
  const auto across = address_mode(use == Use::picture ? Texture::Wrap::clamp : texture.wrap_u);
  const auto down = address_mode(use == Use::picture ? Texture::Wrap::clamp : texture.wrap_v);
  const bool is_anisotropic = is_fine && texture.is_smooth && use != Use::picture;
  Sampler& sampler = samplers_[across + down * 4 + (texture.is_smooth ? 16 : 0) +
                               (is_fine ? 32 : 0) + (is_anisotropic ? 64 : 0)];
  if (!sampler) {
    sampler = make_sampler(
        device_, {.min_filter = SDL_GPU_FILTER_LINEAR,
                  .mag_filter = texture.is_smooth ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST,
                  .mipmap_mode = is_fine ? SDL_GPU_SAMPLERMIPMAPMODE_LINEAR
                                         : SDL_GPU_SAMPLERMIPMAPMODE_NEAREST,
                  .address_mode_u = across,
                  .address_mode_v = down,
                  .max_anisotropy = 8,
                  .max_lod = 16,
                  .enable_anisotropy = is_anisotropic});
  }
  return sampler.get();
}

Binding Residents::white(Commands& commands) {
  if (!white_) {
    constexpr std::array<std::uint8_t, 4> pixel{255, 255, 255, 255};
    Image image = make_image(device_, {{1, 1}, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM});
    upload_pixels(commands, image.get(), {1, 1}, pixel);
    white_ = std::move(image);
  }
  return sharp(white_.get());
}

void Residents::warn(std::string_view line) const {
  if (log_) log_(line);
}

}  // namespace magnetar::renderer
