#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/model.hpp"

namespace magnetar::authoring {

// A box along the axes. It starts with nothing in it.
struct Bounds {
  Vec3 least{INFINITY, INFINITY, INFINITY};
  Vec3 most{-INFINITY, -INFINITY, -INFINITY};

  [[nodiscard]] bool is_empty() const { return least.x > most.x; }
  [[nodiscard]] Vec3 centre() const;
  // Bits 0, 1 and 2 choose the greater X, Y and Z.
  [[nodiscard]] Vec3 corner(int number) const;
  void add(Vec3 point);
  void add(const Bounds& other, const Transform& place);
};

// A model in its rest pose, as it is drawn and clicked on.
struct Figure {
  explicit Figure(std::shared_ptr<const frame::Model> of);

  // How far along the ray, in lengths of its direction, it first meets a triangle.
  [[nodiscard]] std::optional<double> hit(Vec3 origin, Vec3 direction) const;

  std::shared_ptr<const frame::Model> model;
  std::vector<frame::Affine> joints;
  std::vector<Vec3> points;
  std::vector<std::uint32_t> indices;
  Bounds bounds;
};

// Models and textures by the names that scenes give them. Each is null until it has been loaded.
class Art {
 public:
  virtual ~Art() = default;

  virtual std::shared_ptr<const Figure> model(const std::string& name) = 0;
  virtual std::shared_ptr<const frame::Texture> texture(const std::string& name) = 0;
};

// One of the built-in meshes, by its number.
const std::shared_ptr<const Figure>& primitive_figure(std::size_t shape);

}  // namespace magnetar::authoring
