#pragma once

#include <cstddef>
#include <deque>
#include <expected>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "blueprint/vm/bytecode.hpp"
#include "blueprint/vm/threaded_code.hpp"

namespace magnetar::vm {

// One class as threaded code, with its constants after it in the same block of memory.
class LinkedClass {
 public:
  struct Origin {
    std::uint32_t offset;  // of an instruction
    std::uint32_t site;    // in the fault log
    std::uint32_t function;
  };
  using Peers = std::unordered_map<const TypeInfo*, LinkedClass*>;

  // Lays out the frames, which is all that callers need in order to be linked.
  explicit LinkedClass(const Bytecode& bytecode);
  LinkedClass(const LinkedClass&) = delete;
  LinkedClass& operator=(const LinkedClass&) = delete;
  ~LinkedClass();

  // The bytecode must have been verified, and `peers` hold every class that it calls.
  std::expected<void, std::string> link(const Bytecode& bytecode, const Peers& peers,
                                        runtime::Runtime& runtime);
  // Call once every class has been linked.
  void resolve_calls();

  // Null if the instruction is not this class's.
  [[nodiscard]] const Origin* origin_of(Code pc) const;

  std::vector<LinkedFunction> functions;
  std::size_t stack_per_call = 0;

 private:
  friend class Linker;

  std::vector<std::vector<std::uint32_t>> register_offsets_;
  std::byte* memory_ = nullptr;
  std::size_t code_size_ = 0;
  std::vector<FrameSlot> constants_;
  std::vector<CallLink*> calls_;
  std::deque<std::vector<const Type*>> slot_types_;
  std::vector<Origin> origins_;
  std::deque<runtime::LinkedRequest> requests_;  // that other versions of the class do not make
};

}  // namespace magnetar::vm
