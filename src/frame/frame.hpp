#pragma once

// One picture, as lists of plain data. Whatever moves is given as it was a tick before and as it is
// now, so a renderer can draw any moment between two ticks from one frame. Meshes, textures and
// fonts are numbers in the frame's `resources`, which alone holds pointers.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "frame/model.hpp"

namespace magnetar::frame {

inline constexpr std::uint32_t none = UINT32_MAX;

template <class T>
struct Moving {
  T before;
  T now;
};

// It looks along its -Z, with its Y up, and ignores its scale.
struct Camera {
  Moving<Transform> place;
  float field_of_view = 1;  // from bottom to top
  float height = 0;         // in metres. Above 0, the camera is orthographic
  float near = 0.1F;
  float far = 1000;
  float exposure = 1;
};

// The sky is a gradient by height. It lights the scene, and smooth things mirror it.
struct Environment {
  Vec3 zenith{0.16F, 0.32F, 0.7F};
  Vec3 horizon{0.62F, 0.72F, 0.85F};
  Vec3 ground{0.2F, 0.18F, 0.16F};
  float sky_light = 0.5F;  // the share of those that falls on things
  Vec3 ambient;            // from all sides, on top of that
  float fog = 0;           // the density, for each metre, of a haze in the horizon's colour
  float bloom = 0;         // how much what is brighter than white glows
};

// It shines along its -Z. A white, matt surface that faces a directional light of 1, or a point or
// spot light of 1 a metre away, has a brightness of 1 before tone mapping.
struct Light {
  enum class Kind : std::uint8_t { directional, point, spot };

  Moving<Transform> place;
  Vec3 color{1, 1, 1};  // times its intensity
  float range = 10;
  float inner_angle = 0.4F;  // from the axis
  float outer_angle = 0.6F;
  // Above 0 for the first directional light that has shadows: how far from the camera they reach.
  float shadow_distance = 0;
  Kind kind = Kind::directional;
};

// All that instances must share in order to be drawn by one call.
struct Batch {
  std::uint32_t mesh = 0;
  std::uint32_t color_map = none;
  std::uint32_t normal_map = none;
  std::uint32_t roughness_map = none;
  std::uint32_t emissive_map = none;
  Vec2 tiling{1, 1};
  float cutoff = 0.5F;
  float normal_scale = 1;
  Blend blend = Blend::opaque;
  bool is_two_sided = false;
  bool is_unlit = false;
  bool casts_shadow = true;

  bool operator==(const Batch&) const = default;
};

// Instances come in any order.
struct Instance {
  Moving<Transform> place;
  Color color{1, 1, 1, 1};
  Vec3 emissive;
  float metallic = 0;
  float roughness = 0.6F;
  std::uint32_t batch = 0;
  // For a mesh with influences: its run of the frame's joints.
  std::uint32_t first_joint = 0;
  std::uint32_t joint_count = 0;
};

// An unlit square that faces the camera. With no texture it is a soft disc.
struct Particle {
  Moving<Vec3> position;
  Color color;
  float size = 1;  // from side to side
  std::uint32_t texture = none;
  bool is_additive = true;
};

// Unlit, and hidden by what is in front of it.
struct Line {
  Vec3 from;
  Vec3 to;
  Color color;
};

// A piece of flat interface: a box, which may be rounded, bordered and textured, or text within
// one. It is measured in the units of `Frame::screen`, right and down. Later ones cover earlier
// ones.
struct Widget {
  enum class Layer : std::uint8_t { background, foreground };  // behind and before the 3D scene
  struct Text {
    std::uint32_t start = 0;  // its UTF-8, in `Frame::letters`
    std::uint32_t length = 0;
    std::uint32_t font = none;  // for the built-in one
    float size = 24;
    Vec2 alignment;  // within the box: 0 is left or top, and 1 right or bottom
    float outline = 0;
    bool is_bold = false;
    bool wraps = false;
  };

  Layer layer = Layer::foreground;
  // If so, `corner` counts from where the camera sees `anchor`, and behind it nothing is drawn.
  bool is_anchored = false;
  bool is_text = false;
  Moving<Vec3> anchor;
  Vec2 corner;
  Vec2 size;
  Color color{1, 1, 1, 1};
  Color border_color;  // or that of a text's outline
  float border = 0;
  float corner_radius = 0;
  std::uint32_t texture = none;
  Text text;
};

// A renderer uploads each once, and keeps that for as long as anyone else holds it.
struct Resources {
  std::vector<std::shared_ptr<const Mesh>> meshes;
  std::vector<std::shared_ptr<const Texture>> textures;
  std::vector<std::shared_ptr<const Font>> fonts;
};

struct Frame {
  // The picture has this shape, however large it is drawn.
  Vec2 screen{1280, 720};
  Camera camera;
  Environment environment;
  std::vector<Light> lights;
  std::vector<Batch> batches;
  std::vector<Instance> instances;
  std::vector<Moving<Affine>> joints;
  std::vector<Particle> particles;
  std::vector<Line> lines;
  std::vector<Widget> widgets;
  std::string letters;
  Resources resources;

  // Keeps the lists' room.
  void clear();
};

}  // namespace magnetar::frame
