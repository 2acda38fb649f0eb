#pragma once

// Suspended activations. Each is a chain of frames, and each frame a point plus the values that are
// live there, in a layout that no back end or optimisation has a say in.
//
// A waiter is found in three ways, none of which searches: by when it is due (a heap), by what it
// watches (an ordered map), and by each entity on its call stack (a list through the frames).

#include <cstdint>
#include <functional>
#include <map>
#include <memory_resource>
#include <optional>
#include <vector>

#include "blueprint/runtime/installed_class.hpp"

namespace magnetar::runtime {

struct Waiter;

struct Frame {
  const LinkedRequest* point = nullptr;
  Entity self = Entity::none;
  Frame* caller = nullptr;
  Waiter* waiter = nullptr;
  Frame* previous = nullptr;  // among those of `self`
  Frame* next = nullptr;

  // The values follow, as `point->kept` says.
  [[nodiscard]] void* value(std::size_t index) {
    return reinterpret_cast<std::byte*>(this) + point->kept[index].offset;
  }
  [[nodiscard]] Routine routine() const { return {point->home, point->function, self}; }
};

struct Waiter {
  using Watches = std::pmr::map<std::pair<Topic, std::uint64_t>, Waiter*>;
  static constexpr std::uint32_t not_scheduled = UINT32_MAX;

  Frame* innermost = nullptr;
  std::int64_t due = 0;      // the tick, if it is scheduled
  std::uint64_t order = 0;   // grows with each wait that begins
  Signal id = Signal::none;  // only if something has asked for one
  Watches::iterator watch;
  std::uint32_t position = not_scheduled;  // in the heap
  bool is_watching = false;
  bool is_fork = false;   // so it belongs to no event
  std::uint16_t tag = 0;  // see `Running`

  [[nodiscard]] Frame& outermost() const;
};

class Waiters {
 public:
  // What ends a wait: whichever comes first.
  struct Until {
    std::int64_t tick = 0;  // 0 for none
    std::optional<Topic> topic;
  };

  Waiters() = default;
  Waiters(const Waiters&) = delete;
  Waiters& operator=(const Waiters&) = delete;
  ~Waiters() { clear(); }

  // Gives a point's frames their layout.
  static void lay_out(LinkedRequest& point);
  // With copies of the `kept` values; without any, and for those received, with defaults.
  Frame* new_frame(const LinkedRequest& point, Entity self, void* const* kept);
  Frame* copy_frame(Frame& frame);
  void free_frame(Frame* frame);
  // Frees the frame and its callers.
  void free_frames(Frame* innermost);

  // Takes the frames over.
  Waiter& add(Frame* innermost, const Until& until, Signal id, bool is_fork);
  // Ends the waiter, and hands its frames back.
  Frame* remove(Waiter& waiter);
  void clear();

  // Makes it due at the tick, or with 0 at none.
  void schedule(Waiter& waiter, std::int64_t tick);
  // Likewise, as a wait that begins now.
  void rearm(Waiter& waiter, std::int64_t tick);
  // Makes each that is scheduled, and that `is_held`, due a tick later.
  void postpone(const std::function<bool(const Waiter&)>& is_held);
  // Has all that watch the topic be due at the tick. Gives whether there were any.
  bool wake(Topic topic, std::int64_t tick);
  // Likewise, for every event of the entity; with a class, for those that it declares or inherits.
  void wake_watchers_of(Entity entity, const TypeInfo* component, std::int64_t tick);

  // The oldest that is due by the tick, or null.
  [[nodiscard]] Waiter* first_due(std::int64_t tick) const;
  // The oldest that watches the topic and began to wait before `order`, but not before `from`.
  [[nodiscard]] Waiter* first_watching(Topic topic, std::uint64_t order,
                                       std::uint64_t from = 0) const;
  // Adds the entities on which the event is waited for.
  void find_subjects(const NodeInfo& event, std::pmr::vector<Entity>& subjects) const;
  // An entity's frames, through `next`. Those that are `is_guarded` come first.
  [[nodiscard]] Frame* frames_of(Entity entity) const;
  // Whether it is the outermost frame of an event whose activations may not simply overlap.
  static bool is_guarded(const Frame& frame);
  // Oldest first.
  [[nodiscard]] std::vector<Waiter*> all() const;

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::span<Waiter* const> scheduled() const { return heap_; }
  [[nodiscard]] bool is_any_watching() const { return !watches_.empty(); }
  [[nodiscard]] std::uint64_t next_order() const { return next_order_; }

 private:
  void link(Frame& frame);
  void unlink(Frame& frame);
  void stop_watching(Waiter& waiter);
  void settle(Waiter& waiter, std::size_t position);

  std::pmr::unsynchronized_pool_resource memory_{{.max_blocks_per_chunk = 512}};
  std::vector<Waiter*> heap_;
  Waiter::Watches watches_{&memory_};
  std::vector<Frame*> by_entity_;
  std::size_t count_ = 0;
  std::uint64_t next_order_ = 0;
};

}  // namespace magnetar::runtime
