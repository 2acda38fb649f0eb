#include "blueprint/ir/verify.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "abi/activation.hpp"
#include "reflect/pattern.hpp"

namespace magnetar::ir {
namespace {

Verdict require(bool holds, const char* otherwise) {
  return holds ? Verdict() : std::unexpected(otherwise);
}

bool is_in_range(const Scope& scope, Operand operand) {
  if (operand.space == Space::reg) return operand.index < scope.registers.size();
  if (operand.space == Space::variable) return operand.index < scope.owner.fields.size();
  return operand.index < scope.symbols.count(operand.space);
}

bool is_usable(const Scope& scope, Operand operand) {
  if (!is_in_range(scope, operand)) return false;
  if (operand.access == Access::bind) return scope.is_reference(operand);
  return operand.access == Access::read || operand.space < Space::constant;
}

// Follows the words of a signature, and remembers what its letters stand for.
class Matcher {
 public:
  explicit Matcher(const Scope& scope) : scope_(scope) {}

  bool matches(char letter, Operand operand) {
    if (letter == 'c') {
      return operand.space == Space::component &&
             bind(owner_, *scope_.symbols.components[operand.index]);
    }
    if (letter == 'x') {
      if (operand.space != Space::field) return false;
      const Member member = scope_.symbols.fields[operand.index];
      return bind(owner_, *member.owner) && bind(item_, *member.field().type);
    }
    if (letter == '#') return scope_.symbols.integer_of(operand).value_or(-1) >= 0;
    return operand.is_value() && matches(letter, scope_.type_of(operand));
  }

 private:
  static bool bind(const TypeInfo*& bound, const TypeInfo& type) {
    if (bound == nullptr) bound = &type;
    return interchangeable(*bound, type);
  }

  bool matches(char letter, const TypeInfo& type) {
    const TypeKind kind = type.kind;
    switch (letter) {
      case 'b': return kind == TypeKind::boolean;
      case 'i': return kind == TypeKind::integer;
      case 'f': return kind == TypeKind::real;
      case 's': return kind == TypeKind::string;
      case 'e': return kind == TypeKind::entity;
      case 'T': return kind != TypeKind::component && bind(item_, type);
      case 'N': return (type.is_number() || type.is_lanewise()) && bind(item_, type);
      case 'U': return type.is_number() && bind(item_, type);
      case 'O': return (type.is_number() || kind == TypeKind::string) && bind(item_, type);
      case 'V': return kind == TypeKind::vector && bind(item_, type);
      case 'A': return kind == TypeKind::array && bind(item_, *type.element);
      case 'M': return kind == TypeKind::map && bind(key_, *type.key) && bind(item_, *type.element);
      case 'K': return bind(key_, type);
      case 'R': return kind >= TypeKind::structure && bind(owner_, type);
      case 'C': return kind == TypeKind::component && bind(owner_, type);
      default: return false;
    }
  }

  const Scope& scope_;
  const TypeInfo* item_ = nullptr;
  const TypeInfo* key_ = nullptr;
  const TypeInfo* owner_ = nullptr;
};

// Takes the operands of a call, one by one.
class CallOperands {
 public:
  CallOperands(const Scope& scope, std::span<const Operand> operands)
      : scope_(scope), rest_(operands) {}

  void take(const TypeInfo& pattern, Access access) {
    sound_ = sound_ && !rest_.empty() && rest_[0].is_value() && rest_[0].access == access &&
             bindings_.match(pattern, scope_.type_of(rest_[0]));
    if (sound_) rest_ = rest_.subspan(1);
  }
  void take(const std::vector<ParameterInfo>& parameters, Access access) {
    for (const ParameterInfo& parameter : parameters) take(*parameter.type, access);
  }
  [[nodiscard]] Verdict verdict() const {
    return require(sound_ && rest_.empty(), "the operands do not fit the callee");
  }

 private:
  const Scope& scope_;
  std::span<const Operand> rest_;
  Bindings bindings_;
  bool sound_ = true;
};

Verdict verify_call(const Scope& scope, Op op, std::span<const Operand> operands) {
  const std::size_t head = op == Op::call_on ? 4 : 2;
  if (operands.size() < head || operands[0].space != (op == Op::call_node ? Space::node
                                                      : op == Op::serve   ? Space::request
                                                                          : Space::function)) {
    return std::unexpected("a call names no callee");
  }
  const std::int64_t depth = scope.symbols.integer_of(operands[1]).value_or(-1);
  if (depth < 0 || depth > detail::deepest_call) return std::unexpected("a call has no depth");

  CallOperands rest(scope, operands.subspan(head));
  if (op == Op::serve) {
    for (const Request::Item& item : scope.symbols.requests[operands[0].index].operands) {
      rest.take(*item.type, access_of(item.role));
    }
    return rest.verdict();
  }
  if (op == Op::call_node) {
    const NodeInfo& node = *scope.symbols.nodes[operands[0].index];
    if (node.thunk == nullptr) return std::unexpected("the node has no function");
    for (const Slot& slot : node.slots) {
      rest.take(slot.role == Role::target ? *node.component : *slot.type, access_of(node, slot));
    }
    return rest.verdict();
  }
  const Member callee = scope.symbols.functions[operands[0].index];
  const bool has_instance = op == Op::call
                                ? callee.owner == &scope.owner || callee.owner->is_library
                                : verify_operands(scope, "C e", operands.subspan(2, 2), 0) &&
                                      &scope.type_of(operands[2]) == callee.owner;
  if (!has_instance) return std::unexpected("the callee is of another class");
  for (const Operand operand : operands) {
    if (operand.access == Access::write &&
        (operand.space != Space::reg || scope.is_reference(operand))) {
      return std::unexpected("a call's results must go to registers");
    }
  }
  rest.take(callee.function().params, Access::read);
  rest.take(callee.function().results, Access::write);
  return rest.verdict();
}

// What signatures have no letters for.
Verdict verify_details(const Scope& scope, Op op, std::span<const Operand> operands) {
  switch (op) {
    case Op::lane:
      return require(std::cmp_less(*scope.symbols.integer_of(operands[2]),
                                   scope.type_of(operands[1]).lanes.size()),
                     "the vector has no such component");
    case Op::splat: return require(scope.type_of(operands[0]).is_lanewise(), "not a plain vector");
    case Op::make_vec3: return require(scope.type_of(operands[0]).lanes == "xyz", "not a vec3");
    case Op::mark_changed:
      return require(scope.type_of(operands[0]).is_watched, "the component is not watched");
    case Op::field:
    case Op::writable_field:
      return require(scope.symbols.fields[operands[2].index].field().storage == Storage::exact,
                     "the field is converted, so nothing can refer to it");
    default: return {};
  }
}

Verdict verify_function(const Scope& scope, const Function& function) {
  if (function.blocks.empty()) return std::unexpected("it has no blocks");
  for (const Block& block : function.blocks) {
    if (block.code.empty()) return std::unexpected("a block is empty");
    for (const Instruction& instruction : block.code) {
      const auto is_target = [&](BlockId id) { return id != 0 && id < function.blocks.size(); };
      Verdict verdict =
          require(ends_block(instruction.op) == (&instruction == &block.code.back()) &&
                      instruction.site < scope.symbols.sites.size() &&
                      std::ranges::all_of(instruction.targets, is_target),
                  "it is out of place")
              .and_then([&] {
                return verify_operands(scope, instruction.op, instruction.operands,
                                       instruction.targets.size());
              });
      if (!verdict) {
        return std::unexpected(
            fmt::format("{}: {}", info_of(instruction.op).name, verdict.error()));
      }
    }
  }
  const std::vector<Uses> uses = count_uses(function);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const std::uint32_t writes = uses[i].writes + (i < scope.signature.params.size() ? 1 : 0);
    if (function.registers[i].is_temporary && (writes > 1 || (writes == 0 && uses[i].reads > 0))) {
      return std::unexpected(fmt::format("temporary {} is written {} times", i, writes));
    }
  }
  return {};
}

}  // namespace

Verdict verify_registers(const Scope& scope) {
  const std::vector<ParameterInfo>& params = scope.signature.params;
  if (scope.registers.size() < params.size()) return std::unexpected("parameters are missing");
  for (std::size_t i = 0; i < scope.registers.size(); ++i) {
    const Register& reg = scope.registers[i];
    if ((reg.type->kind == TypeKind::component && !reg.is_reference) ||
        (i < params.size() && (reg.is_reference || reg.type != params[i].type))) {
      return std::unexpected(fmt::format("register {} has the wrong type", i));
    }
  }
  return {};
}

Verdict verify_operands(const Scope& scope, std::string_view signature,
                        std::span<const Operand> operands, std::size_t target_count) {
  Matcher matcher(scope);
  std::size_t taken = 0;
  for (std::size_t at = 0; at < signature.size(); at += 2) {
    if (signature[at] == '@') {
      --target_count;
      continue;
    }
    Operand expected;
    apply_signature(signature.substr(at), {&expected, 1});
    if (expected.access != Access::read) ++at;
    if (taken == operands.size() || operands[taken].access != expected.access ||
        !is_usable(scope, operands[taken]) || !matcher.matches(signature[at], operands[taken])) {
      return std::unexpected(fmt::format("operand {} does not fit '{}'", taken, signature));
    }
    ++taken;
  }
  return require(taken == operands.size() && target_count == 0, "wrong number of operands");
}

Verdict verify_operands(const Scope& scope, Op op, std::span<const Operand> operands,
                        std::size_t target_count) {
  if (const std::string_view signature = info_of(op).signature; signature != "...") {
    return verify_operands(scope, signature, operands, target_count).and_then([&] {
      return verify_details(scope, op, operands);
    });
  }
  if (target_count != 0 ||
      !std::ranges::all_of(operands, [&](Operand operand) { return is_usable(scope, operand); })) {
    return std::unexpected("an operand is out of range");
  }
  if (op != Op::leave) return verify_call(scope, op, operands);
  CallOperands results(scope, operands);
  results.take(scope.signature.results, Access::read);
  return results.verdict();
}

Verdict verify(const Class& compiled) {
  for (std::size_t i = 0; i < compiled.functions.size(); ++i) {
    const Scope scope = scope_of(compiled, i);
    const Verdict verdict = verify_registers(scope).and_then(
        [&] { return verify_function(scope, compiled.functions[i]); });
    if (!verdict) {
      return std::unexpected(fmt::format("in '{}': {}", scope.signature.name, verdict.error()));
    }
  }
  return {};
}

}  // namespace magnetar::ir
