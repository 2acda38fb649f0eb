#pragma once

#include "renderer/gpu/records.hpp"
#include "renderer/gpu/stream.hpp"
#include "renderer/scene/blend_order.hpp"
#include "renderer/scene/bounds.hpp"
#include "renderer/scene/cascades.hpp"
#include "renderer/scene/material.hpp"

namespace magnetar::renderer {

// One call: a run of instances, or of particles.
struct Draw {
  const Material* material = nullptr;  // null for particles
  Binding picture{};                   // theirs, if they have one
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  bool is_skinned = false;
  bool is_mirrored = false;
};

// Turns a frame's instances, particles and lines into the buffers and calls of each pass. One sweep
// interpolates and culls the instances and counts them by group, and a second deals them out.
class DrawList {
 public:
  struct Setting {
    const frame::Frame& frame;
    float moment;
    const Eye& eye;
    const Cascades& cascades;
    bool is_fine;
  };

  void build(Commands& commands, Residents& residents, const Setting& setting);
  void bind_joints(Pass& pass) const;

  [[nodiscard]] bool is_empty() const { return solid.empty() && blended.empty() && line_ends == 0; }

  std::vector<Draw> solid;
  std::vector<Draw> blended;
  std::array<std::vector<Draw>, Cascades::limit> casters;
  std::uint32_t seen_instances = 0;
  std::uint32_t line_ends = 0;

  Stream instance_stream;
  Stream caster_stream;
  Stream particle_stream;
  Stream line_stream;

 private:
  // A batch has four groups: plain, mirrored, skinned, and both. After all those come the groups of
  // particles: those with no texture, and then one for each.
  static constexpr std::uint32_t mirrored = 1;
  static constexpr std::uint32_t skinned = 2;
  static constexpr std::uint32_t variants = 4;
  // In `Tag::passes`, after a bit for each cascade.
  static constexpr std::uint32_t solid_pass = 1U << Cascades::limit;

  struct Group {
    // Each is a count, and then where the next record goes.
    Flags casters{};
    std::uint32_t solid = 0;
    float back = vast;  // the least depth at which one of its instances ends
  };
  struct Tag {
    std::uint32_t group;
    std::uint32_t passes;
  };

  void pose_joints(const Setting& setting);
  void cull_instances(const Setting& setting);
  void cull_particles(const Setting& setting);
  std::uint32_t plan_solid();
  std::uint32_t plan_casters();
  void plan_blended(Commands& commands, Residents& residents, const Setting& setting,
                    std::span<const BlendOrder::Item> items, std::uint32_t first_instance);
  void deal(Commands& commands, std::span<const BlendOrder::Item> items, std::uint32_t solid_count,
            std::uint32_t caster_count);
  void fill_lines(Commands& commands, const Setting& setting);
  [[nodiscard]] Draw draw_of(std::uint32_t group, std::uint32_t first, std::uint32_t count) const;

  std::vector<Material> materials_;
  std::vector<JointRecord> joints_;
  std::vector<Group> groups_;
  std::vector<std::uint32_t> group_order_;
  // Of the instances that some pass draws. The first `kept_` count.
  std::vector<InstanceRecord> records_;
  std::vector<Tag> tags_;
  std::uint32_t kept_ = 0;
  std::vector<PointRecord> particles_;
  std::vector<PointRecord> lines_;
  BlendOrder blend_order_;
  Stream joint_stream_{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};
};

}  // namespace magnetar::renderer
