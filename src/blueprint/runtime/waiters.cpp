#include "blueprint/runtime/waiters.hpp"

#include <algorithm>
#include <new>

namespace magnetar::runtime {
namespace {

bool comes_before(const Waiter& a, const Waiter& b) {
  return std::tie(a.due, a.order) < std::tie(b.due, b.order);
}

std::size_t index_of(Entity entity) { return static_cast<std::uint32_t>(entity); }

}  // namespace

Frame& Waiter::outermost() const {
  Frame* frame = innermost;
  while (frame->caller != nullptr) frame = frame->caller;
  return *frame;
}

void Waiters::lay_out(LinkedRequest& point) {
  std::size_t end = sizeof(Frame);
  std::size_t alignment = alignof(Frame);
  const auto place = [&](const Request::Item& item) {
    end = __builtin_align_up(end, item.type->alignment());
    point.kept.push_back({&item, static_cast<std::uint32_t>(end)});
    end += item.type->size();
    alignment = std::max(alignment, item.type->alignment());
  };
  std::ranges::for_each(point.received, place);
  std::ranges::for_each(std::span(point.operands).subspan(point.first_kept()), place);
  point.frame_size = static_cast<std::uint32_t>(__builtin_align_up(end, alignment));
  point.frame_alignment = static_cast<std::uint32_t>(alignment);
}

Frame* Waiters::new_frame(const LinkedRequest& point, Entity self, void* const* kept) {
  auto* frame = new (memory_.allocate(point.frame_size, point.frame_alignment)) Frame{&point, self};
  for (std::size_t i = 0; i < point.kept.size(); ++i) {
    const TypeInfo& type = *point.kept[i].item->type;
    if (kept == nullptr || i < point.received.size()) {
      type.construct(frame->value(i));
    } else {
      type.copy(frame->value(i), kept[i - point.received.size()]);
    }
  }
  return frame;
}

Frame* Waiters::copy_frame(Frame& frame) {
  Frame* copy = new_frame(*frame.point, frame.self, nullptr);
  for (std::size_t i = 0; i < frame.point->kept.size(); ++i) {
    frame.point->kept[i].item->type->assign(copy->value(i), frame.value(i));
  }
  return copy;
}

void Waiters::free_frame(Frame* frame) {
  const LinkedRequest& point = *frame->point;
  for (std::size_t i = 0; i < point.kept.size(); ++i) {
    point.kept[i].item->type->destroy(frame->value(i));
  }
  memory_.deallocate(frame, point.frame_size, point.frame_alignment);
}

void Waiters::free_frames(Frame* innermost) {
  while (innermost != nullptr) free_frame(std::exchange(innermost, innermost->caller));
}

bool Waiters::is_guarded(const Frame& frame) {
  return frame.caller == nullptr && !frame.waiter->is_fork &&
         frame.routine().info().overlap != Overlap::parallel;
}

void Waiters::link(Frame& frame) {
  const std::size_t index = index_of(frame.self);
  if (index >= by_entity_.size()) by_entity_.resize(index + 1);
  Frame** place = &by_entity_[index];
  frame.previous = nullptr;
  while (!is_guarded(frame) && *place != nullptr && is_guarded(**place)) {
    frame.previous = *place;
    place = &frame.previous->next;
  }
  frame.next = std::exchange(*place, &frame);
  if (frame.next != nullptr) frame.next->previous = &frame;
}

void Waiters::unlink(Frame& frame) {
  (frame.previous != nullptr ? frame.previous->next : by_entity_[index_of(frame.self)]) =
      frame.next;
  if (frame.next != nullptr) frame.next->previous = frame.previous;
}

Waiter& Waiters::add(Frame* innermost, const Until& until, Signal id, bool is_fork) {
  Waiter& waiter = *new (memory_.allocate(sizeof(Waiter), alignof(Waiter))) Waiter{
      .innermost = innermost, .order = next_order_++, .id = id, .is_fork = is_fork};
  for (Frame* frame = innermost; frame != nullptr; frame = frame->caller) {
    frame->waiter = &waiter;
    link(*frame);
  }
  if (until.topic) {
    waiter.watch = watches_.emplace(std::pair(*until.topic, waiter.order), &waiter).first;
    waiter.is_watching = true;
  }
  schedule(waiter, until.tick);
  ++count_;
  return waiter;
}

void Waiters::stop_watching(Waiter& waiter) {
  if (std::exchange(waiter.is_watching, false)) watches_.erase(waiter.watch);
}

Frame* Waiters::remove(Waiter& waiter) {
  schedule(waiter, 0);
  stop_watching(waiter);
  Frame* innermost = waiter.innermost;
  for (Frame* frame = innermost; frame != nullptr; frame = frame->caller) unlink(*frame);
  memory_.deallocate(&waiter, sizeof(Waiter), alignof(Waiter));
  --count_;
  return innermost;
}

void Waiters::clear() {
  for (Waiter* waiter : all()) free_frames(remove(*waiter));
}

// Puts the waiter where it belongs in the heap, which has a hole at `position`.
void Waiters::settle(Waiter& waiter, std::size_t position) {
  const auto fill_from = [&](std::size_t other) {
    heap_[position] = heap_[other];
    heap_[position]->position = static_cast<std::uint32_t>(position);
    position = other;
  };
  while (position > 0 && comes_before(waiter, *heap_[(position - 1) / 2])) {
    fill_from((position - 1) / 2);
  }
  for (std::size_t child = 2 * position + 1; child < heap_.size(); child = 2 * position + 1) {
    if (child + 1 < heap_.size() && comes_before(*heap_[child + 1], *heap_[child])) ++child;
    if (!comes_before(*heap_[child], waiter)) break;
    fill_from(child);
  }
  heap_[position] = &waiter;
  waiter.position = static_cast<std::uint32_t>(position);
}

void Waiters::schedule(Waiter& waiter, std::int64_t tick) {
  if (waiter.position != Waiter::not_scheduled) {
    Waiter& last = *heap_.back();
    heap_.pop_back();
    if (&last != &waiter) settle(last, waiter.position);
    waiter.position = Waiter::not_scheduled;
  }
  waiter.due = tick;
  if (tick == 0) return;
  heap_.push_back(&waiter);
  settle(waiter, heap_.size() - 1);
}

void Waiters::rearm(Waiter& waiter, std::int64_t tick) {
  schedule(waiter, 0);
  waiter.order = next_order_++;
  schedule(waiter, tick);
}

void Waiters::postpone(const std::function<bool(const Waiter&)>& is_held) {
  std::size_t held = 0;
  for (Waiter* waiter : heap_) {
    if (!is_held(*waiter) || waiter->due == INT64_MAX) continue;
    ++waiter->due;
    ++held;
  }
  if (held == 0 || held == heap_.size()) return;
  std::ranges::make_heap(heap_,
                         [](const Waiter* a, const Waiter* b) { return comes_before(*b, *a); });
  for (std::uint32_t i = 0; Waiter* waiter : heap_) waiter->position = i++;
}

bool Waiters::wake(Topic topic, std::int64_t tick) {
  bool any = false;
  while (Waiter* waiter = first_watching(topic, next_order_)) {
    stop_watching(*waiter);
    if (waiter->due == 0 || tick < waiter->due) schedule(*waiter, tick);
    any = true;
  }
  return any;
}

void Waiters::wake_watchers_of(Entity entity, const TypeInfo* component, std::int64_t tick) {
  if (component != nullptr) {
    for (std::uint32_t i = 0; i < component->functions.size(); ++i) {
      wake(Topic::of(entity, *component, i), tick);
    }
    return;
  }
  const Topic lowest{std::to_underlying(entity), 1};
  for (auto next = watches_.lower_bound({lowest, 0});
       next != watches_.end() && next->first.first.subject == lowest.subject;
       next = watches_.lower_bound({lowest, 0})) {
    wake(next->first.first, tick);
  }
}

Waiter* Waiters::first_due(std::int64_t tick) const {
  return !heap_.empty() && heap_[0]->due <= tick ? heap_[0] : nullptr;
}

Waiter* Waiters::first_watching(Topic topic, std::uint64_t order, std::uint64_t from) const {
  const auto first = watches_.lower_bound({topic, from});
  return first != watches_.end() && first->first < std::pair(topic, order) ? first->second
                                                                           : nullptr;
}

void Waiters::find_subjects(const NodeInfo& event, std::pmr::vector<Entity>& subjects) const {
  for (const auto& [watch, waiter] : watches_) {
    const Entity subject{watch.first.subject};
    if (watch.first == Topic::of(subject, event)) subjects.push_back(subject);
  }
}

Frame* Waiters::frames_of(Entity entity) const {
  Frame* first = index_of(entity) < by_entity_.size() ? by_entity_[index_of(entity)] : nullptr;
  return first != nullptr && first->self == entity ? first : nullptr;
}

std::vector<Waiter*> Waiters::all() const {
  std::vector<Waiter*> waiters;
  waiters.reserve(count_);
  for (const Frame* frame : by_entity_) {
    for (; frame != nullptr; frame = frame->next) {
      if (frame->caller == nullptr) waiters.push_back(frame->waiter);
    }
  }
  std::ranges::sort(waiters, {}, &Waiter::order);
  return waiters;
}

}  // namespace magnetar::runtime
