#pragma once

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"
#include "visuals/checked_when_written.hpp"

namespace magnetar::visuals {

enum class MaterialBlend : std::uint8_t { automatic, opaque, cut_out, transparent, additive };

MAGNETAR_DECLARE(enumeration<MaterialBlend>("MaterialBlend",
                                            "How a surface covers what is behind it. Automatic is "
                                            "Transparent while its colour's alpha is below 1.")
                     .value("Automatic", MaterialBlend::automatic)
                     .value("Opaque", MaterialBlend::opaque)
                     .value("CutOut", MaterialBlend::cut_out)
                     .value("Transparent", MaterialBlend::transparent)
                     .value("Additive", MaterialBlend::additive));

struct Material : CheckedWhenWritten {
  Color color{1, 1, 1, 1};
  double metallic = 0;
  double roughness = 0.6;
  Color emissive{0, 0, 0, 1};
  double emissive_strength = 1;
  Asset<"texture"> color_map;
  Asset<"texture"> normal_map;
  Asset<"texture"> roughness_map;
  Asset<"texture"> emissive_map;
  Vec2 tiling{1, 1};
  MaterialBlend blend = MaterialBlend::automatic;
  bool unlit = false;
  bool two_sided = false;
  bool overrides_model = false;

  [[nodiscard]] std::string_view fault() const;
};

MAGNETAR_DECLARE(
    component<Material>("Material", "How its entity's Mesh looks.")
        .field<&Material::color>("color", "It tints a model. An alpha below 1 is see-through.")
        .field<&Material::metallic>("metallic", "0 is like plastic, and 1 is metal.")
        .range(0, 1)
        .field<&Material::roughness>("roughness", "0 is polished, and 1 is matt.")
        .range(0, 1)
        .field<&Material::emissive>("emissive", "The colour in which it glows.")
        .field<&Material::emissive_strength>("emissive_strength", "Multiplies that.")
        .range(0)
        .field<&Material::color_map>("color_map", "A picture that multiplies the colour.")
        .category("Textures")
        .field<&Material::normal_map>("normal_map", "A picture of its bumps, with green up.")
        .category("Textures")
        .field<&Material::roughness_map>(
            "roughness_map", "A picture whose green multiplies roughness, and blue metallic.")
        .category("Textures")
        .field<&Material::emissive_map>("emissive_map", "A picture that multiplies the glow.")
        .category("Textures")
        .field<&Material::tiling>("tiling", "How often the pictures repeat, across and down.")
        .category("Textures")
        .field<&Material::blend>("blend")
        .category("Drawing")
        .field<&Material::unlit>("unlit", "Whether it shows its colour whatever the light.")
        .category("Drawing")
        .field<&Material::two_sided>("two_sided", "Whether it can be seen from behind.")
        .category("Drawing")
        .field<&Material::overrides_model>(
            "overrides_model",
            "Whether it replaces a model's own materials, instead of tinting them.")
        .category("Drawing")
        .checked<&Material::fault>()
        .synced<&Material::ignore, &Material::ignore>());

}  // namespace magnetar::visuals
