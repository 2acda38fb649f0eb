// A `magnetar` command of one's own, with each library of release 0.1.

#include <magnetar/command_line.hpp>
#include <magnetar/libraries/assets.hpp>
#include <magnetar/libraries/audio.hpp>
#include <magnetar/libraries/input.hpp>
#include <magnetar/libraries/physics.hpp>
#include <magnetar/libraries/standard.hpp>
#include <magnetar/libraries/ui.hpp>
#include <magnetar/libraries/visuals.hpp>
#include <magnetar/meshes.hpp>

// Never called: that these still compile and link is the point.
bool repaint(magnetar::World& world, const magnetar::MeshData& mesh,
             std::span<const std::uint8_t> pixel) {
  const magnetar::TextureData dot{.width = 1, .height = 1, .pixels = pixel, .is_smooth = false};
  const auto model = make_mesh(world, {.positions = mesh.positions, .uvs = mesh.uvs});
  const auto texture = make_texture(world, dot);
  return model && texture && replace_mesh(world, *model, mesh) && free_mesh(world, *model) &&
         replace_texture(world, *texture, dot) && free_texture(world, *texture);
}

int main(int argc, char** argv) {
  using namespace magnetar::libraries;
  return magnetar::run_command_line(
      argc, argv, {standard(), input(), physics(), audio(), assets(), visuals(), ui()});
}
