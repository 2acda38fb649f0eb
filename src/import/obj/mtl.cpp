// MTL is read here and not by assimp, which does not say what a file left out, and drops the
// options of its maps.

#include "import/obj/mtl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/ascii.hpp"
#include "frame/placeholders.hpp"
#include "import/pictures/picture.hpp"

namespace magnetar::import::obj {
namespace {

using frame::Texture;

template <class Test>
bool has_pixel(const Texture& texture, Test test) {
  for (std::size_t i = 0; i < texture.pixels.size(); i += 4) {
    if (test(&texture.pixels[i])) return true;
  }
  return false;
}

bool has_holes(const Texture& texture) {
  return has_pixel(texture, [](const std::uint8_t* pixel) { return pixel[3] < 128; });
}

bool is_grey(const Texture& texture) {
  constexpr int noise = 8;  // that JPEG may add
  return !has_pixel(
      texture, [](const std::uint8_t* pixel) { return std::abs(pixel[0] - pixel[2]) > noise; });
}

// `base`, or white, with one channel taken from another picture, which may differ in size.
std::shared_ptr<const Texture> with_channel(const Texture* base, std::size_t channel,
                                            const Texture& source, std::size_t source_channel) {
  Texture result = base != nullptr ? *base : source;
  if (base == nullptr) std::ranges::fill(result.pixels, 255);
  for (std::size_t y = 0; y < result.height; ++y) {
    const std::size_t row = y * source.height / result.height * source.width;
    for (std::size_t x = 0; x < result.width; ++x) {
      result.pixels[4 * (y * result.width + x) + channel] =
          source.pixels[4 * (row + x * source.width / result.width) + source_channel];
    }
  }
  return std::make_shared<const Texture>(std::move(result));
}

Vec2 take_pair(std::string_view& text, float fallback) {
  const Vec2 pair{take_number(text).value_or(fallback), take_number(text).value_or(fallback)};
  take_number(text);
  return pair;
}

}  // namespace

const Line* MaterialLibraries::Definition::find(std::initializer_list<const char*> keywords) const {
  for (const char* keyword : keywords) {
    if (const auto found = lines.find(keyword); found != lines.end()) return &found->second;
  }
  return nullptr;
}

void MaterialLibraries::open(std::string_view names) {
  const std::string_view whole = without_quotes(names);
  if (!ascii::lower_case(names).contains(".mtl ") || sources_.has(whole)) return open_one(whole);
  while (!names.empty()) open_one(without_quotes(take_word(names)));
}

void MaterialLibraries::open_one(std::string_view name) {
  try {
    Sources::File file = sources_.read(name);
    Definition* current = nullptr;
    for (Line& line : read_lines(file.bytes)) {
      if (line.keyword == "newmtl") current = &(definitions_[line.rest] = {file.path});
      if (current != nullptr) current->lines[line.keyword] = line;
    }
  } catch (const Refusal& refusal) {
    sources_.error(fmt::format("its material library '{}' {}", name, refusal.what()), refusal.hint);
    has_lost_library_ = true;
  }
}

MaterialLibraries::Material MaterialLibraries::read(const std::string& name) {
  Material result{{.name = name}};
  if (const auto found = definitions_.find(name); found != definitions_.end()) {
    read_factors(found->second, result.material);
    read_maps(found->second, result);
  } else if (has_lost_library_) {
    result.material.color_map = frame::placeholder_texture();
  } else if (!name.empty() && !definitions_.empty()) {
    sources_.warning(fmt::format("its material '{}' is in none of its libraries", name));
  }
  return result;
}

// One number stands for three alike.
std::optional<Vec3> MaterialLibraries::numbers(const Definition& definition, const char* keyword) {
  const Line* line = definition.find({keyword});
  if (line == nullptr) return std::nullopt;
  std::string_view rest = line->rest;
  if (const std::optional<float> first = take_number(rest)) {
    const Vec3 all{*first, take_number(rest).value_or(*first), take_number(rest).value_or(*first)};
    if (rest.empty()) return all;
  }
  sources_.error(fmt::format("line {} of '{}' must have up to three numbers, but has '{}'",
                             line->number, definition.file.string(), line->rest),
                 "write each number with a decimal point, as in 0.5");
  return std::nullopt;
}

void MaterialLibraries::read_factors(const Definition& definition, frame::Material& material) {
  const auto share = [&](const char* keyword, float whole = 1) {
    return numbers(definition, keyword).transform([&](Vec3 given) {
      return std::clamp(given.x / whole, 0.F, 1.F);
    });
  };
  const Vec3 diffuse = numbers(definition, "kd").value_or(Vec3{1, 1, 1});
  material.color = {diffuse.x, diffuse.y, diffuse.z,
                    share("d").value_or(1 - share("tr").value_or(0))};
  if (material.color.a < 1) material.blend = frame::Blend::transparent;
  material.emissive = numbers(definition, "ke").value_or(Vec3());
  // The inverse of how Blender turns roughness into shininess.
  if (const auto shine = share("ns", 1000)) material.roughness = 1 - std::sqrt(*shine);
  material.roughness = share("pr").value_or(material.roughness);
  material.metallic = share("pm").value_or(0);
}

MaterialLibraries::Use MaterialLibraries::use(const Definition& definition,
                                              std::initializer_list<const char*> keywords) {
  const Line* line = definition.find(keywords);
  if (line == nullptr) return {};
  Use found;
  bool is_clamped = false;
  std::string_view rest = line->rest;
  while (rest.starts_with('-') && rest.find_first_of(" \t") != rest.npos) {
    const std::string option = ascii::lower_case(take_word(rest));
    if (option == "-s") {
      found.scale = take_pair(rest, 1);
    } else if (option == "-o") {
      found.offset = take_pair(rest, 0);
    } else if (option == "-bm") {
      found.strength = take_number(rest).value_or(1);
    } else if (option == "-t" || option == "-mm") {
      take_pair(rest, 0);
    } else if (const std::string value = ascii::lower_case(take_word(rest)); option == "-clamp") {
      is_clamped = value == "on";
    }
  }
  const std::string_view name = without_quotes(rest);
  if (name.empty()) return {};
  const std::filesystem::path folder = definition.file.parent_path();
  Map& map = maps_[{folder / name, is_clamped}];
  try {
    if (map == nullptr) {
      Texture texture = read_picture(sources_.read(name, folder).bytes, Orientation::as_stored);
      if (is_clamped) texture.wrap_u = texture.wrap_v = Texture::Wrap::clamp;
      map = std::make_shared<const Texture>(std::move(texture));
    }
  } catch (const Refusal& refusal) {
    sources_.error(fmt::format("its texture '{}' {}", name, refusal.what()), refusal.hint);
    map = frame::placeholder_texture();
  }
  found.map = map;
  return found;
}

// Exporters write whatever a factor last was beside the map that has taken its place.
void MaterialLibraries::read_maps(const Definition& definition, Material& result) {
  frame::Material& material = result.material;
  if (const Use color = use(definition, {"map_kd"}); color.map) {
    material.color_map = color.map;
    material.color = {1, 1, 1, material.color.a};
    result.uv_scale = color.scale;
    result.uv_offset = color.offset;
  }
  if (const Map alpha = use(definition, {"map_d"}).map;
      alpha && alpha != material.color_map && alpha != frame::placeholder_texture()) {
    material.color_map =
        with_channel(material.color_map.get(), 3, *alpha, has_holes(*alpha) ? 3 : 1);
  }
  if (material.blend == frame::Blend::opaque && material.color_map &&
      has_holes(*material.color_map)) {
    material.blend = frame::Blend::cut_out;
  }
  material.emissive_map = use(definition, {"map_ke"}).map;
  if (material.emissive_map && material.emissive == Vec3()) material.emissive = {1, 1, 1};
  if (const Use bumps = use(definition, {"norm", "map_kn", "map_bump", "bump"}); bumps.map) {
    if (is_grey(*bumps.map)) {
      sources_.warning(
          fmt::format("the bump map of '{}' holds heights, and is left out", material.name),
          "export a normal map");
    } else {
      material.normal_map = bumps.map;
      material.normal_scale = bumps.strength;
    }
  }
  if (const Map rough = use(definition, {"map_pr"}).map) {
    material.roughness_map = with_channel(nullptr, 1, *rough, 1);
    material.roughness = 1;
  }
  if (const Map metal = use(definition, {"map_pm"}).map) {
    material.roughness_map = with_channel(material.roughness_map.get(), 2, *metal, 2);
    material.metallic = 1;
  }
}

}  // namespace magnetar::import::obj
