#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "blueprint/codegen/codegen.hpp"
#include "blueprint/native/background_builder.hpp"
#include "host/session/generation.hpp"
#include "host/session/tiers.hpp"

namespace magnetar::host {

// Gives each class a library of its own, and swaps that in when it has been built. A library is
// known by its source, so one that a later edit has outdated is never used, and one that an edit
// has not touched is used again without a build.
class NativeSwaps {
 public:
  // `warn` is told why a class stays on the VM.
  NativeSwaps(const Project& project, std::function<void(const Diagnostic&)> warn);

  void attach(const Generation& generation, runtime::Runtime& runtime, Tiers& tiers);
  void detach();
  // Between ticks: swaps in what has been built, and writes the source of one more class. Gives
  // whether any is left to write.
  bool tend();
  [[nodiscard]] bool is_waiting() const { return !building_.empty(); }

 private:
  struct Wanted {
    const TypeInfo* type;
    codegen::Source source;
  };
  struct Known {
    std::weak_ptr<const std::string> text;  // of the file, when a library last fitted it
    std::string source;
    std::shared_ptr<const native::BlueprintLibrary> library;  // null if it could not be built
  };

  void write_source(const TypeInfo& type);
  void swap_in(const Wanted& wanted, Known& known);

  std::function<void(const Diagnostic&)> warn_;
  std::string last_failure_;
  const Generation* generation_ = nullptr;
  runtime::Runtime* runtime_ = nullptr;
  Tiers* tiers_ = nullptr;
  std::deque<const TypeInfo*> unwritten_;
  std::map<std::string, Wanted> building_;  // by the class's name, as is the next
  std::map<std::string, Known> known_;
  native::BackgroundBuilder builder_;
};

}  // namespace magnetar::host
