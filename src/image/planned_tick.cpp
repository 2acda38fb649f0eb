#include "image/planned_tick.hpp"

#include <algorithm>

#include "blueprint/kernels/calls.hpp"

namespace magnetar::image {

static void transfer(Archive& archive, batch::Field& field) {
  archive(field.source, field.offset, field.stored);
}

static void transfer(Archive& archive, batch::Recipe::Value& value) {
  archive(value.op, value.lane, value.a, value.b, value.c, value.field, value.detail,
          value.is_uniform);
}

static void transfer(Archive& archive, batch::Recipe::Effect& effect) {
  archive(effect.op, effect.field, effect.value, effect.mask);
}

// Only whether there is one matters.
static void transfer(Archive&, kernels::Obstacle&) {}

static void transfer(Archive& archive, kernels::Lookup& lookup) {
  archive(lookup.component, lookup.reads_what_is_written);
}

static void transfer(Archive& archive, kernels::TickPlan::Source& source) {
  archive(source.component);
}

namespace {

void transfer_callee(Archive& archive, kernels::NodeCall& call, kernels::Surroundings& around) {
  call.surroundings = &around;
  archive(call.node);
  call.slots.resize(archive.count(call.slots.size()));
  call.types.resize(call.slots.size());
  for (std::size_t i = 0; i < call.slots.size(); ++i) {
    const TypeInfo* type = archive.pass(static_cast<const TypeInfo*>(call.types[i]));
    call.types[i] = type;
    auto& [offset, constant] = call.slots[i];
    archive(offset);
    if (archive.pass(constant != nullptr))
      constant = static_cast<const std::byte*>(archive.constant(*type, constant));
  }
}

void transfer_callee(Archive& archive, kernels::InstanceSearch& search,
                     kernels::Surroundings& around) {
  const auto found = std::ranges::find(around.lookups, search.lookup,
                                       [](const kernels::Lookup& lookup) { return &lookup; });
  search.lookup =
      &around.lookups.at(archive.pass(static_cast<std::size_t>(found - around.lookups.begin())));
}

void transfer_callee(Archive& archive, kernels::FieldRead& read, kernels::Surroundings&) {
  archive(read.offset, read.size);
}

template <class Callee>
bool transfer_if_it_is(Archive& archive, batch::Call& call, kernels::Surroundings& around) {
  if (!archive.pass(call.run.target<Callee>() != nullptr)) return false;
  if (archive.is_reading()) call.run = Callee();
  transfer_callee(archive, *call.run.target<Callee>(), around);
  return true;
}

void transfer_recipe(Archive& archive, batch::Recipe& recipe, kernels::Surroundings& around) {
  std::vector values(std::from_range, recipe.values());
  std::vector effects(std::from_range, recipe.effects());
  std::vector parameters(std::from_range, recipe.parameter_names());
  std::vector calls(std::from_range, recipe.calls());
  archive(values, effects, parameters);
  calls.resize(archive.count(calls.size()));
  for (batch::Call& call : calls) {
    archive(call.name, call.record_size, call.is_harmless);
    Archive::require(transfer_if_it_is<kernels::NodeCall>(archive, call, around) ||
                         transfer_if_it_is<kernels::InstanceSearch>(archive, call, around) ||
                         transfer_if_it_is<kernels::FieldRead>(archive, call, around),
                     "a kernel makes an unknown kind of call");
  }
  if (archive.is_reading())
    recipe = {std::move(values), std::move(effects), std::move(calls), std::move(parameters)};
}

}  // namespace

void transfer(Archive& archive, kernels::PlannedTick& tick) {
  auto& [plan, independence] = tick;
  archive(plan.sources, plan.surroundings->lookups, plan.steps, plan.depth, plan.asks_world,
          plan.keeps_to_one_thread);
  transfer_recipe(archive, plan.recipe, *plan.surroundings);
  transfer_recipe(archive, plan.recipe_in_turn, *plan.surroundings);
  archive(independence.breach, independence.destroys_self, independence.starts_events);
}

}  // namespace magnetar::image
