#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "blueprint/runtime/runtime.hpp"
#include "live/messages.hpp"

namespace magnetar::host {

// Which of its versions each class runs. They share its instances and its waits, so it can change
// over at any time. The debugger's comes first, then the profiler's, then native code.
class Tiers {
 public:
  using Codes = std::unordered_map<const TypeInfo*, std::shared_ptr<runtime::ClassCode>>;

  // For a runtime whose classes have their bytecode.
  explicit Tiers(runtime::Runtime& runtime);

  // Each replaces what it was given before. Within a tick, what is running finishes as it began.
  void debug(Codes codes);
  void time(Codes codes);
  void use_native(Codes codes);
  void add_native(const TypeInfo& type, std::shared_ptr<runtime::ClassCode> code);

  // Frees the code that has been replaced, so none of it may be running.
  void end_tick() { replaced_.clear(); }
  // After each tick. Now and then it has `take_news` say that `list` is worth another look.
  void look_at_kernels() { has_news_ = has_news_ || ticks_++ % 16 == 0; }
  // By name.
  [[nodiscard]] std::vector<live::ClassTier> list() const;
  // Whether `list` may have changed since this was last asked.
  bool take_news() { return std::exchange(has_news_, false); }

 private:
  void choose();

  runtime::Runtime& runtime_;
  Codes bytecode_;
  Codes native_;
  Codes timed_;
  Codes debugged_;
  std::vector<std::shared_ptr<runtime::ClassCode>> replaced_;
  unsigned ticks_ = 0;
  bool has_news_ = true;
};

}  // namespace magnetar::host
