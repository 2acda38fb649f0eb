#include "blueprint/vm/linked_class.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <ranges>

#include "blueprint/vm/handlers/choose.hpp"
#include "blueprint/vm/last_float.hpp"

namespace magnetar::vm {
namespace {

using ir::Operand;
using ir::Space;

constexpr std::align_val_t memory_alignment{detail::largest_alignment};

// Moves `end` past a value, and gives the value's offset.
std::uint32_t claim(std::size_t& end, std::size_t size, std::size_t alignment) {
  const std::size_t offset = (end + alignment - 1) / alignment * alignment;
  end = offset + size;
  return static_cast<std::uint32_t>(offset);
}

}  // namespace

class Linker {
 public:
  Linker(LinkedClass& linked, const Bytecode& bytecode, const LinkedClass::Peers& peers,
         runtime::Runtime& runtime)
      : linked_(linked),
        bytecode_(bytecode),
        peers_(peers),
        world_(runtime.world),
        runtime_(runtime) {}

  std::expected<void, std::string> run() {
    if (!link_requests()) {
      return std::unexpected(
          fmt::format("two versions of {} ask for different services", bytecode_.type->name));
    }
    std::vector<std::pair<std::size_t, std::size_t>> entries_and_exits;
    for (function_ = 0; function_ < bytecode_.functions.size(); ++function_) {
      const std::size_t entry = code_.size();
      if (auto linked = link_function(); !linked) return linked;
      for (const FrameSlot& result : current().results) put_word(result.offset);
      entries_and_exits.emplace_back(entry, code_.size());
      put(&halt);
    }
    place_in_memory();
    for (std::size_t i = 0; i < entries_and_exits.size(); ++i) {
      linked_.functions[i].entry = linked_.memory_ + entries_and_exits[i].first;
      linked_.functions[i].exit = linked_.memory_ + entries_and_exits[i].second;
    }
    return {};
  }

 private:
  // A word that is to hold the distance from its instruction to something that is placed later.
  struct Fixup {
    std::size_t word;
    std::size_t instruction;
    std::size_t target;
    bool takes_any = false;
  };

  // A class that is installed keeps its requests. Those that follow them are this version's own.
  bool link_requests() {
    const ir::Symbols& symbols = bytecode_.symbols;
    installed_ = runtime_.class_of(*bytecode_.type);
    if (installed_ == nullptr) {
      installed_ =
          &runtime_.install(*bytecode_.type, bytecode_.file, symbols.sites, symbols.requests);
      first_site_ = installed_->first_site;
      return true;
    }
    first_site_ = runtime_.faults.add_sites(bytecode_.file, symbols.sites);
    const std::size_t shared = installed_->requests.size();
    for (const Request& own : symbols.requests | std::views::drop(shared))
      runtime_.link(own, *installed_, first_site_, linked_.requests_);
    return std::ranges::equal(symbols.requests | std::views::take(shared), installed_->requests,
                              [](const Request& a, const Request& b) {
                                return a.service == b.service &&
                                       a.operands.size() == b.operands.size();
                              });
  }

  runtime::LinkedRequest& request(std::size_t number) {
    const std::size_t shared = installed_->requests.size();
    return number < shared ? installed_->requests[number] : linked_.requests_[number - shared];
  }

  LinkedFunction& current() { return linked_.functions[function_]; }

  template <class T>
  void put(const T& value) {
    code_.append_range(std::as_bytes(std::span(&value, 1)));
  }
  void put_word(std::size_t value) { put(static_cast<std::int32_t>(value)); }

  void fix(const Fixup& fixup, std::size_t base) {
    auto distance = static_cast<std::int32_t>(base + fixup.target - fixup.instruction);
    if (fixup.takes_any) distance = distance * 4 + std::to_underlying(Mode::constant);
    std::memcpy(&code_[fixup.word], &distance, sizeof distance);
  }

  void put_pooled(std::size_t offset, bool takes_any = false) {
    pool_fixups_.push_back({code_.size(), start_, offset, takes_any});
    put_word(0);
  }

  template <class Link>
  std::size_t put_link(const Link& link) {
    const std::span bytes = std::as_bytes(std::span(&link, 1));
    std::size_t end = pool_.size();
    const std::size_t offset = claim(end, bytes.size(), alignof(Link));
    pool_.resize(end);
    std::ranges::copy(bytes, &pool_[offset]);
    put_pooled(offset);
    return offset;
  }

  std::size_t pooled_constant(std::uint32_t index) {
    const auto [entry, is_new] = constant_offsets_.try_emplace(index);
    if (is_new) {
      const TypeInfo& type = bytecode_.symbols.constants[index].type();
      std::size_t end = pool_.size();
      entry->second = claim(end, type.size(), type.alignment());
      pool_.resize(end);
    }
    return entry->second;
  }

  // A reference is followed, unless it is being bound or is a component's, with its index.
  static bool is_register_itself(const ir::Scope& scope, Operand operand) {
    return operand.access == ir::Access::bind ||
           (operand.space == Space::reg && scope.type_of(operand).kind == TypeKind::component);
  }

  static Mode mode_of(const ir::Scope& scope, Operand operand) {
    if (operand.space == Space::reg)
      return scope.is_reference(operand) ? Mode::indirect : Mode::frame;
    return operand.space == Space::variable ? Mode::self : Mode::constant;
  }

  void put_operand(const ir::Scope& scope, Operand operand, bool takes_any) {
    const ir::Symbols& symbols = bytecode_.symbols;
    if (operand.space == Space::constant)
      return put_pooled(pooled_constant(operand.index), takes_any);
    if (operand.space == Space::field) {
      const ir::Member member = symbols.fields[operand.index];
      put_link(FieldLink{member.field().offset, &member.field(),
                         member.owner->is_watched ? &world_.pool_of(*member.owner) : nullptr});
    } else if (operand.space == Space::component) {
      put_link<detail::PoolView*>(&world_.pool_of(*symbols.components[operand.index]));
    } else {
      const std::size_t offset = operand.space == Space::reg
                                     ? linked_.register_offsets_[function_][operand.index]
                                     : scope.owner.fields[operand.index].offset;
      put_word(takes_any ? offset * 4 + std::to_underlying(mode_of(scope, operand)) : offset);
    }
  }

  std::span<const Mode> modes_of(const ir::Scope& scope, std::span<const Operand> operands) {
    modes_.clear();
    for (const Operand operand : operands) {
      modes_.push_back(is_register_itself(scope, operand) ? Mode::frame : mode_of(scope, operand));
    }
    return modes_;
  }

  bool link_call(const ir::Scope& scope, const Instruction& instruction) {
    const ir::Member member = scope.symbols.functions[instruction.operands[0].index];
    const LinkedClass* peer = find_or_null(peers_, member.owner);
    if (peer == nullptr) return false;
    const LinkedFunction& callee = peer->functions[member.index];
    const std::span<const Operand> rest = std::span(instruction.operands).subspan(2);
    const bool is_own = instruction.opcode == Opcode::call;
    const CallChoice choice =
        is_own ? choose_call(callee, modes_of(scope, rest.first(callee.params.size())))
               : CallChoice{call_on, true};
    put(choice.handler);
    call_offsets_.push_back(
        put_link(CallLink{nullptr, &callee, current().frame_size,
                          static_cast<std::uint32_t>(instruction_size(rest.size() + 1)),
                          levels_of(instruction) + 1}));
    for (const Operand operand : rest)
      put_operand(scope, operand, choice.takes_any && operand.is_read());
    if (!is_own) {
      put(&return_to_self);
      put_word(current().frame_size);
    }
    return true;
  }

  int levels_of(const Instruction& call) const {
    return static_cast<int>(*bytecode_.symbols.integer_of(call.operands[1]));
  }

  void link_node_call(const ir::Scope& scope, const Instruction& instruction) {
    const std::span<const Operand> slots = std::span(instruction.operands).subspan(2);
    std::vector<const Type*>& types = linked_.slot_types_.emplace_back();
    for (const Operand slot : slots) types.push_back(&scope.type_of(slot));
    put(choose_node_call(slots.size(), runtime_.notes_calls));
    const NodeInfo& node = scope.symbols.nodes[instruction.operands[0].index]->for_types(types);
    put_link(NodeLink{node.thunk, types.data(), static_cast<std::uint32_t>(slots.size()),
                      current().frame_size, levels_of(instruction), first_site_ + instruction.site,
                      &runtime_.calling});
    for (const Operand slot : slots) put_operand(scope, slot, true);
    most_slots_ = std::max(most_slots_, slots.size());
  }

  void link_service(const ir::Scope& scope, const Instruction& instruction) {
    const std::span<const Operand> operands = std::span(instruction.operands).subspan(2);
    put(&serve);
    put_link(ServiceLink{&request(instruction.operands[0].index),
                         static_cast<std::uint32_t>(operands.size()), current().frame_size,
                         levels_of(instruction)});
    for (const Operand operand : operands) put_operand(scope, operand, true);
    most_slots_ = std::max(most_slots_, operands.size());
  }

  void link_leave(const ir::Scope& scope, const Instruction& instruction) {
    const CallChoice choice = choose_leave(current(), modes_of(scope, instruction.operands));
    put(choice.handler);
    put_link<const LinkedFunction*>(&current());
    for (const Operand result : instruction.operands) put_operand(scope, result, choice.takes_any);
  }

  Choice link_other(const Shape& shape) {
    const ir::Scope& scope = shape.scope;
    const Instruction& instruction = shape.instruction;
    Choice choice;
    for (const auto choose : {choose_arithmetic, choose_pair, choose_jump, choose_value,
                              choose_container, choose_component}) {
      if (!choice) choice = choose(shape);
    }
    if (!choice) return choice;
    put(choice.handler);
    std::string_view signature = info_of(instruction.opcode).signature;
    for (const Operand operand : instruction.operands) {
      put_operand(scope, operand,
                  choice.takes_any && !is_register_itself(scope, operand) && signature[0] != '#');
      signature.remove_prefix(signature.find(' ') + 1);
    }
    if (choice.type != nullptr) put_link(choice.type);
    if (choice.divisor) put_link(*choice.divisor);
    return choice;
  }

  std::expected<void, std::string> link_function() {
    const ir::Scope scope = bytecode_.scope_of(function_);
    const std::vector<Instruction>& code = bytecode_.functions[function_].code;
    std::vector<std::size_t> starts;
    std::vector<Fixup> jumps;
    LastFloat last(code);
    for (const Instruction& instruction : code) {
      const std::optional<Operand> in_last = last.before(starts.size());
      bool sets_last = false;
      start_ = starts.emplace_back(code_.size());
      linked_.origins_.push_back({static_cast<std::uint32_t>(start_),
                                  first_site_ + instruction.site,
                                  static_cast<std::uint32_t>(function_)});
      const bool has_target = instruction.target != no_target;
      bool is_linked = true;
      switch (instruction.opcode) {
        case Opcode::call:
        case Opcode::call_on: is_linked = link_call(scope, instruction); break;
        case Opcode::call_node: link_node_call(scope, instruction); break;
        case Opcode::serve: link_service(scope, instruction); break;
        case Opcode::leave: link_leave(scope, instruction); break;
        default: {
          const Choice choice =
              link_other({instruction, scope, modes_of(scope, instruction.operands), in_last,
                          has_target && code[instruction.target].opcode == Opcode::step});
          is_linked = static_cast<bool>(choice);
          sets_last = choice.sets_last;
        }
      }
      last.after(starts.size() - 1, scope, sets_last);
      if (!is_linked) {
        return std::unexpected(fmt::format("'{}' has a {} that the VM cannot run",
                                           scope.signature.name, info_of(instruction.opcode).name));
      }
      if (has_target) {
        jumps.push_back({code_.size(), start_, instruction.target});
        put_word(0);
      }
    }
    for (Fixup& jump : jumps) {
      jump.target = starts[jump.target];
      fix(jump, 0);
    }
    return {};
  }

  void place_in_memory() {
    std::size_t size = linked_.code_size_ = code_.size();
    const std::size_t pool_start = claim(size, pool_.size(), detail::largest_alignment);
    for (const Fixup& fixup : pool_fixups_) fix(fixup, pool_start);
    std::byte* memory = linked_.memory_ =
        static_cast<std::byte*>(::operator new(size, memory_alignment));
    std::ranges::copy(code_, memory);
    std::ranges::copy(pool_, memory + pool_start);
    for (const auto [index, offset] : constant_offsets_) {
      const Value value = runtime_.constant(bytecode_.symbols.constants[index]);
      value.type().copy(memory + pool_start + offset, value.data());
      linked_.constants_.push_back(
          {&value.type(), static_cast<std::uint32_t>(pool_start + offset)});
    }
    for (const std::size_t offset : call_offsets_) {
      linked_.calls_.push_back(reinterpret_cast<CallLink*>(memory + pool_start + offset));
    }
    linked_.stack_per_call += most_slots_ * sizeof(void*) + detail::largest_alignment;
  }

  LinkedClass& linked_;
  const Bytecode& bytecode_;
  const LinkedClass::Peers& peers_;
  GameWorld& world_;
  runtime::Runtime& runtime_;
  runtime::InstalledClass* installed_ = nullptr;
  std::uint32_t first_site_ = 0;
  std::vector<std::byte> code_;
  std::vector<std::byte> pool_;
  std::vector<Fixup> pool_fixups_;
  std::unordered_map<std::uint32_t, std::size_t> constant_offsets_;
  std::vector<std::size_t> call_offsets_;
  std::vector<Mode> modes_;
  std::size_t most_slots_ = 0;
  std::size_t function_ = 0;
  std::size_t start_ = 0;  // of the instruction at hand
};

LinkedClass::LinkedClass(const Bytecode& bytecode) {
  for (std::size_t i = 0; i < bytecode.functions.size(); ++i) {
    const FunctionInfo& signature = bytecode.type->functions[i];
    LinkedFunction& function = functions.emplace_back();
    std::vector<std::uint32_t>& offsets = register_offsets_.emplace_back();

    std::size_t end = sizeof(FrameHeader);
    for (const ir::Register& reg : bytecode.functions[i].registers) {
      offsets.push_back(reg.is_reference
                            ? claim(end, sizeof(detail::Instance), alignof(detail::Instance))
                            : claim(end, reg.type->size(), reg.type->alignment()));
      const bool is_owned = !reg.is_reference && !reg.type->is_plain();
      function.is_plain = function.is_plain && !is_owned;
      if (offsets.size() <= signature.params.size()) {
        function.params.push_back({reg.type, offsets.back()});
      } else if (is_owned) {
        function.owned.push_back({reg.type, offsets.back()});
      }
    }
    function.frame_size = claim(end, 0, detail::largest_alignment);
    end = 0;
    for (const ParameterInfo& result : signature.results) {
      function.results.push_back(
          {result.type, claim(end, result.type->size(), result.type->alignment())});
    }
    function.results_size = claim(end, 0, detail::largest_alignment);
    stack_per_call =
        std::max<std::size_t>(stack_per_call, function.frame_size + function.results_size);
  }
}

LinkedClass::~LinkedClass() {
  for (const FrameSlot& constant : constants_) constant.type->destroy(memory_ + constant.offset);
  ::operator delete(memory_, memory_alignment);
}

std::expected<void, std::string> LinkedClass::link(const Bytecode& bytecode, const Peers& peers,
                                                   runtime::Runtime& runtime) {
  return Linker(*this, bytecode, peers, runtime).run();
}

void LinkedClass::resolve_calls() {
  for (CallLink* call : calls_) call->entry = call->callee->entry;
}

const LinkedClass::Origin* LinkedClass::origin_of(Code pc) const {
  const std::size_t offset =
      reinterpret_cast<std::size_t>(pc) - reinterpret_cast<std::size_t>(memory_);
  if (offset >= code_size_) return nullptr;
  return &*std::prev(std::ranges::upper_bound(origins_, offset, {}, &Origin::offset));
}

}  // namespace magnetar::vm
