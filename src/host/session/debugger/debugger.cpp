// A class that is debugged runs unoptimised bytecode with probes: requests that show what it does.
// All other code is as it always is, so it pays nothing.

#include "host/session/debugger/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "host/session/debugger/breakpoints.hpp"
#include "host/session/debugger/stack_view.hpp"
#include "host/session/live_values.hpp"

namespace magnetar::host {
namespace {

using Kind = ir::Probe::Kind;
using Reason = live::Stopped::Reason;

constexpr std::size_t most_listed = 100;

}  // namespace

struct Debugger::Parts final : runtime::Runtime::Inspector {
  struct Attachment {
    explicit Attachment(const Subject& given) : subject(given) {}

    Subject subject;
    ProbedClasses classes{subject};
    Breakpoints breakpoints{subject, classes};
    ProbedClasses::Set wanted;  // by breakpoints and traces
    bool has_any = false;
  };
  // It follows one activation, even through waits, and then the one that had started it.
  struct Step {
    live::Stride stride;
    CallStack::Depth from;
  };
  struct Stop {
    Reason reason;
    std::string message;
    std::size_t calls = 0;
  };

  [[nodiscard]] runtime::Runtime& runtime() const { return now->subject.runtime; }

  void choose_classes() {
    const bool wants_all = asked.breaks_on_error || (step && step->stride == live::Stride::into);
    ProbedClasses::Set classes = wants_all ? now->classes.all() : now->wanted;
    classes.insert_range(stepped);
    now->has_any = now->classes.activate(std::move(classes));
    if (now->has_any) runtime().inspector = this;
  }

  void lay_breakpoints() {
    now->wanted.clear();
    live::Debugging answer{now->breakpoints.lay(asked.breakpoints, now->wanted)};
    for (const std::string& file : asked.traced_files)
      now->wanted.merge(now->classes.holding(file));
    choose_classes();
    send(answer);
  }

  [[nodiscard]] bool ends_step(const Running& running) const {
    if (!step) return false;
    if (step->stride == live::Stride::into) {
      const Running* follower = &running;
      while (follower != nullptr && follower->tag != tag) follower = follower->outer;
      return follower != nullptr;
    }
    if (running.tag != tag) return false;
    const std::optional<CallStack::Depth> depth = stack.depth_of(running);
    return step->stride == live::Stride::over ? depth <= step->from : depth < step->from;
  }

  void follow(Running& running, live::Stride stride) {
    step.reset();
    const std::optional<CallStack::Depth> depth = stack.depth_of(running);
    if (stride == live::Stride::run || !depth) return;
    tag = static_cast<std::uint16_t>(tag % UINT16_MAX + 1);
    running.tag = tag;
    step = {stride, *depth};
    for (const Call& call : stack.calls()) stepped.insert(call.routine.owner->type);
    choose_classes();
  }

  void probe(Running& running, const runtime::LinkedRequest& request,
             void* const* operands) override {
    Spot& spot = now->classes.of(*request.home->type).spots[request.function];
    stack.pass(running, request, spot, operands);
    const Kind kind = spot.probe->kind;
    if (kind < Kind::data || view) return;
    bool* again = kind == Kind::node ? static_cast<bool*>(operands[spot.value_count()]) : nullptr;
    if (repeated) {
      if (kind == Kind::node && stack.calls().size() == repeated->calls)
        stop(Stop(std::move(*repeated)), again, nullptr);
      return;
    }
    const Call& call = stack.calls().back();
    if (asked.traced_entity == Entity::none || asked.traced_entity == call.routine.entity) {
      ++spot.count;
      spot.last_tick = runtime().world.ticks;
      spot.last_turn = ++turns;
    }
    if (const std::expected<bool, std::string> is_hit = Breakpoints::is_hit(call, operands);
        !is_hit) {
      stop({Reason::error, is_hit.error()}, again, nullptr);
    } else if (*is_hit || (kind == Kind::node && ends_step(running))) {
      stop({*is_hit ? Reason::breakpoint : Reason::step}, again, nullptr);
    }
  }

  void leave(const Running& running) override {
    stack.leave(running);
    if (repeated && stack.calls().size() < repeated->calls) repeated.reset();
    if (!step || running.tag != tag || running.activation.is_suspending) return;
    const live::Stride stride =
        step->stride == live::Stride::into ? live::Stride::into : live::Stride::over;
    step.reset();
    if (running.outer != nullptr) follow(*running.outer, stride);
  }

  // After an edit, a node that has done nothing yet works out its inputs again, and stops anew.
  void stop(Stop why, bool* again, const Location* error) {
    repeated.reset();
    for (bool is_unchanged = error == nullptr;; is_unchanged = false) {
      view.emplace(now->subject, now->classes).add_running(stack, is_unchanged, error);
      send(live::Stopped{why.reason, why.message, runtime().world.ticks, std::move(view->frames)});
      std::optional<live::Stride> stride;
      for (is_edited = false; !stride && !is_edited;) stride = obey_next();
      view.reset();
      if (stride) return follow(*runtime().running(), *stride);
      if (again == nullptr) continue;
      *again = true;
      why.calls = stack.calls().size();
      repeated = std::move(why);
      return;
    }
  }

  std::function<void(const live::Report&)> send;
  std::function<std::optional<live::Stride>()> obey_next;
  live::Debug asked;
  std::unique_ptr<Attachment> now;
  CallStack stack;
  std::uint64_t turns = 0;

  std::optional<Step> step;
  std::uint16_t tag = 0;
  ProbedClasses::Set stepped;  // the classes that it may come back to

  std::optional<StackView> view;  // while it stands still
  bool is_edited = false;
  std::optional<Stop> repeated;
  std::vector<Value> formers;
};

Debugger::Debugger(std::function<void(const live::Report&)> send,
                   std::function<std::optional<live::Stride>()> obey_next)
    : parts_(std::make_unique<Parts>()) {
  parts_->send = std::move(send);
  parts_->obey_next = std::move(obey_next);
}

Debugger::~Debugger() = default;

void Debugger::attach(const Subject& subject) {
  Parts& parts = *parts_;
  parts.now = std::make_unique<Parts::Attachment>(subject);
  subject.runtime.faults.on_error = [&parts](const Diagnostic& error) {
    if (parts.asked.breaks_on_error && !parts.view && parts.runtime().running() != nullptr)
      parts.stop({Reason::error, error.message}, nullptr, &error.location);
  };
  if (parts.step) parts.stepped = parts.now->classes.all();
  const live::Debug& asked = parts.asked;
  if (parts.step || asked.breaks_on_error || !asked.breakpoints.empty() ||
      !asked.traced_files.empty())
    parts.lay_breakpoints();
}

void Debugger::detach() {
  parts_->runtime().inspector = nullptr;
  parts_->runtime().faults.on_error = nullptr;
  parts_->stepped.clear();
  parts_->formers.clear();
  parts_->now.reset();
}

// A step is over if its activation has ended, or has been dropped while it waited.
void Debugger::end_tick() {
  Parts& parts = *parts_;
  parts.formers.clear();
  if (parts.step &&
      !std::ranges::contains(parts.runtime().waiters.all(), parts.tag, &runtime::Waiter::tag))
    parts.step.reset();
  if (!parts.step && !parts.stepped.empty()) {
    parts.stepped.clear();
    parts.choose_classes();
  }
  if (!parts.now->has_any) parts.runtime().inspector = nullptr;
}

void Debugger::ask(live::Debug debug) {
  const bool traces_another = debug.traced_entity != parts_->asked.traced_entity;
  parts_->asked = std::move(debug);
  if (parts_->now == nullptr) return;
  for (ProbedClass& probed : parts_->now->classes.compiled()) {
    for (Spot& spot : probed.spots) spot.count = traces_another ? 0 : spot.count;
  }
  parts_->lay_breakpoints();
}

std::expected<void, std::string> Debugger::set_local(const live::SetLocal& order) {
  const std::optional<StackView>& view = parts_->view;
  if (!view) return std::unexpected("the debugger has not stopped the game");
  const Call* call = order.frame < view->calls.size() ? view->calls[order.frame] : nullptr;
  if (call == nullptr)
    return std::unexpected(fmt::format("frame {} has no locals that can be changed", order.frame));
  for (std::size_t i = 0; i < call->entry->probe->locals; ++i) {
    const Request::Item& local = call->entry->values()[i];
    if (local.name != order.name) continue;
    Value former(*local.type, call->values[i]);
    return read_value(parts_->runtime().world, local.name, order.value, former)
        .transform([&](const Value& value) {
          local.type->assign(call->values[i], value.data());
          note_edit(std::move(former));
        });
  }
  return std::unexpected(fmt::format("frame {} has no local '{}'", order.frame, order.name));
}

void Debugger::note_edit(Value former) {
  parts_->formers.push_back(std::move(former));
  parts_->is_edited = true;
}

live::Waiting Debugger::waiting() {
  const Subject& subject = parts_->now->subject;
  live::Waiting listed{subject.runtime.waiters.count()};
  for (const runtime::Waiter* waiter : subject.runtime.waiters.all()) {
    if (listed.oldest.size() == most_listed) break;
    StackView view(subject, parts_->now->classes);
    view.add_waiting(waiter->innermost);
    listed.oldest.push_back({std::string(subject.points.of(*waiter->innermost->point).kind),
                             waiter->due, std::move(view.frames)});
  }
  return listed;
}

// A node has a probe in each event that reaches it, and in each class that inherits it.
live::Trail Debugger::trail() {
  std::map<std::pair<live::NodeName, std::string>, std::pair<std::uint64_t, live::Passage>> merged;
  for (const ProbedClass& probed : parts_->now->classes.compiled()) {
    for (const Spot& spot : probed.spots) {
      if (spot.count == 0) continue;
      auto& [turn, passage] = merged[{spot.at, spot.probe->exit}];
      turn = std::max(turn, spot.last_turn);
      passage = {spot.at, spot.probe->exit, passage.count + spot.count,
                 std::max(passage.last_tick, spot.last_tick)};
    }
  }
  std::map<std::uint64_t, live::Passage> by_turn(std::from_range, merged | std::views::values);
  return {{std::from_range, by_turn | std::views::values}};
}

}  // namespace magnetar::host
