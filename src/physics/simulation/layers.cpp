#include "physics/simulation/layers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/suggest.hpp"

namespace magnetar::physics {

std::expected<Layers, std::string> Layers::from(const PhysicsSettings& settings) {
  Layers layers;
  for (const String& name : settings.layers) {
    if (name.empty()) return std::unexpected("a layer's name cannot be empty");
    if (std::ranges::contains(layers.names_, name.view())) continue;
    if (layers.names_.size() == most)
      return std::unexpected(fmt::format("there can be {} layers, with 'default'", most));
    layers.names_.emplace_back(name.view());
  }
  layers.met_.assign(layers.names_.size(), ~Mask{0});
  for (const String& name : settings.collides_with.keys()) {
    const auto layer = layers.number_of(name.view());
    if (!layer) return std::unexpected(layer.error());
    const auto listed = layers.mask_of(*settings.collides_with.find(name));
    if (!listed) return std::unexpected(listed.error());
    for (std::size_t other = 0; other < layers.names_.size(); ++other) {
      if ((*listed >> other & 1) != 0) continue;
      layers.met_[*layer] &= ~(Mask{1} << other);
      layers.met_[other] &= ~(Mask{1} << *layer);
    }
  }
  return layers;
}

std::expected<std::uint8_t, std::string> Layers::number_of(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found != names_.end()) return static_cast<std::uint8_t>(found - names_.begin());
  return std::unexpected(
      fmt::format("there is no physics layer '{}'; {}", name,
                  suggest(name, names_, "add it to 'layers' under [physics] in magnetar.toml")));
}

std::expected<Layers::Mask, std::string> Layers::mask_of(const Array<String>& names) const {
  Mask mask = 0;
  for (const String& name : names) {
    const auto layer = number_of(name.view());
    if (!layer) return std::unexpected(layer.error());
    mask |= Mask{1} << *layer;
  }
  return mask;
}

}  // namespace magnetar::physics
