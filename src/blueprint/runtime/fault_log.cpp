#include "blueprint/runtime/fault_log.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/exception_text.hpp"
#include "core/past_limit.hpp"

namespace magnetar::runtime {
namespace {

// Call it from within a handler.
Problem describe_exception() {
  try {
    throw;
  } catch (const PastLimit& refusal) {
    return {refusal.what(), refusal.hint};
  } catch (...) {
    return {current_exception_text(), "check the node's inputs"};
  }
}

}  // namespace

std::uint32_t FaultLog::add_sites(const std::string& file, std::span<const Location> sites) {
  const auto first = static_cast<std::uint32_t>(sites_.size());
  for (const Location& site : sites) {
    if (sites_.emplace_back(site).file.empty()) sites_.back().file = file;
  }
  return first;
}

Problem FaultLog::describe(Fault fault, std::int64_t a, std::int64_t b) const {
  switch (fault) {
    case Fault::no_component: {
      const auto entity = static_cast<Entity>(a);
      const std::string& component =
          static_cast<const Pool*>(reinterpret_cast<const detail::PoolView*>(b))->type().name;
      if (world_.exists(entity)) {
        return {fmt::format("the entity has no {} component", component),
                "add the component to its prefab or scene, or target another entity"};
      }
      return {fmt::format("invalid entity: it {}",
                          entity == Entity::none ? "is null" : "was destroyed"),
              "check it with is_valid first"};
    }
    case Fault::bad_index:
      return {fmt::format("index {} is out of range: the array has {} elements", a, b),
              "indices start at 0; compare with array_length first"};
    case Fault::zero_step: return {"the step is 0", "count up with 1, or down with -1"};
    case Fault::out_of_steps:
      return {fmt::format("the budget of {} steps is used up", step_budget_),
              "look for a loop that never ends, or raise --step-budget"};
    case Fault::too_deep:
      return {fmt::format("the call depth limit of {} is exceeded", detail::deepest_call),
              "look for a recursion that never ends, or use a loop"};
    case Fault::out_of_stack:
      return {"the stack has no room for another call of so large a function",
              "split the function, or raise the stack's size (ulimit -s)"};
    case Fault::too_long: return {"the text would be longer than 1 GiB", "keep it in parts"};
    case Fault::bad_exit:
      return {fmt::format("its C++ code chose execution output {}, which it does not have", a),
              "name every value of its enum with .exits(...)"};
    case Fault::divide_by_zero:
      return {"division by zero, which gives 0", "check the divisor first, or use floats"};
    default: return describe_exception();
  }
}

void FaultLog::report(Fault fault, std::uint32_t site, std::int64_t a, std::int64_t b) {
  const Location& where = sites_[site];
  Record*& record = by_site_[{site, fault}];
  if (record == nullptr)
    record = &records_[{where.file, where.graph, where.node, where.pin, fault}];
  const Severity severity = fault == Fault::divide_by_zero ? Severity::warning : Severity::error;
  if (record->count == 0) {
    auto [message, hint] = describe(fault, a, b);
    record->diagnostic = {severity, where, std::move(message), std::move(hint)};
    record->text = to_text(record->diagnostic);
  }
  count(*record, 1);
  if (on_error && severity == Severity::error) on_error(record->diagnostic);
}

void FaultLog::report(const Diagnostic& diagnostic) {
  Record& record =
      records_[{diagnostic.location.file, "", "", diagnostic.message, Fault::exception}];
  if (record.count == 0) record = {diagnostic, to_text(diagnostic)};
  count(record, 1);
  if (on_error && diagnostic.severity == Severity::error) on_error(diagnostic);
}

void FaultLog::count(Record& record, std::uint64_t times) {
  if (std::exchange(record.count, record.count + times) == 0 && sink_) sink_(record.diagnostic);
  if (record.diagnostic.severity == Severity::error) last_error_ = record.text;
}

FaultLog::Records FaultLog::take_records() {
  by_site_.clear();
  last_error_ = {};
  return std::exchange(records_, {});
}

void FaultLog::adopt(const Records& records) {
  for (const Severity severity : {Severity::warning, Severity::error}) {
    for (const auto& [key, met] : records) {
      if (met.diagnostic.severity != severity) continue;
      count(records_.try_emplace(key, met.diagnostic, met.text).first->second, met.count);
    }
  }
}

void FaultLog::report_repeats() {
  for (const auto& [key, record] : records_) {
    if (record.count < 2) continue;
    // What has no node is told apart by its message.
    const bool has_message = std::get<3>(key) == record.diagnostic.message;
    sink_({record.diagnostic.severity, record.diagnostic.location,
           fmt::format("this happened {} times in all{}", record.count,
                       has_message ? ": " + record.diagnostic.message : "")});
  }
}

}  // namespace magnetar::runtime
