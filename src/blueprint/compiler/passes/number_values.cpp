// Value numbering. Each value that the function computes or reads gets a number, and two
// instructions with the same op and the same numbers give the same value.
//
// A temporary holds one number for good. What a local or variable holds is known from where it is
// read or written until something may change it, through branches and joins but not round loops.

#include <algorithm>
#include <unordered_map>

#include "blueprint/compiler/passes/passes.hpp"
#include "blueprint/ir/dominance.hpp"
#include "magnetar/detail/hash.hpp"

namespace magnetar::compiler {
namespace {

using ir::Access;
using ir::Instruction;
using ir::Op;
using ir::Operand;
using ir::Space;

using Number = std::uint32_t;
constexpr Number no_number = UINT32_MAX;

// Stand-ins that change whenever the fields of C++ components may have, or anything at all.
constexpr Operand all_components{Space::component};
constexpr Operand everything{Space::node};

// What places hold at one point. It forgets the oldest beyond a limit, which keeps the pass linear.
class Knowledge {
 public:
  [[nodiscard]] Number of(Operand place) const {
    for (const Fact& fact : facts_) {
      if (fact.place.is(place)) return fact.number;
    }
    return no_number;
  }
  void learn(Operand place, Number number) {
    forget(place);
    if (facts_.size() == most_facts) facts_.erase(facts_.begin());
    facts_.push_back({place, number});
  }
  void forget(Operand place) {
    std::erase_if(facts_, [&](const Fact& fact) { return fact.place.is(place); });
  }
  void forget_all_in(Space space) {
    std::erase_if(facts_, [&](const Fact& fact) { return fact.place.space == space; });
  }
  void keep_only_what_agrees_with(const Knowledge& other) {
    std::erase_if(facts_, [&](const Fact& fact) { return other.of(fact.place) != fact.number; });
  }

 private:
  struct Fact {
    Operand place;
    Number number;
  };
  static constexpr std::size_t most_facts = 48;
  std::vector<Fact> facts_;
};

using Expression = std::vector<std::uint64_t>;

struct ExpressionHash {
  std::size_t operator()(const Expression& words) const {
    return std::ranges::fold_left(words, std::uint64_t{0}, detail::hash_combine);
  }
};

class Numbering {
 public:
  Numbering(ir::Class& compiled, std::size_t index)
      : function_(compiled.functions[index]),
        symbols_(compiled.symbols),
        scope_(ir::scope_of(compiled, index)),
        dominance_(ir::successors_of(function_)),
        temporaries_(function_.registers.size(), no_number) {}

  void run() {
    std::vector<std::optional<Knowledge>> at_end(function_.blocks.size());
    for (const ir::BlockId id : dominance_.order) {
      const ir::Targets& before = dominance_.predecessors[id];
      known_ = {};
      if (id != 0 &&
          std::ranges::all_of(before, [&](ir::BlockId b) { return at_end[b].has_value(); })) {
        known_ = *at_end[before[0]];
        for (const ir::BlockId other : std::span(before).subspan(1)) {
          known_.keep_only_what_agrees_with(*at_end[other]);
        }
      }
      block_ = id;
      std::vector<Instruction> code;
      code.reserve(function_.blocks[id].code.size());
      for (Instruction& instruction : function_.blocks[id].code) {
        if (visit(instruction, code)) code.push_back(std::move(instruction));
      }
      function_.blocks[id].code = std::move(code);
      at_end[id] = std::move(known_);
    }
  }

 private:
  struct Computed {
    ir::BlockId block;
    std::vector<Operand> results;
  };

  Number fresh(Operand origin) {
    origins_.push_back(origin.with(Access::read));
    return static_cast<Number>(origins_.size() - 1);
  }

  Number number_of(Operand operand) {
    if (operand.space == Space::constant) {
      const auto [entry, is_new] = constants_.try_emplace(operand.index);
      if (is_new) entry->second = fresh(operand);
      return entry->second;
    }
    if (scope_.is_reference(operand) && scope_.type_of(operand).kind != TypeKind::component) {
      return fresh(operand);
    }
    if (scope_.is_temporary(operand)) {
      Number& number = temporaries_[operand.index];
      return number != no_number ? number : number = fresh(operand);
    }
    if (known_.of(operand) == no_number) known_.learn(operand, fresh(operand));
    return known_.of(operand);
  }

  // The best operand that holds the same value. A local or variable is as cheap to read as a
  // temporary, so it stays, unless it is a condition, which a branch may then fuse with.
  Operand simplest(Operand operand, bool may_be_place) {
    const Number number = number_of(operand);
    const Operand origin = origins_[number];
    if (origin.space == Space::constant) return origin;
    const TypeInfo& type = scope_.type_of(operand);
    if (scope_.is_reference(origin) && type.kind != TypeKind::component) return operand;
    if (!scope_.is_temporary(operand) && type.kind != TypeKind::boolean) return operand;
    if (scope_.is_temporary(origin)) return origin;
    return may_be_place && type.is_plain() && known_.of(origin) == number ? origin : operand;
  }

  const NodeInfo* node_of(const Instruction& instruction) const {
    return instruction.op == Op::call_node ? symbols_.nodes[instruction.operands[0].index]
                                           : nullptr;
  }

  void simplify_inputs(Instruction& instruction) {
    const NodeInfo* node = node_of(instruction);
    const bool may_be_place =
        node == nullptr ? instruction.op != Op::serve : node->kind == NodeKind::data;
    for (Operand& operand : instruction.operands) {
      if (!operand.is_value()) continue;
      if (operand.access == Access::read) {
        operand = simplest(operand, may_be_place);
      } else if (operand.access == Access::update &&
                 scope_.type_of(operand).kind == TypeKind::component) {
        operand = simplest(operand, false).with(Access::update);
      }
    }
  }

  // Gives false for an instruction that is not needed. Any that replace it go to `code`.
  bool visit(Instruction& instruction, std::vector<Instruction>& code) {
    simplify_inputs(instruction);
    ir::Operands& operands = instruction.operands;
    if (instruction.op == Op::check_step && symbols_.integer_of(operands[0]).value_or(0) != 0) {
      return false;
    }
    if (instruction.op == Op::branch && operands[0].space == Space::constant) {
      const bool holds = symbols_.constants[operands[0].index].as<bool>();
      instruction = ir::make_instruction(Op::jump, instruction.site, {},
                                         {instruction.targets[holds ? 0 : 1]});
    }
    if (scope_.nature_of(instruction) == ir::Nature::effect) {
      note_effects(instruction);
      return true;
    }
    if (std::optional<Value> folded = fold(scope_, instruction)) {
      instruction = ir::make_instruction(Op::copy, instruction.site,
                                         {operands[0], symbols_.constant(std::move(*folded))});
    }
    if (instruction.op == Op::copy) {
      note_write(operands[0], number_of(operands[1]));
      return true;
    }
    return !reuse(instruction, code);
  }

  Expression expression_of(const Instruction& instruction) {
    Expression words{static_cast<std::uint64_t>(instruction.op)};
    const NodeInfo* node = node_of(instruction);
    for (const Operand& operand : instruction.operands) {
      if (node != nullptr && &operand == &instruction.operands[1]) continue;  // only its depth
      words.push_back(!operand.is_value() ? operand.index
                      : operand.is_read()
                          ? number_of(operand)
                          : reinterpret_cast<std::uintptr_t>(&scope_.type_of(operand)));
    }
    if (node != nullptr &&
        (node->may(Effects::reads_self | Effects::reads_world) || node->component != nullptr)) {
      words.push_back(number_of(everything));
    } else if (instruction.op == Op::component || instruction.op == Op::own_component) {
      // Adding one heir to an entity that has another may change which of them is found.
      if (scope_.type_of(instruction.operands[0]).heirs.size() > 1)
        words.push_back(number_of(everything));
    } else if (instruction.op == Op::read_field) {
      const TypeInfo& owner = scope_.type_of(instruction.operands[1]);
      if (owner.kind == TypeKind::component) {
        words.push_back(number_of(owner.is_blueprint ? everything : all_components));
      }
    }
    return words;
  }

  // Gives whether the instruction has been replaced by the results of an earlier one.
  bool reuse(const Instruction& instruction, std::vector<Instruction>& code) {
    std::vector<Operand> results;
    for (const Operand operand : instruction.operands) {
      if (!operand.is_read()) results.push_back(operand);
    }
    const bool is_lasting = !results.empty() && std::ranges::all_of(results, [&](Operand result) {
      return scope_.is_temporary(result) &&
             (!scope_.is_reference(result) || scope_.type_of(result).kind == TypeKind::component);
    });
    if (!is_lasting) {
      note_effects(instruction);
      return false;
    }
    const auto [entry, is_new] = computed_.try_emplace(expression_of(instruction));
    Computed& earlier = entry->second;
    if (is_new || !dominance_.dominates(earlier.block, block_)) {
      earlier = {block_, std::move(results)};
      return false;
    }
    // A use that came first in this order cannot be redirected any more.
    if (scope_.is_reference(results[0]) && temporaries_[results[0].index] != no_number)
      return false;
    for (std::size_t i = 0; i < results.size(); ++i) {
      note_write(results[i], number_of(earlier.results[i]));
      if (scope_.is_reference(results[i])) continue;
      code.push_back(
          ir::make_instruction(Op::copy, instruction.site, {results[i], earlier.results[i]}));
    }
    return true;
  }

  void note_write(Operand place, Number number) {
    if (scope_.is_temporary(place)) {
      // One that was copied from a reference is the first lasting holder of its value.
      if (number != no_number && scope_.is_reference(origins_[number]) &&
          !scope_.is_reference(place)) {
        number = no_number;
      }
      temporaries_[place.index] = number;
    } else if (number == no_number) {
      known_.forget(place);
    } else {
      known_.learn(place, number);
    }
    if (place.space == Space::variable) known_.forget(everything);
  }

  void note_world_changed(bool with_variables) {
    known_.forget(everything);
    known_.forget(all_components);
    if (with_variables) known_.forget_all_in(Space::variable);
  }

  // Changing a value through a reference needs no note: making the reference changed its root.
  void note_effects(const Instruction& instruction) {
    for (const Operand operand : instruction.operands) {
      if (operand.access == Access::read || instruction.op == Op::mark_changed) continue;
      if (!scope_.is_reference(operand)) {
        note_write(operand, no_number);
      } else if (const TypeInfo& type = scope_.type_of(operand);
                 type.kind == TypeKind::component && operand.access == Access::update) {
        note_world_changed(type.is_blueprint);
      }
    }
    const NodeInfo* node = node_of(instruction);
    if ((instruction.op >= Op::serve && instruction.op <= Op::call_on) ||
        (node != nullptr && node->may(Effects::writes_self | Effects::writes_world))) {
      note_world_changed(true);
    }
  }

  ir::Function& function_;
  ir::Symbols& symbols_;
  const ir::Scope scope_;
  const ir::Dominance dominance_;
  std::vector<Operand> origins_;  // where each number was first held
  std::vector<Number> temporaries_;
  std::unordered_map<std::uint32_t, Number> constants_;
  std::unordered_map<Expression, Computed, ExpressionHash> computed_;
  Knowledge known_;
  ir::BlockId block_ = 0;
};

}  // namespace

void number_values(ir::Class& compiled, std::size_t index) { Numbering(compiled, index).run(); }

}  // namespace magnetar::compiler
