#include "visuals/show/looks.hpp"

#include <array>
#include <bit>
#include <entt/container/dense_map.hpp>

#include "assets/assets.hpp"
#include "frame/primitives.hpp"

namespace magnetar::visuals {
namespace {

static_assert(std::to_underlying(MeshShape::gem) == std::to_underlying(frame::Primitive::gem) &&
              std::to_underlying(MeshShape::gem) + 1 == frame::primitive_count);

const frame::Material plain;

// The tables take a hash's low bits, on which a product's high ones are folded.
std::size_t mixed(std::uint64_t word) {
  const __uint128_t product = __uint128_t{word} * 0x9e3779b97f4a7c15;
  return static_cast<std::size_t>(product ^ product >> 64);
}

// All of a Mesh and a Material that decides their batches.
struct Key {
  Key(const Mesh& mesh, const Material& material)
      : model(mesh.model.id),
        maps{material.color_map.id, material.normal_map.id, material.roughness_map.id,
             material.emissive_map.id},
        tiling(std::bit_cast<std::uint64_t>(material.tiling)) {
    const auto pack = [&](auto... small) {
      ((flags = flags << 8 | static_cast<std::uint8_t>(small)), ...);
    };
    pack(mesh.shape, mesh.casts_shadow, material.blend, material.color.a < 1, material.unlit,
         material.two_sided, material.overrides_model);
  }
  bool operator==(const Key&) const = default;

  std::uint64_t flags = 0;
  AssetId model;
  std::array<AssetId, 4> maps;
  std::uint64_t tiling;
};

struct Hash {
  std::size_t operator()(const void* address) const {
    return mixed(reinterpret_cast<std::uintptr_t>(address));
  }
  std::size_t operator()(const Key& key) const {
    std::uint64_t assets = std::to_underlying(key.model);
    for (const AssetId map : key.maps) assets = assets * 8191 + std::to_underlying(map);
    return mixed(key.flags ^ mixed(assets + key.tiling));
  }
  // Adding zero makes -0 the same as 0, which it equals.
  std::size_t operator()(const frame::Batch& batch) const {
    std::uint64_t hash = std::bit_cast<std::uint64_t>(Vec2{batch.tiling.x + 0, batch.tiling.y + 0});
    for (const std::uint32_t number :
         {batch.mesh, batch.color_map, batch.normal_map, batch.roughness_map, batch.emissive_map}) {
      hash = mixed(hash + number);
    }
    return hash;
  }
};

// These keep their room when they are cleared.
template <class K, class V>
using Table = entt::dense_map<K, V, Hash>;

template <class K, class T>
std::uint32_t listed_once(Table<K, std::uint32_t>& numbers, const K& key, std::vector<T>& list,
                          const T& item) {
  const auto [found, is_new] = numbers.try_emplace(key, static_cast<std::uint32_t>(list.size()));
  if (is_new) list.push_back(item);
  return found->second;
}

frame::Blend blend_of(const Material& material, frame::Blend own) {
  switch (material.blend) {
    case MaterialBlend::opaque: return frame::Blend::opaque;
    case MaterialBlend::cut_out: return frame::Blend::cut_out;
    case MaterialBlend::transparent: return frame::Blend::transparent;
    case MaterialBlend::additive: return frame::Blend::additive;
    case MaterialBlend::automatic: break;
  }
  return material.color.a < 1 && own != frame::Blend::additive ? frame::Blend::transparent : own;
}

}  // namespace

struct Looks::Tables {
  struct Run {
    std::uint32_t first = 0;  // in `parts_`
    std::uint32_t count = 0;
    const frame::Model* model = nullptr;
  };

  Table<Key, Run> looks;
  Table<frame::Batch, std::uint32_t> batches;
  Table<const void*, std::uint32_t> resources;
};

Looks::Looks(assets::Assets& assets) : assets_(assets), tables_(std::make_unique<Tables>()) {}
Looks::~Looks() = default;

void Looks::begin(frame::Frame& frame) {
  frame_ = &frame;
  tables_->looks.clear();
  tables_->batches.clear();
  tables_->resources.clear();
  parts_.clear();
}

Look Looks::of(const Mesh& mesh, const Material& material) {
  const auto [found, is_new] = tables_->looks.try_emplace(Key(mesh, material));
  Tables::Run& run = found->second;
  if (is_new) {
    run.first = static_cast<std::uint32_t>(parts_.size());
    if (mesh.model.id == AssetId::none) {
      // A raw view of the pool can write any number.
      if (mesh.shape <= MeshShape::gem)
        add_part(frame::primitive(static_cast<frame::Primitive>(mesh.shape)), plain, mesh,
                 material);
    } else if (const frame::Model* model = assets_.model(mesh.model).get()) {
      for (const frame::Model::Part& part : model->parts) {
        add_part(part.mesh, material.overrides_model ? plain : part.material, mesh, material);
      }
      if (!model->joints.empty()) run.model = model;
    }
    run.count = static_cast<std::uint32_t>(parts_.size()) - run.first;
  }
  return {std::span(parts_).subspan(run.first, run.count), run.model};
}

void Looks::add_part(const std::shared_ptr<const frame::Mesh>& shape, const frame::Material& own,
                     const Mesh& mesh, const Material& material) {
  const auto either = [&](Asset<"texture"> given,
                          const std::shared_ptr<const frame::Texture>& map) {
    return given.id != AssetId::none ? number_of(given) : number_of(map);
  };
  const frame::Batch batch{.mesh = listed_once<const void*>(tables_->resources, shape.get(),
                                                            frame_->resources.meshes, shape),
                           .color_map = either(material.color_map, own.color_map),
                           .normal_map = either(material.normal_map, own.normal_map),
                           .roughness_map = either(material.roughness_map, own.roughness_map),
                           .emissive_map = either(material.emissive_map, own.emissive_map),
                           .tiling = material.tiling,
                           .cutoff = own.cutoff,
                           .normal_scale = own.normal_scale,
                           .blend = blend_of(material, own.blend),
                           .is_two_sided = material.two_sided || own.is_two_sided,
                           .is_unlit = material.unlit || own.is_unlit,
                           .casts_shadow = mesh.casts_shadow};
  parts_.push_back({.color = own.color,
                    .emissive = own.emissive,
                    .metallic = own.metallic,
                    .roughness = own.roughness,
                    .batch = listed_once(tables_->batches, batch, frame_->batches, batch),
                    .has_own_finish = own.roughness_map != nullptr ||
                                      own.metallic != plain.metallic ||
                                      own.roughness != plain.roughness,
                    .is_skinned = !shape->influences.empty()});
}

std::uint32_t Looks::number_of(Asset<"texture"> texture) {
  return number_of(assets_.texture(texture));
}

std::uint32_t Looks::number_of(const std::shared_ptr<const frame::Texture>& texture) {
  if (texture == nullptr) return frame::none;
  return listed_once<const void*>(tables_->resources, texture.get(), frame_->resources.textures,
                                  texture);
}

}  // namespace magnetar::visuals
