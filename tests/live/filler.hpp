#pragma once

#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include "live/wire/encoding.hpp"
#include "support/seeded.hpp"

namespace magnetar::live::testing {

// Gives any message random contents.
struct Filler {
  template <class T>
  void fill(T& value) {
    if constexpr (Choice<T>) {
      value = static_cast<T>(random() % enumerator_count<T>());
    } else if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(random() >> random() % 64);
    } else {
      with_fields(value, [&](auto&... fields) { (fill(fields), ...); });
    }
  }
  template <class T>
  void fill(std::vector<T>& items) {
    items.resize(random() % 3);
    for (T& item : items) fill(item);
  }
  template <class T>
  void fill(std::optional<T>& value) {
    if (random() % 2 == 0) fill(value.emplace());
  }
  template <class... Kinds>
  void fill(std::variant<Kinds...>& value) {
    std::size_t left = random() % sizeof...(Kinds);
    ((left-- == 0 ? fill(value.template emplace<Kinds>()) : void()), ...);
  }
  void fill(std::string& text) { text = "é" + std::to_string(random() % 1000); }
  void fill(std::filesystem::path& path) { path = "/games/door"; }

  std::mt19937_64 random = magnetar::testing::seeded(7);
};

}  // namespace magnetar::live::testing
