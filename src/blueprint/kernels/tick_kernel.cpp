#include "blueprint/kernels/tick_kernel.hpp"

#include <algorithm>

#include "batch/tile_source.hpp"

namespace magnetar::kernels {
namespace {

using batch::Mask;
using batch::Scalar;

// Handing an instance over costs more than ticking it, and in its turn a tile's work is lost too.
constexpr std::size_t most_afterwards = 4;  // one in so many
constexpr std::size_t most_in_turn = 12;

std::vector<batch::Source> sources_of(const TickPlan& plan, GameWorld& world) {
  std::vector<batch::Source> sources;
  sources.reserve(plan.sources.size());
  for (const TickPlan::Source& source : plan.sources)
    sources.push_back({&world.pool_of(*source.component),
                       sources.empty() ? batch::Need::with : batch::Need::optional});
  return sources;
}

}  // namespace

std::optional<std::string> source_of(const TickPlan& plan, const Independence& independence) {
  std::vector<std::size_t> strides;
  strides.reserve(plan.sources.size());
  for (const TickPlan::Source& source : plan.sources) strides.push_back(source.component->size());
  return batch::tile_source(
      {independence.breach ? plan.recipe_in_turn : plan.recipe, strides.size()}, strides);
}

TickKernel::TickKernel(TickPlan plan, Independence independence, runtime::Runtime& runtime,
                       const FindCode& find_code)
    : plan_(std::move(plan)),
      independence_(std::move(independence)),
      runtime_(runtime),
      pool_(runtime.world.pool_of(*plan_.sources[0].component)),
      kernel_(plan_.recipe, plan_.sources.size()),
      kernel_in_turn_(plan_.recipe_in_turn, plan_.sources.size()),
      join_(sources_of(plan_, runtime.world)) {
  if (const auto source = find_code ? source_of(plan_, independence_) : std::nullopt)
    (independence_.breach ? kernel_in_turn_ : kernel_).code = find_code(*source);
  plan_.surroundings->world = &runtime.world;
  for (Lookup& lookup : plan_.surroundings->lookups) {
    lookup.pool = &runtime.world.pool_of(*lookup.component);
    if (lookup.reads_what_is_written) lookup.barred = &pool_;
  }
}

bool TickKernel::fits(const runtime::Activation& activation) const {
  return plan_.steps < activation.steps && activation.depth + plan_.depth < detail::deepest_call;
}

bool TickKernel::needs_turns(std::size_t count) const {
  if (independence_.breach) return true;
  if (independence_.starts_events && runtime_.waiters.is_any_watching()) return true;
  const Hierarchy& hierarchy = runtime_.world.hierarchy;
  return independence_.destroys_self && hierarchy.is_in_use() &&
         std::ranges::any_of(std::span(pool_.entities, count), [&](Entity entity) {
           return hierarchy.parent_of(entity) != Entity::none;
         });
}

void TickKernel::hand_over(const Round& round, std::size_t index) const {
  if (pool_.leaving[index] == detail::Mark::set) return;
  runtime::Activation& activation = round.activation;
  const long long steps = activation.steps;
  const int depth = activation.depth;
  activation.context.self = pool_.entities[index];
  double delta_time = round.delta_time;
  void* const values[] = {&delta_time};
  // An error has been reported, and ends only this instance's tick.
  round.scalar.run(activation, round.function, pool_.at(index), values);
  activation.steps = steps;
  activation.depth = depth;
}

bool TickKernel::run(const Round& round) {
  return needs_turns(round.count) ? run_in_turn(round) : run_at_once(round);
}

bool TickKernel::run_at_once(const Round& round) {
  join_.take_first(round.count);
  const std::size_t chunks = join_.chunk_count();
  if (outcomes_.size() < chunks) outcomes_.resize(chunks);
  for (Outcome& outcome : outcomes_) outcome.handed_over.clear();
  const Scalar parameters[] = {batch::scalar(round.delta_time)};
  const std::size_t threads = plan_.keeps_to_one_thread ? 1 : runtime_.world.batch_threads;
  batch::each_tile({kernel_, join_, parameters, threads},
                   [&](std::size_t chunk, const batch::Machine& machine) {
                     batch::each_lane(machine.mask(0), [&](std::size_t lane) {
                       outcomes_[chunk].handed_over.push_back(machine.row(0).spot(lane).index);
                     });
                   });
  std::size_t handed_over = 0;
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    const std::vector<std::uint32_t>& indices = outcomes_[chunk].handed_over;
    for (const std::uint32_t index : indices) hand_over(round, index);
    handed_over += indices.size();
    statistics.vectorised += join_.chunk(chunk).count - indices.size();
  }
  statistics.handed_over += handed_over;
  return handed_over * most_afterwards <= round.count;
}

// The kernel finishes only the instances before the first that it hands over. After that one's
// tick anything may have changed, so it starts afresh with the next.
bool TickKernel::run_in_turn(const Round& round) {
  const Scalar parameters[] = {batch::scalar(round.delta_time)};
  batch::Machine machine(kernel_in_turn_, &join_);
  machine.start(parameters);
  std::size_t handed_over = 0;
  for (std::size_t next = 0; next < round.count;) {
    next = join_.find_tile(next, round.count, tile_);
    if (tile_.empty()) continue;
    machine.run(tile_.data(), [] {});
    const Mask unfinished = machine.mask(0);
    const int finished =
        unfinished != 0 ? std::countr_zero(unfinished) : std::popcount(machine.active());
    statistics.vectorised += static_cast<std::size_t>(finished);
    if (unfinished == 0) continue;
    next = machine.row(0).spot(static_cast<std::size_t>(finished)).index;
    hand_over(round, next++);
    ++statistics.handed_over;
    ++statistics.in_turn;
    if (++handed_over > fewest_instances + round.count / most_in_turn) {
      while (next < round.count) hand_over(round, next++);
      break;
    }
    machine.start(parameters);
  }
  return handed_over * most_in_turn <= round.count;
}

}  // namespace magnetar::kernels
