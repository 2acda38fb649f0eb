// What the peers have in place of an engine: the C++ node, and the entities of Seek's scene.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace bench {

using Int = std::int64_t;

Int mix(Int state, Int value);

struct Transform {
  float position[3], rotation[4], scale[3];
};

struct Seeker {
  double tx, ty, tz, speed, vx = 0, vy = 0, vz = 0, health = 100;
  bool operator==(const Seeker&) const = default;
};

// The same entities as seek_scene.py writes.
struct SeekScene {
  static constexpr double delta_time = 1.0 / 60;

  SeekScene() {
    for (int i = 0; i < 10000; ++i) {
      const int column = i % 100, row = i / 100;
      transforms.push_back({{float(column), 0, float(row)}, {}, {}});
      seekers.push_back({i * 7 % 100 - 50.0, double(i % 10), i * 13 % 100 - 50.0, 10.0 + i % 20});
    }
  }

  // The C++ twin of Seek.bp.json.
  void tick() {
    const double dt = delta_time;
    for (std::size_t i = 0; i < seekers.size(); ++i) {
      Seeker& s = seekers[i];
      float* p = transforms[i].position;
      const double dx = s.tx - p[0], dy = s.ty - p[1], dz = s.tz - p[2];
      const double distance = std::sqrt(dx * dx + dy * dy + dz * dz);
      if (distance < 2.0) {
        s.tx = -s.tx, s.tz = -s.tz, s.health -= 10.0;
      } else {
        const double k = s.speed / distance, gain = 4.0 * dt;
        s.vx += (dx * k - s.vx) * gain;
        s.vy += (dy * k - s.vy) * gain;
        s.vz += (dz * k - s.vz) * gain;
      }
      if (s.health < 100.0) s.health += dt;
      p[0] = float(p[0] + s.vx * dt);
      p[1] = float(p[1] + s.vy * dt);
      p[2] = float(p[2] + s.vz * dt);
    }
  }

  // The sum of the lines that the graph prints, one per seeker.
  [[nodiscard]] Int checksum() const {
    Int total = 0;
    for (std::size_t i = 0; i < seekers.size(); ++i) {
      const float* p = transforms[i].position;
      total += Int((double(p[0]) + p[1] + p[2] + seekers[i].health) * 1000.0);
    }
    return total;
  }

  std::vector<Transform> transforms;
  std::vector<Seeker> seekers;
};

}  // namespace bench
