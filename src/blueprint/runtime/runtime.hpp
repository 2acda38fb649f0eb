#pragma once

// Activations, whichever back end runs them: starting, suspending and resuming them.
//
// To suspend, each function on the call stack saves a frame and returns. To resume, the runtime
// calls them again from the inside out, each with its frame and then with its callee's results. So
// a back end needs nothing but calls and returns, and can resume what another suspended.

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "blueprint/runtime/fault_log.hpp"
#include "blueprint/runtime/installed_class.hpp"
#include "blueprint/runtime/jobs.hpp"
#include "blueprint/runtime/listeners.hpp"
#include "blueprint/runtime/node_times.hpp"
#include "blueprint/runtime/waiters.hpp"
#include "engine/behaviours.hpp"
#include "engine/game_world.hpp"

namespace magnetar::runtime {

class Workshop;

class Runtime final : public Behaviours {
 public:
  // An activation or timer that has an id.
  struct Named {
    Waiter* waiter = nullptr;  // null while it runs
    bool is_timer = false;
    std::int64_t period = 0;  // in ticks, of a timer that repeats
    std::int64_t paused = 0;  // the ticks that a paused timer has left
  };

  // What an activation has to spend. One that another starts hands the rest back.
  struct Allowance {
    long long steps;
    int depth;
  };

  // An activation while it runs.
  struct Running {
    Running(Runtime& host, const Routine& started, const Allowance& allowance);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

    Runtime& runtime;
    Running* outer;
    Routine routine;  // has no owner in a fork
    Routine root;     // in which it began, fork or not
    Activation activation;
    std::uint32_t outer_site = NodeTimes::no_site;  // that was being timed
    std::uint32_t outer_call;                       // what `calling` was
    const InstalledClass* ticking = nullptr;        // if it is the tick of all that one's instances
    std::uint16_t tag = 0;  // by which a debugger knows it again after a wait

    Signal id = Signal::none;
    bool has_waited = false;
    bool is_dropped = false;
    Frame* resuming = nullptr;   // until its function has restored it
    Frame* callers = nullptr;    // of the function that was resumed
    Frame* innermost = nullptr;  // of the frames that are being saved
    Frame* outermost = nullptr;
    Waiters::Until until;
  };

  // Is told what code that was compiled with probes does.
  class Inspector {
   public:
    virtual ~Inspector() = default;
    virtual void probe(Running& running, const LinkedRequest& request, void* const* operands) = 0;
    // It has ended, or begun to wait.
    virtual void leave(const Running& running) = 0;
  };

  static constexpr std::uint32_t no_call = UINT32_MAX;

  // A budget of 0 is no limit.
  Runtime(GameWorld& game_world, std::int64_t step_budget, FaultLog::Sink sink);
  ~Runtime() override;
  static Runtime& of(const Context& context);

  // For a back end, which then links its code to the requests and sets `code`.
  InstalledClass& install(const TypeInfo& type, const std::string& file,
                          std::span<const Location> sites, std::span<const Request> requests);
  // For a request that only one version of a class's code makes. Its sites begin at `first_site`.
  LinkedRequest& link(const Request& request, InstalledClass& home, std::uint32_t first_site,
                      std::deque<LinkedRequest>& into);
  // A constant for linked code to hold.
  [[nodiscard]] Value constant(const Value& value) const;
  // Null for a type that has no code.
  [[nodiscard]] InstalledClass* class_of(const TypeInfo& type) const;
  // The caller's steps and depth are in `activation`. Gives false if that has failed.
  bool serve(Activation& activation, LinkedRequest& request, void* const* operands);

  std::expected<Called, std::string_view> run(Pool& pool, Entity entity, std::size_t function,
                                              void* const* values) override;
  void tick(Pool& pool, std::size_t function, std::size_t count, double delta_time) override;
  void announce(Entity entity, const NodeInfo& event, void* const* values) override;
  void broadcast(const NodeInfo& event, void* const* values) override;
  [[nodiscard]] bool is_awaited(const NodeInfo& event) const override;
  void report(const Diagnostic& diagnostic) override { faults.report(diagnostic); }
  void postpone_paused() override;
  void resume_due() override;
  void forget(Entity entity, Pool* pool) override;
  void raise(Signal signal) override;
  [[nodiscard]] bool is_busy() const override;
  [[nodiscard]] std::uint64_t hash() const override;

  // The ticks that have passed for the running activation, which leaves out those that it was held.
  [[nodiscard]] std::int64_t clock() const;
  // The id of the activation that is running. It is raised as a signal when that has ended.
  Signal current_id();
  // Ends a waiter, or has a running activation dropped at its next wait.
  void cancel(Signal id);
  // Starts the job, and has the node wait for it; `jobs->take(wait.signal())` then gives it back.
  void wait_for(Wait& wait, std::unique_ptr<Job> job, Jobs::Kind kind = Jobs::Kind::blocks);

  // The innermost activation that is running, or null.
  [[nodiscard]] Running* running() const { return running_; }
  // Whether a worker thread still has its code.
  [[nodiscard]] bool is_in_use() const;

  GameWorld& world;
  FaultLog faults;
  std::optional<NodeTimes> node_times;
  Inspector* inspector = nullptr;
  // The site of the node whose C++ is running, for the report of a crash.
  volatile std::uint32_t calling = no_call;
  bool notes_calls = false;  // whether bytecode that is linked from now on keeps that up to date
  bool traces_events = false;
  bool is_for_worker = false;
  // Installs the same classes in another runtime, for a worker thread.
  std::function<void(Runtime&)> install_again;

  // With the world, these are the whole state of a game between two ticks.
  Waiters waiters;
  Listeners listeners;
  std::pmr::unsynchronized_pool_resource memory;
  std::pmr::map<Signal, Named> named{&memory};
  // The arguments of events that wait for their turn, each oldest first.
  std::pmr::map<Routine, std::pmr::deque<std::pmr::vector<Value>>> queued{&memory};

 private:
  friend class Handover;
  friend class SavedGames;
  friend class Services;
  friend class Workshop;

  enum class Ending : std::uint8_t { finished, waiting, failed };

  [[nodiscard]] Allowance fresh_allowance() const;
  bool enter(Activation& activation, const Routine& routine, void* const* values);
  Ending start(const Routine& routine, void* const* values, Allowance& allowance);
  Ending resume(Running& running, Frame* innermost);
  void resume(Waiter& waiter, Allowance& allowance);
  void start_fork(Frame* frame, Allowance& allowance);
  Ending conclude(Running& running, bool succeeded);
  [[nodiscard]] bool has_lost_entity(const Frame* innermost) const;
  // Visits what the frame's nodes from C++ have asked to wait for.
  template <class Visit>
  void each_wake(Frame& frame, Visit visit) const {
    for (std::size_t i = 0; i < frame.point->kept.size(); ++i) {
      if (frame.point->kept[i].item->type != &world.catalogue.types.wake) continue;
      visit(*static_cast<detail::Wake*>(frame.value(i)));
    }
  }
  void drop(Waiter& waiter);
  void retire(Signal id);
  void fire_timer(Waiter& waiter);

  // In pausing.cpp.
  [[nodiscard]] bool ignores_pause(const Routine& outermost) const;
  [[nodiscard]] bool is_held(const Waiter& waiter) const;

  // In events.cpp.
  void announce(Entity entity, const NodeInfo& event, void* const* values, std::uint64_t fired_at,
                bool heeds_pause);
  Ending fire(const Routine& event, void* const* values, Allowance& allowance);
  bool admits(const Routine& event, void* const* values);
  [[nodiscard]] bool is_waiting(const Routine& event) const;
  [[nodiscard]] bool is_under_way(const Routine& event) const;
  void end_activations_of(const Routine& event);
  void start_queued(const Routine& event);
  void notify(Topic topic, std::uint64_t fired_at, void* const* values, Allowance& allowance,
              bool heeds_pause = false);

  long long step_budget_;
  std::deque<InstalledClass> classes_;
  std::vector<InstalledClass*> classes_by_id_;
  Running* running_ = nullptr;
  bool has_stalled_queues_ = false;  // whose waiter was dropped
  std::vector<Signal> finished_jobs_;
  std::unique_ptr<Workshop> workshop_;

 public:
  std::unique_ptr<Jobs> jobs = std::make_unique<Jobs>();  // last, so that its threads end first
};

}  // namespace magnetar::runtime
