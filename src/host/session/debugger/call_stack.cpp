#include "host/session/debugger/call_stack.hpp"

#include <algorithm>

#include "reflect/migration.hpp"

namespace magnetar::host {

bool Call::knows(std::size_t value) const {
  const Request::Item& item = entry->values()[value];
  if (has_waited && is_kept[value]) return true;
  if (value >= entry->probe->locals)
    return finished.contains(std::string_view(item.name).substr(0, item.name.rfind('.')));
  return !has_waited || (lost[value] && !is_same(*item.type, lost[value].data(), values[value]));
}

void CallStack::enter(Running& running, const runtime::LinkedRequest& request, const Spot& spot,
                      void* const* operands) {
  Call& call = calls_.emplace_back(
      &running,
      runtime::Routine{request.home, spot.probe->function, running.activation.context.self}, &spot,
      std::vector<void*>(operands, operands + spot.value_count()));
  if (running.resuming == nullptr) return;
  call.has_waited = true;
  for (std::size_t i = 0; const std::string& name : spot.probe->kept_as) {
    call.is_kept.push_back(std::ranges::contains(running.resuming->point->kept, name,
                                                 [](const auto& kept) { return kept.item->name; }));
    // A parameter that some wait keeps has yet to be copied to where it is shown.
    const bool can_change = i < spot.probe->locals && !name.starts_with('.');
    call.lost.push_back(can_change ? Value(*spot.values()[i].type, operands[i]) : Value());
    ++i;
  }
}

void CallStack::pass(Running& running, const runtime::LinkedRequest& request, const Spot& spot,
                     void* const* operands) {
  using Kind = ir::Probe::Kind;
  const Kind kind = spot.probe->kind;
  if (kind == Kind::enter) return enter(running, request, spot, operands);
  if (kind == Kind::leave) return calls_.pop_back();
  Call& call = calls_.back();
  // A node that has been passed has done its work, and what it was given may have gone with that.
  if (call.at != nullptr && call.at->probe->kind == Kind::node) call.pins.clear();
  // An event's node has its outputs from the start.
  if (kind == Kind::exit || (call.at == nullptr && !call.has_waited))
    call.finished.insert(spot.at.node);
  call.at = &spot;
  if (kind == Kind::exit) call.pins.clear();
  if (spot.value_count() != 0)
    call.pins.push_back({&spot, {operands, operands + spot.value_count()}});
}

void CallStack::leave(const Running& running) {
  while (!calls_.empty() && calls_.back().running == &running) calls_.pop_back();
}

std::optional<CallStack::Depth> CallStack::depth_of(const Running& running) const {
  Depth depth;
  for (const Call& call : calls_) {
    if (call.running == &running)
      depth = {depth.calls + 1, call.at != nullptr ? macro_depth_of(call.at->at.node) : 0};
  }
  if (depth.calls == 0) return std::nullopt;
  for (const runtime::Frame* frame = running.callers; frame != nullptr; frame = frame->caller)
    ++depth.calls;
  return depth;
}

}  // namespace magnetar::host
