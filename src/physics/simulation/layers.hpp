#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "physics/settings.hpp"

namespace magnetar::physics {

// The project's layers by number, and which of them collide.
class Layers {
 public:
  using Mask = std::uint32_t;
  static constexpr std::size_t most = 32;

  static std::expected<Layers, std::string> from(const PhysicsSettings& settings);

  [[nodiscard]] std::expected<std::uint8_t, std::string> number_of(std::string_view name) const;
  [[nodiscard]] std::expected<Mask, std::string> mask_of(const Array<String>& names) const;
  [[nodiscard]] Mask met_by(std::uint8_t layer) const { return met_[layer]; }

 private:
  std::vector<std::string> names_{"default"};
  std::vector<Mask> met_;
};

}  // namespace magnetar::physics
