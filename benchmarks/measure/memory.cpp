#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <stdexcept>

#include "engine/game_world.hpp"
#include "magnetar/libraries/standard.hpp"
#include "measure.hpp"

namespace {

std::size_t allocations = 0;

void* counted(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, size) != 0) throw std::bad_alloc();
  return memory;
}

}  // namespace

void* operator new(std::size_t size) { return counted(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(size, std::max(static_cast<std::size_t>(alignment), sizeof(void*)));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

namespace magnetar::measure {
namespace {

std::unique_ptr<Game> load_steady(Backend backend) {
  auto game =
      Game::load(BENCH_FOLDER "/measure/steady",
                 {.libraries = {libraries::standard()}, .backend = backend, .print = [](auto) {}});
  if (game == nullptr) throw std::runtime_error("the steady project does not load");
  return game;
}

}  // namespace

double heap_in_use() {
  const struct mallinfo heap = mallinfo();
  return static_cast<double>(heap.uordblks) + heap.hblkhd;
}

double allocations_per_tick(Backend backend) {
  constexpr int ticks = 1000;
  const std::unique_ptr<Game> game = load_steady(backend);
  game->start();
  for (int tick = 0; tick < 100; ++tick) game->tick();
  const std::size_t before = allocations;
  for (int tick = 0; tick < ticks; ++tick) game->tick();
  if (game->had_errors()) throw std::runtime_error("the steady project failed");
  return static_cast<double>(allocations - before) / ticks;
}

// Arrays grow in leaps, so this is the worst seen at each new page from 50,000 to 200,000.
double instance_overhead_bytes() {
  const std::unique_ptr<Game> game = load_steady(Backend::vm);
  auto& world = static_cast<GameWorld&>(game->world());
  const TypeInfo& type = *world.catalogue.types.component("Spark").value();
  std::vector<Entity> entities(200'000);
  for (Entity& entity : entities) entity = world.create();

  Pool& pool = world.pool_of(type);
  const double before = heap_in_use();
  double worst = 0;
  for (const Entity entity : entities) {
    pool.add(entity, nullptr);
    if (pool.count < 50'000 || pool.count % 256 != 1) continue;
    worst = std::max(worst, (heap_in_use() - before) / static_cast<double>(pool.count));
  }
  return worst - static_cast<double>(type.size());
}

}  // namespace magnetar::measure
