// The benchmark graphs' work in plain C++. Usage: peers NAME SIZE.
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

}  // namespace

int main(int argc, char** argv) {
  const std::unordered_map<std::string, Int (*)(Int)> workloads{
      {"Collatz", collatz}, {"Mandelbrot", mandelbrot}, {"Fib", fib},
      {"Sieve", sieve},     {"Words", words},           {"Seek", seek},
      {"Calls", calls},     {"Vectors", vectors}};
  if (argc != 3) return 2;
  std::printf("%lld\n", static_cast<long long>(workloads.at(argv[1])(std::stoll(argv[2]))));
}
