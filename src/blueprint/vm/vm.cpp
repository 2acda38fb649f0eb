// Entering and leaving the VM.

#include "blueprint/vm/vm.hpp"

#include <algorithm>
#include <deque>
#include <memory>

#include "blueprint/vm/linked_class.hpp"
#include "core/reserved_memory.hpp"

namespace magnetar::vm {

// The classes that were linked together, and the stack that they run on. Calls nest only so deep,
// so the stack is reserved whole and never checked.
class Program {
 public:
  explicit Program(runtime::Runtime& host) : runtime(host) {}

  struct Position {
    const LinkedFunction& function;
    std::uint32_t site;
  };

  [[nodiscard]] Position position_of(Code pc) const {
    for (const LinkedClass& linked : classes) {
      if (const LinkedClass::Origin* origin = linked.origin_of(pc)) {
        return {linked.functions[origin->function], origin->site};
      }
    }
    std::abort();
  }

  runtime::Runtime& runtime;
  std::deque<LinkedClass> classes;
  ReservedMemory stack;
  std::byte* stack_top = nullptr;
};

namespace {

// Stands in a tick's outermost frame for the code that it returns to.
const Handler next_instance_code = next_instance;

// Gives the code to run.
[[gnu::always_inline]] inline Code begin_tick(std::size_t index, std::byte* frame, long long& steps,
                                              Machine& machine) {
  Tick& tick = machine.tick;
  tick.next = index + 1;
  machine.activation.context.self = tick.pool->entities[index];
  steps = tick.budget;
  std::memcpy(frame + sizeof(FrameHeader), &tick.delta_time, sizeof tick.delta_time);
  return tick.function->entry;
}

// What `next_instance` leaves out, so that it needs no registers saved.
[[gnu::noinline]] MAGNETAR_HANDLER(next_row) {
  Tick& tick = machine.tick;
  const detail::PoolView& pool = *tick.pool;
  std::size_t index = tick.next;
  while (index < tick.count && pool.leaving[index] == detail::Mark::set) ++index;
  if (index == tick.count) return true;
  tick.row_end = tick.function->is_plain ? index + pool.row_length(index, tick.count - index) : 0;
  tick.function->construct_owned(frame);
  self = static_cast<std::byte*>(pool.at(index));
  pc = begin_tick(index, frame, steps, machine);
  MAGNETAR_DISPATCH();
}

// Takes the free part of the stack, and gives it back.
class StackRoom {
 public:
  explicit StackRoom(Program& program) : top_(program.stack_top), old_top_(top_) {}
  StackRoom(const StackRoom&) = delete;
  StackRoom& operator=(const StackRoom&) = delete;
  ~StackRoom() { top_ = old_top_; }

  [[nodiscard]] std::byte* start() const {
    return __builtin_align_up(old_top_, detail::largest_alignment);
  }

 private:
  std::byte*& top_;
  std::byte* old_top_;
};

class VmClass final : public runtime::ClassCode {
 public:
  VmClass(std::shared_ptr<Program> program, const LinkedClass& linked)
      : program_(std::move(program)), linked_(linked) {}

  bool run(runtime::Activation& activation, std::size_t index, void* instance,
           void* const* values) override {
    const LinkedFunction& function = linked_.functions[index];
    const StackRoom room(*program_);
    std::byte* results = room.start();
    std::byte* frame = results + function.results_size;
    header_of(frame) = {function.exit, results};
    void* const* value = values;
    for (const FrameSlot& param : function.params) param.type->copy(frame + param.offset, *value++);
    for (const FrameSlot& result : function.results)
      result.type->construct(results + result.offset);
    function.construct_owned(frame);

    Machine machine{*program_, activation, program_->stack_top, frame};
    const bool succeeded =
        load<Handler>(function.entry)(function.entry, frame, static_cast<std::byte*>(instance),
                                      activation.steps, activation.depth, machine, 0);
    for (const FrameSlot& result : function.results) {
      if (succeeded) result.type->assign(*value++, results + result.offset);
      result.type->destroy(results + result.offset);
    }
    return succeeded;
  }

  void tick(runtime::Activation& activation, std::size_t index, const detail::PoolView& pool,
            std::size_t count, double delta_time) override {
    const LinkedFunction& function = linked_.functions[index];
    const StackRoom room(*program_);
    std::byte* frame = room.start();
    const int depth = activation.depth;
    const auto pc = reinterpret_cast<Code>(&next_instance_code);
    header_of(frame) = {pc, frame, depth};

    Machine machine{*program_, activation, program_->stack_top, frame};
    machine.tick = {&pool, &function, 0, 0, count, activation.steps, delta_time};
    // Only an error comes back early.
    while (!next_row(pc, frame, nullptr, 0, depth, machine, 0)) {
    }
  }

 private:
  std::shared_ptr<Program> program_;
  const LinkedClass& linked_;
};

}  // namespace

void Machine::report(Code pc, const Failure& what) const {
  program.runtime.faults.report(what.fault, program.position_of(pc).site, what.a, what.b);
}

bool Machine::serve(runtime::LinkedRequest& request, void* const* operands) const {
  return program.runtime.serve(activation, request, operands);
}

MAGNETAR_HANDLER(fail) {
  machine.report(pc, machine.failure);
  MAGNETAR_GO(unwind);
}

MAGNETAR_HANDLER(unwind) {
  machine.activation.steps = steps;
  while (true) {
    machine.program.position_of(pc).function.destroy_frame(frame);
    if (frame == machine.outermost) return false;
    pc = header_of(frame).return_to - 1;  // within the call
    frame = header_of(frame).caller;
  }
}

MAGNETAR_HANDLER(halt) {
  machine.activation.steps = steps;
  return true;
}

MAGNETAR_HANDLER(next_instance) {
  Tick& tick = machine.tick;
  const detail::PoolView& pool = *tick.pool;
  const std::size_t index = tick.next;
  if (index >= tick.row_end || pool.leaving[index] == detail::Mark::set) [[unlikely]] {
    MAGNETAR_GO(next_row);
  }
  self += pool.stride;
  pc = begin_tick(index, frame, steps, machine);
  MAGNETAR_DISPATCH();
}

std::expected<std::vector<std::shared_ptr<runtime::ClassCode>>, std::string> link(
    std::span<const Bytecode> classes, runtime::Runtime& runtime) {
  const auto program = std::make_shared<Program>(runtime);
  LinkedClass::Peers peers;
  for (const Bytecode& bytecode : classes)
    peers[bytecode.type] = &program->classes.emplace_back(bytecode);
  std::size_t stack_per_call = 1;
  for (const Bytecode& bytecode : classes) {
    if (auto linked = peers[bytecode.type]->link(bytecode, peers, runtime); !linked)
      return std::unexpected(linked.error());
    stack_per_call = std::max(stack_per_call, peers[bytecode.type]->stack_per_call);
  }
  auto stack = ReservedMemory::reserve(stack_per_call * (detail::deepest_call + 2));
  if (!stack) return std::unexpected(stack.error());
  program->stack = std::move(*stack);
  program->stack_top = program->stack.data();
  std::vector<std::shared_ptr<runtime::ClassCode>> codes;
  for (LinkedClass& linked : program->classes) {
    linked.resolve_calls();
    codes.push_back(std::make_shared<VmClass>(program, linked));
  }
  return codes;
}

std::expected<void, std::string> install(std::span<const Bytecode> classes,
                                         runtime::Runtime& runtime) {
  return link(classes, runtime).transform([&](const auto& codes) {
    for (std::size_t i = 0; i < codes.size(); ++i)
      runtime.class_of(*classes[i].type)->code = codes[i];
  });
}

}  // namespace magnetar::vm
