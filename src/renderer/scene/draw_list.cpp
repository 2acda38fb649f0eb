#include "renderer/scene/draw_list.hpp"

#include <bit>
#include <utility>

#include "renderer/scene/pose.hpp"

namespace magnetar::renderer {

void DrawList::build(Commands& commands, Residents& residents, const Setting& setting) {
  materials_.clear();
  for (const frame::Batch& batch : setting.frame.batches)
    materials_.emplace_back(commands, residents, setting.frame.resources, batch, setting.is_fine);
  groups_.assign(materials_.size() * variants, {});
  blend_order_.clear();

  pose_joints(setting);
  cull_instances(setting);
  cull_particles(setting);
  const std::uint32_t solid_count = plan_solid();
  const std::uint32_t caster_count = plan_casters();
  const auto items = blend_order_.sorted();
  plan_blended(commands, residents, setting, items, solid_count);
  deal(commands, items, solid_count, caster_count);
  joint_stream_.fill(commands, joints_);
  fill_lines(commands, setting);
}

void DrawList::bind_joints(Pass& pass) const {
  SDL_GPUBuffer* const buffer = joint_stream_.buffer();
  SDL_BindGPUVertexStorageBuffers(pass.get(), 0, &buffer, 1);
}

void DrawList::pose_joints(const Setting& setting) {
  joints_.clear();
  for (const auto& [before, now] : setting.frame.joints) {
    JointRecord& joint = joints_.emplace_back();
    for (std::size_t row = 0; row < joint.size(); ++row) {
      joint[row] = between(lanes(before.rows[row]), lanes(now.rows[row]), setting.moment);
      if (!is_finite(joint[row])) joint[row] = lanes(frame::Affine{}.rows[row]);
    }
  }
}

void DrawList::cull_instances(const Setting& setting) {
  // Copies, which the compiler knows that the stores below leave alone.
  const Eye eye = setting.eye;
  const Cascades cascades = setting.cascades;
  const float moment = setting.moment;
  const std::span<const Material> materials = materials_;
  if (records_.size() < setting.frame.instances.size()) {
    records_.resize(setting.frame.instances.size());
    tags_.resize(records_.size());
  }
  std::uint32_t kept = 0;
  std::uint32_t seen = 0;
  for (const frame::Instance& instance : setting.frame.instances) {
    if (instance.batch >= materials.size() || !materials[instance.batch].mesh) continue;
    const Material& material = materials[instance.batch];
    const Pose pose(instance.place, moment);
    const Lanes origin = pose.position - eye.position;
    const float stretch = largest(magnitudes(pose.scale));
    if (!is_finite(magnitudes(origin) + magnitudes(pose.scale)) || stretch == 0) continue;

    std::uint32_t number = instance.batch * variants;
    if (pose.scale.x * pose.scale.y * pose.scale.z < 0) number += mirrored;
    Ball ball = material.mesh->bounds;
    const std::vector<Ball>& joint_bounds = material.mesh->joint_bounds;
    if (!joint_bounds.empty() && joint_bounds.size() <= instance.joint_count &&
        instance.first_joint + joint_bounds.size() <= joints_.size()) {
      ball = ball_around(joint_bounds, &joints_[instance.first_joint]);
      number += skinned;
    }
    const bool is_centred = bits(ball.centre != 0) == 0;
    ball.centre = is_centred ? origin : origin + turned(pose.rotation, ball.centre * pose.scale);
    ball.radius *= stretch;

    std::uint32_t passes = material.casts_shadow ? cascades.shaded_by(ball) : 0;
    Group& group = groups_[number];
    group.casters += (static_cast<int>(passes) >> Flags{0, 1, 2, 3}) & 1;
    if (eye.may_see(ball)) {
      ++seen;
      const float depth = eye.depth_of(ball.centre);
      if (material.is_blended) {
        blend_order_.add(kept, number, depth, material.is_additive);
      } else {
        passes |= solid_pass;
        ++group.solid;
        group.back = std::min(group.back, depth + ball.radius);
      }
    } else if (passes == 0) {
      continue;
    }

    const Lanes color = sane_color(lanes(instance.color));
    tags_[kept] = {number, passes};
    records_[kept++] = {{with_w(origin, static_cast<float>(instance.first_joint)), pose.rotation,
                         with_w(pose.scale, color.w)},
                        with_w(color, within(instance.metallic, 0, 1)),
                        sane_color(lanes(instance.emissive, instance.roughness))};
  }
  kept_ = kept;
  seen_instances = seen;
}

void DrawList::cull_particles(const Setting& setting) {
  particles_.clear();
  const Eye& eye = setting.eye;
  for (const frame::Particle& particle : setting.frame.particles) {
    const auto& [before, now] = particle.position;
    const Lanes centre = between(lanes(before), lanes(now), setting.moment) - eye.position;
    const Lanes color = sane_color(lanes(particle.color));
    const Lanes place = with_w(centre, particle.size);
    if (!is_finite(place) || particle.size <= 0 || color.w == 0) continue;
    if (!eye.may_see({centre, particle.size * 0.71F})) continue;
    const bool has_picture = particle.texture < setting.frame.resources.textures.size();
    const auto group =
        static_cast<std::uint32_t>(groups_.size()) + (has_picture ? particle.texture + 1 : 0);
    blend_order_.add(static_cast<std::uint32_t>(particles_.size()), group, eye.depth_of(centre),
                     particle.is_additive);
    particles_.push_back({place, with_w(color, particle.is_additive ? 0 : 1) * color.w});
  }
}

Draw DrawList::draw_of(std::uint32_t group, std::uint32_t first, std::uint32_t count) const {
  return {.material = &materials_[group / variants],
          .first = first,
          .count = count,
          .is_skinned = (group & skinned) != 0,
          .is_mirrored = (group & mirrored) != 0};
}

// What ends nearest goes first, and so floors and walls last, when much of them is hidden.
std::uint32_t DrawList::plan_solid() {
  group_order_.clear();
  for (std::uint32_t group = 0; group < groups_.size(); ++group) {
    if (groups_[group].solid > 0) group_order_.push_back(group);
  }
  std::ranges::sort(group_order_, {},
                    [&](std::uint32_t group) { return std::pair(groups_[group].back, group); });
  solid.clear();
  std::uint32_t total = 0;
  for (const std::uint32_t group : group_order_) {
    solid.push_back(draw_of(group, total, groups_[group].solid));
    total += std::exchange(groups_[group].solid, total);
  }
  return total;
}

std::uint32_t DrawList::plan_casters() {
  std::uint32_t total = 0;
  for (std::uint32_t cascade = 0; cascade < Cascades::limit; ++cascade) {
    casters[cascade].clear();
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
      const auto count = static_cast<std::uint32_t>(groups_[group].casters[cascade]);
      if (count == 0) continue;
      casters[cascade].push_back(draw_of(group, total, count));
      groups_[group].casters[cascade] = static_cast<int>(total);
      total += count;
    }
  }
  return total;
}

void DrawList::plan_blended(Commands& commands, Residents& residents, const Setting& setting,
                            std::span<const BlendOrder::Item> items, std::uint32_t first_instance) {
  blended.clear();
  const auto mesh_groups = static_cast<std::uint32_t>(groups_.size());
  std::uint32_t first_particle = 0;
  for (std::size_t at = 0; at < items.size();) {
    const std::uint32_t group = items[at].group;
    std::uint32_t count = 0;
    for (; at < items.size() && items[at].group == group; ++at) ++count;
    if (group < mesh_groups) {
      blended.push_back(draw_of(group, first_instance, count));
      first_instance += count;
    } else {
      const std::uint32_t texture = group == mesh_groups ? frame::none : group - mesh_groups - 1;
      blended.push_back({.picture = residents.texture(commands, setting.frame.resources, texture,
                                                      Residents::Use::picture, setting.is_fine),
                         .first = first_particle,
                         .count = count});
      first_particle += count;
    }
  }
}

void DrawList::deal(Commands& commands, std::span<const BlendOrder::Item> items,
                    std::uint32_t solid_count, std::uint32_t caster_count) {
  const std::span tags(tags_.data(), kept_);
  const InstanceRecord* const records = records_.data();
  const std::span groups = groups_;
  instance_stream.fill<InstanceRecord>(commands, seen_instances, [&](InstanceRecord* room) {
    for (std::size_t at = 0; at < tags.size(); ++at) {
      if ((tags[at].passes & solid_pass) != 0) room[groups[tags[at].group].solid++] = records[at];
    }
    room += solid_count;
    for (const BlendOrder::Item& item : items) {
      if (item.group < groups.size()) *room++ = records[item.index];
    }
  });
  caster_stream.fill<PlaceRecord>(commands, caster_count, [&](PlaceRecord* room) {
    for (std::size_t at = 0; at < tags.size(); ++at) {
      const auto [group, passes] = tags[at];
      const Flags next = groups[group].casters;
      groups[group].casters = next + ((static_cast<int>(passes) >> Flags{0, 1, 2, 3}) & 1);
      for (std::uint32_t left = passes & ~solid_pass; left != 0; left &= left - 1)
        room[next[std::countr_zero(left)]] = records[at].place;
    }
  });
  particle_stream.fill<PointRecord>(commands, particles_.size(), [&](PointRecord* room) {
    for (const BlendOrder::Item& item : items) {
      if (item.group >= groups.size()) *room++ = particles_[item.index];
    }
  });
}

void DrawList::fill_lines(Commands& commands, const Setting& setting) {
  lines_.clear();
  const Eye& eye = setting.eye;
  // A little towards the eye, so that a line that lies on a surface shows.
  const auto lifted = [&](Vec3 point) {
    const Lanes seen = lanes(point) - eye.position;
    return eye.is_orthographic ? seen - eye.forward * (eye.extent.y * 0.01F) : seen * 0.995F;
  };
  for (const frame::Line& line : setting.frame.lines) {
    const Lanes from = lifted(line.from);
    const Lanes to = lifted(line.to);
    if (!is_finite(from) || !is_finite(to)) continue;
    const Lanes color = least(sane_color(lanes(line.color)), all(256));
    lines_.push_back({from, color});
    lines_.push_back({to, color});
  }
  line_ends = static_cast<std::uint32_t>(lines_.size());
  line_stream.fill(commands, lines_);
}

}  // namespace magnetar::renderer
