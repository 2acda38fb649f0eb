#pragma once

#include <expected>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "host/session/debugger/call_stack.hpp"
#include "host/session/debugger/condition.hpp"

namespace magnetar::host {

// Lays breakpoints on the probes of their nodes, and says when one is hit.
class Breakpoints {
 public:
  Breakpoints(const Debugger::Subject& subject, ProbedClasses& classes)
      : subject_(subject), classes_(classes) {}

  // In place of all others. Adds the classes that they lie in, and gives each one's problem.
  std::vector<std::string> lay(std::span<const live::Breakpoint> breakpoints,
                               ProbedClasses::Set& holders);
  // At the probe that the call has just passed. The error is a sentence about a condition.
  static std::expected<bool, std::string> is_hit(const Call& call, void* const* pins);

 private:
  [[nodiscard]] bool names(const live::NodeName& name, const Spot& spot,
                           const TypeInfo& type) const;
  std::expected<Spot::Trap, std::string> trap_for(const live::Breakpoint& breakpoint,
                                                  const Spot& spot, const ProbedClass& owner);

  Debugger::Subject subject_;
  ProbedClasses& classes_;
  // By formula and parameters.
  std::map<std::string, std::expected<std::unique_ptr<Condition>, std::string>> conditions_;
};

}  // namespace magnetar::host
