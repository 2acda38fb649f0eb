#pragma once

#include <memory>

#include "frame/frame.hpp"

namespace magnetar::live::testing {

// With one of everything. Its camera's exposure tells it from others.
inline frame::Frame sample_frame(float exposure) {
  return {
      .camera = {.exposure = exposure},
      .lights = {{.kind = frame::Light::Kind::spot}},
      .batches = {{.color_map = 0, .blend = frame::Blend::additive}},
      .instances = {{.metallic = 0.5F, .joint_count = 1}},
      .joints = {{}},
      .particles = {{.texture = 0}},
      .lines = {{.to = {1, 2, 3}}},
      .widgets = {{.is_text = true, .text = {.length = 5, .font = 0}}},
      .letters = "Score",
      .resources = {
          {std::make_shared<frame::Mesh>(std::vector<frame::Vertex>(3),
                                         std::vector<frame::Influence>(3),
                                         std::vector<std::uint32_t>{0, 1, 2})},
          {std::make_shared<frame::Texture>(1, 1, std::vector<std::uint8_t>{1, 2, 3, 4}), nullptr},
          {std::make_shared<frame::Font>("Serif", "\xFF bytes")}}};
}

}  // namespace magnetar::live::testing
