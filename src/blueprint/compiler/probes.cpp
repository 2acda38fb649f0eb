// What code that is compiled for the debugger tells it. Probes change nothing else: the class makes
// the same requests under the same numbers, and keeps the same values across each wait.

#include <utility>

#include "blueprint/compiler/lowering.hpp"
#include "blueprint/compiler/macros.hpp"

namespace magnetar::compiler {

using Kind = ir::Probe::Kind;

bool is_probe(const ir::Instruction& instruction) {
  return instruction.op == Op::serve && instruction.operands[0].index >= ir::Probe::unplaced;
}

void place_probes(ir::Class& compiled) {
  const auto first = static_cast<std::uint32_t>(compiled.symbols.requests.size());
  for (const ir::Probe& probe : compiled.symbols.probes) compiled.symbols.request(probe.request);
  for (ir::Function& function : compiled.functions) {
    for (ir::Block& block : function.blocks) {
      for (ir::Instruction& instruction : block.code) {
        if (is_probe(instruction)) instruction.operands[0].index += first - ir::Probe::unplaced;
      }
    }
  }
}

void Builder::probe(Kind kind, std::span<const Shown> values, std::string exit,
                    std::optional<Operand> again) {
  if (!has_probes()) return;
  const auto number = static_cast<std::uint32_t>(symbols.probes.size());
  ir::Probe& probe = symbols.probes.emplace_back(
      kind, index_, std::move(exit),
      Request{.service = Service::probe, .site = site(), .function = number});
  std::vector<Operand> operands{
      {ir::Space::request, ir::Access::read, ir::Probe::unplaced + number}, integer(0)};
  for (const auto& [name, value] : values) {
    operands.push_back(value.with(ir::Access::read));
    probe.request.operands.push_back({name, &type_of(value)});
    probe.is_fleeting.push_back(is_reference(value));
  }
  if (again) {
    operands.push_back(again->with(ir::Access::update));
    probe.request.operands.push_back({"", &types.boolean, Role::place});
  }
  emit(Op::serve, operands);
}

void Builder::probe_entry(std::span<const Shown> values, std::size_t locals) {
  block = 0;
  probe(Kind::enter, values);
  symbols.probes.back().locals = locals;
}

void Builder::name_kept_values() {
  for (const ir::Instruction& entry : function.blocks[0].code) {
    if (!is_probe(entry)) continue;
    ir::Probe& probe = symbols.probes[entry.operands[0].index - ir::Probe::unplaced];
    for (const Operand value : std::span(entry.operands).subspan(2))
      probe.kept_as.push_back(function.registers[value.index].name);
  }
}

// The side that a choice has not taken has no values, and a formula's own pins are its terms'.
std::vector<Shown> Evaluator::pins_of(const Node& node, const std::vector<Operand>& operands,
                                      std::size_t first, std::size_t end) const {
  std::vector<Shown> pins;
  const auto [id, macro_pin] = as_macro_pin(node.source->id);
  const bool has_inputs = !is_choice(node) && node.form != Form::formula && macro_pin.empty();
  const bool has_outputs = node.is_data() && node.form != Form::break_struct;
  for (std::size_t i = first; i < end; ++i) {
    const Slot& slot = node.info->slots[i];
    const bool is_self = slot.role == Role::target && targets_self(node);
    if (slot.is_input() ? has_inputs && !is_self : has_outputs && slot.is_output())
      pins.push_back({std::string(id).append(".").append(macro_pin.empty() ? slot.name : macro_pin),
                      operands[i]});
  }
  return pins;
}

void Evaluator::probe_data(const Node& node, const std::vector<Operand>& operands) {
  if (!builder_.has_probes() || node.column != 0 || node.form == Form::member) return;
  builder_.speak_for(node);
  builder_.probe(Kind::data, pins_of(node, operands, 0, operands.size()));
}

std::vector<Operand> Evaluator::probed_inputs_of(NodeId id, std::size_t first, std::size_t end) {
  const Node& node = body_.nodes[id];
  const BlockId start = builder_.new_block();
  builder_.jump(start);
  builder_.block = start;
  std::vector<Operand> operands = inputs_of(id, first, end);
  const Operand again = builder_.function.add_register({&builder_.types.boolean});
  builder_.emit(Op::copy, {again, builder_.boolean(false)});
  builder_.probe(Kind::node, pins_of(node, operands, first, end), {}, again);
  const BlockId next = builder_.new_block();
  builder_.emit(Op::branch, {again}, {start, next});
  builder_.block = next;
  return operands;
}

std::vector<Shown> Evaluator::outputs() const {
  std::vector<Shown> shown;
  for (const auto& [key, value] : std::map(outputs_.begin(), outputs_.end())) {
    const Node& node = body_.nodes[key >> 32];
    if (const Slot& slot = node.info->slots[static_cast<std::uint32_t>(key)]; slot.is_output())
      shown.push_back({node.source->id + "." + slot.name, value});
  }
  return shown;
}

// The reroute for a macro's execution input stands for the use, and one for an exit for its wire.
void Lowering::probe_node() {
  if (!builder_.has_probes() || node_->source->id.contains("..x")) return;
  evaluator_.probe_next_inputs();
  const Form form = node_->form;
  const bool reads_no_inputs = form == Form::start || form == Form::sequence ||
                               form == Form::do_once || form == Form::flip_flop ||
                               form == Form::relay || form == Form::fork ||
                               (form == Form::multi_branch && node_->pins.empty());
  if (reads_no_inputs) evaluator_.inputs_of(id_, 0, 0);
}

void Lowering::probe_exit(std::size_t exit) {
  if (!builder_.has_probes() || node_->source->id.contains("..e")) return;
  const std::string_view macro_exit = as_macro_pin(node_->source->id).second;
  const std::string_view name = node_->form == Form::sequence
                                    ? node_->exits[exit].name
                                    : std::string_view(node_->info->exits[exit]);
  if (name.empty()) return;
  builder_.probe(Kind::exit, {}, std::string(!macro_exit.empty() ? macro_exit : name));
}

void Lowering::probe_entry() {
  if (!builder_.has_probes()) return;
  std::vector<Shown> values;
  values.reserve(body_.locals.size());
  for (std::uint32_t i = 0; i < body_.locals.size(); ++i)
    values.push_back({body_.locals[i].name, evaluator_.local(i)});
  values.append_range(evaluator_.outputs());
  builder_.probe_entry(values, body_.locals.size());
}

}  // namespace magnetar::compiler
