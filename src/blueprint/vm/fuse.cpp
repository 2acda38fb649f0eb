// Fewer instructions mean fewer dispatches, and results that stay in a machine register. Most
// fusions here join an instruction to the one before it, whose result only it reads.

#include "blueprint/vm/fuse.hpp"

#include <algorithm>
#include <optional>

namespace magnetar::vm {
namespace {

using ir::Operand;

class Fuser {
 public:
  Fuser(std::vector<Instruction>& code, const ir::Scope& scope, std::span<const ir::Uses> uses)
      : code_(code), scope_(scope), uses_(uses) {}

  bool fuse() {
    switch (last().opcode) {
      case Opcode::add:
      case Opcode::subtract: return fuse_pair();
      case Opcode::multiply: return fuse_scale() || fuse_pair();
      case Opcode::divide: return use_divisor(Opcode::divide_by);
      case Opcode::modulo: return use_divisor(Opcode::modulo_by);
      case Opcode::lane: return fuse_lanes();
      case Opcode::break_vec3: return fuse_field_read();
      case Opcode::write_field: return drop_mark() || fuse_field_write();
      case Opcode::jump_if: return fuse_test(true);
      case Opcode::jump_unless: return fuse_test(false);
      case Opcode::jump_if_equal: return fuse_multiple(Opcode::jump_if_multiple);
      case Opcode::jump_unless_equal: return fuse_multiple(Opcode::jump_unless_multiple);
      case Opcode::jump_if_advanced: return use_increment();
      default: return false;
    }
  }

 private:
  Instruction& last() { return code_.back(); }

  [[nodiscard]] bool is_read_only_here(Operand operand, std::uint32_t reads) const {
    return scope_.is_temporary(operand) && uses_[operand.index].reads == reads;
  }

  // The instruction before the last, if it computes this operand for the last alone, which stands
  // for so many reads of it.
  [[nodiscard]] const Instruction* maker_of(Operand operand, std::uint32_t reads = 1) const {
    if (code_.size() < 2 || !is_read_only_here(operand, reads)) return nullptr;
    const Instruction& before = code_[code_.size() - 2];
    const bool makes = !before.operands.empty() && before.operands[0].is(operand) &&
                       before.operands[0].access == ir::Access::write;
    return makes ? &before : nullptr;
  }

  bool replace(std::size_t count, Opcode opcode, std::vector<Operand> operands) {
    Instruction fused{opcode, last().site, std::move(operands), last().target};
    code_.resize(code_.size() - count);
    code_.push_back(std::move(fused));
    return true;
  }

  bool use_divisor(Opcode opcode) {
    return scope_.symbols.integer_of(last().operands[2]).value_or(0) > 1 &&
           replace(1, opcode, last().operands);
  }

  bool use_increment() {
    const std::vector<Operand>& operands = last().operands;
    return scope_.symbols.integer_of(operands[2]) == 1 &&
           replace(1, Opcode::jump_if_incremented, {operands[0], operands[1]});
  }

  // Floats have every pair; ints and vec3s only the most common.
  std::optional<Opcode> pair_of(Opcode first, Opcode second, bool is_swapped,
                                const TypeInfo& type) {
    if (first < Opcode::add || first > Opcode::multiply) return std::nullopt;
    const auto rank = [](Opcode opcode) {
      return std::to_underlying(opcode) - std::to_underlying(Opcode::add);
    };
    auto pair =
        static_cast<Opcode>(std::to_underlying(Opcode::add_add) + 3 * rank(first) + rank(second));
    if (is_swapped && second == Opcode::subtract) {
      if (first != Opcode::multiply) return std::nullopt;
      pair = Opcode::multiply_subtract_from;
    }
    const bool is_common = pair == Opcode::add_add || pair == Opcode::multiply_add;
    const bool exists = type.kind == TypeKind::real ||
                        (is_common && (type.kind == TypeKind::integer || type.lanes == "xyz"));
    return exists ? std::optional(pair) : std::nullopt;
  }

  bool fuse_pair() {
    const std::vector<Operand>& outer = last().operands;
    for (const std::size_t side : {1, 2}) {
      const Instruction* inner = maker_of(outer[side]);
      if (inner == nullptr) continue;
      if (const auto pair =
              pair_of(inner->opcode, last().opcode, side == 2, scope_.type_of(outer[0]))) {
        return replace(2, *pair,
                       {outer[0], inner->operands[1], inner->operands[2], outer[3 - side]});
      }
    }
    return false;
  }

  bool fuse_scale() {
    const std::vector<Operand>& outer = last().operands;
    for (const std::size_t side : {1, 2}) {
      const Instruction* inner = maker_of(outer[side]);
      if (inner != nullptr && inner->opcode == Opcode::splat) {
        return replace(2, Opcode::scale, {outer[0], outer[3 - side], inner->operands[1]});
      }
    }
    return false;
  }

  bool fuse_lanes() {
    const Operand vector = last().operands[1];
    if (code_.size() < 3 || scope_.type_of(vector).lanes != "xyz") return false;
    std::vector<Operand> operands;
    for (const Instruction& lane : std::span(code_).last(3)) {
      if (lane.opcode != Opcode::lane || !lane.operands[1].is(vector) ||
          scope_.symbols.integer_of(lane.operands[2]) != std::ssize(operands)) {
        return false;
      }
      operands.push_back(lane.operands[0]);
    }
    operands.push_back(vector);
    return replace(3, Opcode::break_vec3, std::move(operands));
  }

  bool is_component(Operand operand) const {
    return scope_.type_of(operand).kind == TypeKind::component;
  }

  bool fuse_field_read() {
    const std::vector<Operand>& lanes = last().operands;
    const Instruction* read = maker_of(lanes[3], 3);
    return read != nullptr && read->opcode == Opcode::read_field &&
           is_component(read->operands[1]) &&
           replace(2, Opcode::break_field,
                   {lanes[0], lanes[1], lanes[2], read->operands[1], read->operands[2]});
  }

  bool drop_mark() {
    if (code_.size() < 2) return false;
    const Instruction& before = code_[code_.size() - 2];
    return before.opcode == Opcode::mark_changed && before.operands[0].is(last().operands[0]) &&
           replace(2, Opcode::write_field, last().operands);
  }

  // Finding the component may come between making the vector and writing it. That changes no float,
  // so the vector can as well be made afterwards.
  bool fuse_field_write() {
    const std::vector<Operand> write = last().operands;
    if (!is_component(write[0]) || !is_read_only_here(write[2], 1)) return false;
    const auto is_between = [](const Instruction& other) {
      return other.opcode == Opcode::own_component || other.opcode == Opcode::component;
    };
    const auto make = std::find_if_not(code_.rbegin() + 1, code_.rend(), is_between);
    if (make == code_.rend() || make->opcode != Opcode::make_vec3 ||
        !make->operands[0].is(write[2]))
      return false;
    const std::vector<Operand> lanes = make->operands;
    code_.erase(std::prev(make.base()));
    return replace(1, Opcode::make_field, {write[0], write[1], lanes[1], lanes[2], lanes[3]});
  }

  bool fuse_test(bool when) {
    const Instruction* test = maker_of(last().operands[0]);
    if (test == nullptr) return false;
    if (test->opcode == Opcode::invert) {
      return replace(2, when ? Opcode::jump_unless : Opcode::jump_if, {test->operands[1]});
    }
    if (test->opcode < Opcode::equal || test->opcode > Opcode::less_equal ||
        !scope_.type_of(test->operands[1]).is_number()) {
      return false;
    }
    const Opcode jump = [&] {
      if (test->opcode == Opcode::less)
        return when ? Opcode::jump_if_less : Opcode::jump_unless_less;
      if (test->opcode == Opcode::less_equal) {
        return when ? Opcode::jump_if_less_equal : Opcode::jump_unless_less_equal;
      }
      return when == (test->opcode == Opcode::equal) ? Opcode::jump_if_equal
                                                     : Opcode::jump_unless_equal;
    }();
    return replace(2, jump, {test->operands[1], test->operands[2]});
  }

  bool fuse_multiple(Opcode opcode) {
    const Instruction* remainder = maker_of(last().operands[0]);
    return remainder != nullptr && remainder->opcode == Opcode::modulo_by &&
           scope_.symbols.integer_of(last().operands[1]) == 0 &&
           replace(2, opcode, {remainder->operands[1], remainder->operands[2]});
  }

  std::vector<Instruction>& code_;
  const ir::Scope& scope_;
  std::span<const ir::Uses> uses_;
};

}  // namespace

void fuse_last(std::vector<Instruction>& code, const ir::Scope& scope,
               std::span<const ir::Uses> uses) {
  for (Fuser fuser(code, scope, uses); fuser.fuse();) {
  }
}

}  // namespace magnetar::vm
