// The benchmark graphs' work in plain C++. Usage: peers NAME SIZE.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

#include "game.hpp"

namespace {

using bench::Int;

Int collatz(Int size) {
  Int steps = 0;
  for (Int i = 1; i <= size; ++i)
    for (Int n = i; n != 1; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
  return steps;
}

Int mandelbrot(Int size) {
  Int total = 0;
  for (Int row = 0; row < size; ++row)
    for (Int column = 0; column < size; ++column) {
      const double ci = double(row) * 3.0 / double(size) - 1.5;
      const double cr = double(column) * 3.0 / double(size) - 2.0;
      double x = 0, y = 0;
      for (Int i = 0; i < 100; ++i, ++total) {
        const double xx = x * x, yy = y * y;
        if (xx + yy > 4.0) break;
        y = 2.0 * x * y + ci;
        x = xx - yy + cr;
      }
    }
  return total;
}

Int fib(Int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

Int sieve(Int size) {
  std::vector<char> prime(size + 1);
  Int found = 0;
  for (int pass = 0; pass < 10; ++pass) {
    for (Int i = 0; i <= size; ++i) prime[i] = true;
    for (Int i = 2; i <= size; ++i) {
      if (!prime[i]) continue;
      ++found;
      for (Int j = i * i; j <= size; j += i) prime[j] = false;
    }
  }
  return found;
}

Int words(Int size) {
  std::unordered_map<std::string, Int> counts;
  Int x = 1, total = 0;
  for (Int i = 0; i < size; ++i) {
    x = x * 48271 % 2147483647;
    ++counts["k" + std::to_string(x % 50000)];
  }
  for (const auto& [key, n] : counts) total += n * n + 1;
  return total;
}

Int seek(Int ticks) {
  bench::SeekScene scene;
  for (Int tick = 0; tick < ticks; ++tick) scene.tick();
  return scene.checksum();
}

Int calls(Int size) {
  Int state = 1;
  for (Int i = 0; i < size; ++i) state = bench::mix(state, i);
  return state;
}

struct Vec3 {
  float x, y, z;
};

Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec3 operator*(Vec3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }

// Undamped springs. Every value stays a whole number below 2^24, so Lua's 64-bit floats give the
// same result as 32-bit ones.
Int vectors(Int size) {
  const Vec3 stiffness{2, 4, 6};
  Int total = 0;
  for (Int spring = 0; spring < size; ++spring) {
    const Vec3 anchor{3, float(spring), 7};
    Vec3 position{float(spring), 1, float(spring)}, velocity{2, 4, 6};
    for (int step = 0; step < 125; ++step) {
      velocity = velocity + (anchor - position) * stiffness;
      position = position + velocity * 0.5F;
    }
    total += Int(double(position.x) + position.y + position.z);
  }
  return total;
}

struct Body {
  double x, y, vx, vy;
};

Int bodies(Int size) {
  std::vector<Body> all;
  all.reserve(40);
  for (int i = 0; i < 40; ++i) all.push_back({double(i % 8 * 3), std::floor(i / 8.0) * 5, 0, 0});
  for (Int step = 0; step < size; ++step) {
    for (Body& me : all) {
      double ax = 0, ay = 0;
      for (const Body& other : all) {
        const double dx = other.x - me.x, dy = other.y - me.y;
        const double square = dx * dx + dy * dy + 1;
        const double pull = 0.01 / (square * std::sqrt(square));
        ax += dx * pull;
        ay += dy * pull;
      }
      me.vx += ax;
      me.vy += ay;
      me.x += me.vx * 0.01;
      me.y += me.vy * 0.01;
    }
  }
  return Int((all[0].x + all[39].y) * 1000000);
}

float length(Vec3 v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }

Vec3 normalize(Vec3 v) {
  const float size = length(v);
  return size == 0 ? v : Vec3{v.x / size, v.y / size, v.z / size};
}

Int chase(Int size) {
  Int near = 0;
  for (Int round = 0; round < size; ++round) {
    std::vector<Vec3> chasers{{3, 4, 12}, {-6, 8, 24}, {9, -12, 36}, {12, 16, -48}};
    const Vec3 target{float(round % 2), 0, 0};
    double speed = 0;
    for (int tick = 0; tick < 200; ++tick) {
      speed = std::clamp(speed + (1 - speed) * 0.125, 0.0, 0.25);
      for (Vec3& chaser : chasers) {
        if (length(target - chaser) < 1.0625F) {
          ++near;
        } else {
          chaser = chaser + normalize(target - chaser) * float(speed);
        }
      }
    }
  }
  return near;
}

Int flood_from(const std::vector<char>& walls, Int from) {
  std::vector<Int> steps(65536, -1), queue{from};
  steps[from] = 0;
  Int total = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Int cell = queue[head];
    total += steps[cell];
    for (const Int way : {1, -1, 256, -256}) {
      const Int next = cell + way;
      if (walls[next] || steps[next] >= 0) continue;
      steps[next] = steps[cell] + 1;
      queue.push_back(next);
    }
  }
  return total;
}

Int flood(Int size) {
  std::vector<char> walls(65536);
  for (Int i = 0; i < 65536; ++i)
    walls[i] = char(i < 256 || i % 256 == 0 || i >= 65280 || i * i % 1009 < 250);
  Int total = 0;
  for (Int round = 0; round < size; ++round) total += flood_from(walls, 257 + round % 200);
  return total;
}

void sift(std::vector<Int>& items, Int hole, Int end) {
  const Int item = items[hole];
  while (hole * 2 + 1 < end) {
    Int child = hole * 2 + 1;
    if (child + 1 < end && items[child] < items[child + 1]) ++child;
    if (item >= items[child]) break;
    items[hole] = items[child];
    hole = child;
  }
  items[hole] = item;
}

Int heap(Int size) {
  std::vector<Int> items;
  Int x = 1, total = 0;
  for (Int round = 0; round < size; ++round) {
    items.clear();
    for (int i = 0; i < 10000; ++i) items.push_back(x = x * 48271 % 2147483647);
    for (Int at = 4999; at >= 0; --at) sift(items, at, 10000);
    for (Int end = 9999; end > 0; --end) {
      std::swap(items[0], items[end]);
      sift(items, 0, end);
    }
    total += items[100] + items[5000];
  }
  return total;
}

}  // namespace

int main(int argc, char** argv) {
  const std::unordered_map<std::string, Int (*)(Int)> workloads{
      {"Collatz", collatz}, {"Mandelbrot", mandelbrot}, {"Fib", fib},
      {"Sieve", sieve},     {"Words", words},           {"Seek", seek},
      {"Calls", calls},     {"Vectors", vectors},       {"Bodies", bodies},
      {"Chase", chase},     {"Flood", flood},           {"Heap", heap}};
  if (argc != 3) return 2;
  std::printf("%lld\n", static_cast<long long>(workloads.at(argv[1])(std::stoll(argv[2]))));
}
