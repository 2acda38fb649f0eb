#pragma once

// Models and textures as cooked files. What is read keeps every promise of its type's header, so
// those who draw it need check nothing. An error is a phrase to follow the file's name.

#include <expected>
#include <string>
#include <string_view>

#include "frame/model.hpp"

namespace magnetar::frame {

inline constexpr std::size_t most_joints = 1 << 16;

std::string write_cooked(const Texture& texture);
// A map that several materials share is written, and read, once.
std::string write_cooked(const Model& model);

std::expected<Texture, std::string> read_cooked_texture(std::string_view bytes);
std::expected<Model, std::string> read_cooked_model(std::string_view bytes);

}  // namespace magnetar::frame
