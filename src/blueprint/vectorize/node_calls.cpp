// Data nodes from C++. One that has no form in SIMD is called for one instance after another.

#include <algorithm>

#include "blueprint/kernels/calls.hpp"
#include "blueprint/vectorize/standard_nodes.hpp"
#include "blueprint/vectorize/translator.hpp"

namespace magnetar::vectorize {
namespace {

constexpr std::size_t first_slot = 2;  // among the operands
constexpr std::uint32_t record_alignment = 16;

bool is_pure(const NodeInfo& node) {
  return !node.takes_context &&
         (node.effects == Effects::none || node.effects == Effects::may_fail);
}

bool asks(Reach reach) { return reach == Reach::asks || reach == Reach::asks_from_any_thread; }

void require_callable(const NodeInfo& node) {
  if (node.component != nullptr) throw Unsupported{"calls a method in C++"};
  if (node.kind != NodeKind::data) throw Unsupported{"has effects"};
  if (!is_pure(node) && !node.is_steady && !asks(reach_of(node)))
    throw Unsupported{"reads what an instance's tick might change"};
  if (node.slots.size() > kernels::NodeCall::most_slots) throw Unsupported{"has too many pins"};
}

}  // namespace

bool Translator::lower_node(const NodeInfo& node) {
  std::vector<Ids> inputs;
  for (std::size_t i = 0; i < node.slots.size(); ++i) {
    if (!whole_parts_of(type_of(first_slot + i))) return false;
    if (node.slots[i].is_input()) inputs.push_back(read(first_slot + i));
  }
  const auto parts = inputs.empty()
                         ? std::nullopt
                         : lower_standard_node(node, type_of(first_slot), inputs, recipe_);
  if (!parts) return false;
  auto next = parts->begin();
  for (std::size_t i = 0; i < node.slots.size(); ++i) {
    if (node.slots[i].is_input()) continue;
    const auto count = std::ssize(require_parts(type_of(first_slot + i)));
    write(first_slot + i, Ids(next, next + count));
    next += count;
  }
  return true;
}

void Translator::call_node() {
  const NodeInfo& node = *frame_->owner.symbols.nodes[operand(0).index];
  require_callable(node);
  if (is_pure(node) && lower_node(node)) return;

  kernels::NodeCall call{&node, plan_.surroundings.get()};
  std::vector<std::pair<batch::Field, Id>> arguments;
  std::uint32_t size = 0;
  bool shares_constant = false;
  for (std::size_t i = 0; i < node.slots.size(); ++i) {
    const TypeInfo& type = type_of(first_slot + i);
    const bool is_input = node.slots[i].is_input();
    call.types.push_back(&type);
    if (is_input && place_of(first_slot + i).kind == Place::Kind::constant) {
      const Place constant = place_of(first_slot + i);
      call.slots.push_back({0, constant.data + constant.offset});
      shares_constant = shares_constant || !type.is_plain();
      continue;
    }
    if (type.alignment() > record_alignment)
      throw Unsupported{"uses a struct that is aligned too strictly"};
    call.slots.push_back({size = __builtin_align_up(size, type.alignment())});
    for (const batch::Part& part : require_parts(type)) {
      if (is_input)
        arguments.emplace_back(batch::Field{0, size + part.offset, part.stored},
                               read_part(place_of(first_slot + i), part));
    }
    size += static_cast<std::uint32_t>(type.size());
  }
  call.node = &node.for_types(call.types);

  const Reach reach = reach_of(node);
  const bool is_uniform = std::ranges::all_of(
      arguments, [&](const auto& argument) { return recipe_[argument.second].is_uniform; });
  if (!is_uniform && !is_pure(node) && reach != Reach::asks_from_any_thread)
    throw Unsupported{"asks the world something of each instance's own"};
  plan_.asks_world = plan_.asks_world || (asks(reach) && !node.is_steady);
  // The standard nodes take any input. Someone else's may count on the branch before it.
  const bool is_harmless = !is_pure(node) || is_standard(node);
  size = std::max(__builtin_align_up(size, record_alignment), record_alignment);
  const Id failed = recipe_.call({node.name, size, call, is_harmless}, arguments, sound_lanes());
  if (shares_constant && !recipe_[failed].is_uniform)
    plan_.keeps_to_one_thread = {location_of(frame_->owner, instruction_->site),
                                 "is given text or a container"};
  hand_over(failed, {});
  for (std::size_t i = 0; i < node.slots.size(); ++i) {
    if (node.slots[i].is_input()) continue;
    Ids values;
    for (const batch::Part& part : require_parts(type_of(first_slot + i)))
      values.push_back(
          recipe_.result(failed, {0, call.slots[i].offset + part.offset, part.stored}));
    write(first_slot + i, values);
  }
}

}  // namespace magnetar::vectorize
