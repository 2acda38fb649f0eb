// Prints, as JSON, the CPU time that it takes to publish and submit 10,000 moving meshes of four
// kinds, each with a colour of its own, under a sun with shadows. The peer is a bare loop that
// turns the same transforms into matrices. Each figure is the median of its frames.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <stdexcept>

#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/visuals.hpp"
#include "player/describe.hpp"
#include "player/video.hpp"
#include "renderer/renderer.hpp"
#include "visuals/material.hpp"
#include "visuals/mesh.hpp"
#include "visuals/publish.hpp"

namespace magnetar::measure {
namespace {

constexpr int side = 100;
constexpr int frames = 41;

template <class T>
T checked(std::expected<T, std::string> result) {
  if (!result) throw std::runtime_error(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

double milliseconds_of(clockid_t clock, auto work) {
  const auto now = [clock] {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
  };
  const double start = now();
  work();
  return now() - start;
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::vector<Entity> make_crowd(World& world) {
  using enum visuals::MeshShape;
  constexpr visuals::MeshShape shapes[] = {cube, cone, diamond, gem};
  std::vector<Entity> crowd;
  for (int i = 0; i < side * side; ++i) {
    const Entity entity = crowd.emplace_back(world.create());
    world.add<visuals::Mesh>(entity)->shape = shapes[i % std::size(shapes)];
    world.add<visuals::Material>(entity)->color = {static_cast<float>(i) / (side * side), 0.4F,
                                                   0.2F};
  }
  return crowd;
}

void move(World& world, std::span<const Entity> crowd, std::vector<Transform>& places) {
  places.clear();
  for (int i = 0; const Entity entity : crowd) {
    const auto angle = static_cast<float>(world.tick_count() + i) / 30;
    const auto [row, column] = std::div(i++, side);
    *world.change<Transform>(entity) =
        places.emplace_back(Vec3{static_cast<float>(column) - side / 2.0F, std::sin(angle),
                                 static_cast<float>(row) - side / 2.0F},
                            Quat{0, std::sin(angle), 0, std::cos(angle)});
  }
}

[[gnu::noinline]] void make_matrices(std::span<const Transform> places,
                                     std::vector<frame::Affine>& matrices) {
  matrices.resize(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto [at, turn, size] = places[i];
    const auto [x, y, z, w] = turn;
    matrices[i].rows = {{{(1 - 2 * (y * y + z * z)) * size.x, 2 * (x * y - z * w) * size.y,
                          2 * (x * z + y * w) * size.z, at.x},
                         {2 * (x * y + z * w) * size.x, (1 - 2 * (x * x + z * z)) * size.y,
                          2 * (y * z - x * w) * size.z, at.y},
                         {2 * (x * z - y * w) * size.x, 2 * (y * z + x * w) * size.y,
                          (1 - 2 * (x * x + y * y)) * size.z, at.z}}};
  }
  asm volatile("" : : "r"(matrices.data()) : "memory");
}

void run() {
  const auto log = [](std::string_view line) { fmt::print(stderr, "{}\n", line); };
  const player::Video video = checked(player::Video::start(player::Video::Output::memory));
  checked(renderer::choose_driver(log));
  const auto renderer = checked(renderer::Renderer::create({.log = log}));
  const auto game =
      Game::load(BENCH_FOLDER "/crowd",
                 {.libraries = {libraries::standard(), libraries::assets(), libraries::visuals()},
                  .subsystem_options = {visuals::Watched{}}});
  if (game == nullptr) throw std::runtime_error("the project does not load");
  const std::vector<Entity> crowd = make_crowd(game->world());
  game->start();

  frame::Frame frame;
  std::vector<Transform> places;
  std::vector<frame::Affine> matrices;
  std::vector<double> publishing, submitting, drawing, peer;
  for (int i = 0; i < frames; ++i) {
    move(game->world(), crowd, places);
    game->tick();
    peer.push_back(
        milliseconds_of(CLOCK_THREAD_CPUTIME_ID, [&] { make_matrices(places, matrices); }));
    publishing.push_back(milliseconds_of(CLOCK_THREAD_CPUTIME_ID, [&] {
      frame.clear();
      player::describe_now(*game, frame);
    }));
    drawing.push_back(milliseconds_of(CLOCK_MONOTONIC,
                                      [&] { checked(renderer->capture(frame, 0.5F, 1280, 720)); }));
    submitting.push_back(renderer->statistics().submit_seconds * 1e3);
  }
  if (game->had_errors() || renderer->statistics().instances != crowd.size())
    throw std::runtime_error("not all of the crowd was drawn");
  log(fmt::format("drawn by {}", renderer->device_name()));
  fmt::print(
      R"({{"publish_ms": {}, "submit_ms": {}, "matrices_ms": {}, "picture_ms": {}, "draw_calls": {}}})"
      "\n",
      median(publishing), median(submitting), median(peer), median(drawing),
      renderer->statistics().draw_calls);
}

}  // namespace
}  // namespace magnetar::measure

int main() try {
  magnetar::measure::run();
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "magnetar_measure_frames: error: {}\n", error.what());
  return 1;
}
