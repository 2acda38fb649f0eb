// Looks at all that a tick can do on the back end, through every call, and not only at what the
// kernel does of it.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "blueprint/vectorize/standard_nodes.hpp"
#include "blueprint/vectorize/tick_plan.hpp"

namespace magnetar::vectorize {
namespace {

using ir::Op;

class Survey {
 public:
  Survey(const TickPlan& plan, const FindClass& find_class)
      : plan_(plan), find_class_(find_class) {}

  Independence run(const ir::Class& compiled, std::size_t function) && {
    add(compiled, function, true);
    while (!left_.empty() && !result_.breach) {
      const Routine next = left_.back();
      left_.pop_back();
      look_at(next);
    }
    for (const auto& [component, where] : foreign_) {
      const auto is_related = [&](const TypeInfo* other) {
        return are_related(*component, *other);
      };
      const bool is_in_kernel =
          std::ranges::any_of(plan_.sources, is_related, &TickPlan::Source::component) ||
          std::ranges::any_of(plan_.surroundings->lookups, is_related, &Lookup::component);
      if (is_in_kernel && (writes_any_own_ || std::ranges::any_of(written_, is_related)))
        breach(where,
               fmt::format("uses another entity's {}, which a tick may change", component->name));
    }
    return std::move(result_);
  }

 private:
  struct Routine {
    const ir::Class* owner;
    std::size_t function;
    bool is_on_self;  // of the instance that ticks
    auto operator<=>(const Routine&) const = default;
  };

  void breach(const Location& where, std::string reason) {
    if (!result_.breach) result_.breach = {where, std::move(reason)};
  }

  void add(const ir::Class& owner, std::size_t function, bool is_on_self) {
    if (seen_.insert({&owner, function, is_on_self}).second)
      left_.push_back({&owner, function, is_on_self});
  }

  void add_callee(const TypeInfo& type, std::size_t function, bool is_on_self,
                  const Location& where) {
    const ir::Class* owner = find_class_(type);
    owner != nullptr ? add(*owner, function, is_on_self) : breach(where, "calls what is not known");
  }

  // The registers that hold nothing but `self`.
  static std::vector<bool> find_selves(const ir::Function& function, std::size_t params) {
    const std::vector<ir::Uses> uses = ir::count_uses(function);
    std::vector<bool> selves(uses.size());
    for (const ir::Block& block : function.blocks) {
      for (const auto& [op, site, operands, targets] : block.code) {
        if ((op != Op::self && op != Op::copy) || operands[0].space != ir::Space::reg) continue;
        const std::uint32_t reg = operands[0].index;
        selves[reg] =
            reg >= params && uses[reg].writes == 1 && !function.registers[reg].is_reference &&
            (op == Op::self || (operands[1].space == ir::Space::reg && selves[operands[1].index]));
      }
    }
    return selves;
  }

  [[nodiscard]] bool is_self(ir::Operand entity) const {
    return routine_.is_on_self && entity.space == ir::Space::reg && selves_[entity.index];
  }

  void look_at(const Routine& routine) {
    routine_ = routine;
    const ir::Scope scope = ir::scope_of(*routine.owner, routine.function);
    const ir::Function& function = routine.owner->functions[routine.function];
    selves_ = find_selves(function, scope.signature.params.size());
    for (const ir::Block& block : function.blocks) {
      for (const ir::Instruction& instruction : block.code) {
        note_writes(instruction, scope);
        look_at(instruction, location_of(*routine.owner, instruction.site));
      }
    }
  }

  // A reference into a variable may be written through later.
  void note_writes(const ir::Instruction& instruction, const ir::Scope& scope) {
    const bool binds =
        !instruction.operands.empty() && instruction.operands[0].access == ir::Access::bind;
    for (const ir::Operand operand : instruction.operands) {
      if (operand.space == ir::Space::variable && (operand.access != ir::Access::read || binds))
        written_.insert(&scope.owner);
      if (operand.space == ir::Space::reg && operand.access == ir::Access::update &&
          scope.type_of(operand).kind == TypeKind::component)
        written_.insert(&scope.type_of(operand));
    }
  }

  void look_at(const ir::Instruction& instruction, const Location& where) {
    const ir::Symbols& symbols = routine_.owner->symbols;
    const ir::Operands& operands = instruction.operands;
    switch (instruction.op) {
      case Op::component:
      case Op::own_component:
        if (instruction.op == Op::component ? !is_self(operands[2]) : !routine_.is_on_self)
          foreign_.emplace_back(symbols.components[operands[1].index], where);
        break;
      case Op::call:
      case Op::call_on: {
        const auto [type, function] = symbols.functions[operands[0].index];
        add_callee(*type, function,
                   instruction.op == Op::call ? routine_.is_on_self : is_self(operands[3]), where);
        break;
      }
      case Op::call_node: look_at(*symbols.nodes[operands[0].index], operands, where); break;
      case Op::serve: look_at(symbols.requests[operands[0].index], operands, where); break;
      default: break;
    }
  }

  void look_at(const NodeInfo& node, std::span<const ir::Operand> operands, const Location& where) {
    const Reach reach = reach_of(node);
    if (reach == Reach::destroys && !is_self(operands[2]))
      return breach(where, "may destroy another entity");
    if (reach >= Reach::changes && plan_.asks_world)
      return breach(where, "may change what the tick asks the world");
    result_.destroys_self = result_.destroys_self || reach == Reach::destroys;
    if (reach != Reach::unknown || node.is_steady) return;
    if (node.may(Effects::reads_world | Effects::writes_world) ||
        (!routine_.is_on_self && node.may(Effects::reads_self | Effects::writes_self))) {
      breach(where, "is not known to keep to its own entity");
    }
    writes_any_own_ = writes_any_own_ || node.may(Effects::writes_self);
  }

  void look_at(const Request& request, std::span<const ir::Operand> operands,
               const Location& where) {
    switch (request.service) {
      case Service::suspend:
      case Service::restore:
      case Service::delay: return;
      case Service::start_event:
        if (is_self(operands[2]) && (request.owner == plan_.sources[0].component) &&
            request.owner->functions[request.function].kind == FunctionKind::custom_event) {
          result_.starts_events = true;
          return add_callee(*request.owner, request.function, true, where);
        }
        [[fallthrough]];
      default: breach(where, "is not known to keep to its own entity");
    }
  }

  const TickPlan& plan_;
  const FindClass& find_class_;
  Independence result_;
  std::set<Routine> seen_;
  std::vector<Routine> left_;
  Routine routine_{};
  std::vector<bool> selves_;
  std::set<const TypeInfo*> written_;  // on any entity
  std::vector<std::pair<const TypeInfo*, Location>> foreign_;
  bool writes_any_own_ = false;
};

}  // namespace

Independence check_independence(const ir::Class& compiled, std::size_t function,
                                const TickPlan& plan, const FindClass& find_class) {
  return Survey(plan, find_class).run(compiled, function);
}

}  // namespace magnetar::vectorize
