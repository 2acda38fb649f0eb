#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "blueprint/runtime/runtime.hpp"
#include "blueprint/runtime/saves/points.hpp"
#include "reflect/migration.hpp"

namespace magnetar::runtime {

// Gives what waits, is bound and is queued in one runtime to its successor, which has the next
// version of the classes. It follows the rules of a saved game, with no text in between.
class Handover {
 public:
  struct Side {
    Runtime& runtime;
    Points& points;
  };

  // The world has been migrated, and nothing runs. What no longer fits is noted in `migration`.
  static void run(Side from, Side to, Migration& migration);

 private:
  // What becomes of the frames at one point, which is the same for thousands of them.
  struct Move {
    static constexpr std::size_t no_source = SIZE_MAX;

    const Point* point = nullptr;      // null if they are left out
    std::vector<std::size_t> sources;  // for each of its values
  };

  Handover(Side from, Side to, Migration& migration)
      : from_(from), to_(to), migration_(migration) {}

  Fitted<Routine> successor(const Routine& routine);
  const Fitted<Move>& move_for(const Frame& frame, const Frame* callee);
  Fitted<Move> plan_move(const Frame& frame, const Frame* callee);
  Fitted<void> move_values(Frame& frame, const Move& move, Frame& moved);
  Fitted<Frame*> move_frames(const Waiter& waiter);
  Waiters::Until until_of(const Waiter& waiter, const Frame& moved);
  void move_waiters();

  Fitted<Listeners::Binding> rebind(const Listeners::Binding& binding);
  void move_bindings();
  void move_queues();
  void note(const LinkedRequest& point, std::string message);

  Side from_;
  Side to_;
  Migration& migration_;
  // By the old point, the callee's new one, and whether the two have one entity.
  std::map<std::tuple<const LinkedRequest*, const LinkedRequest*, bool>, Fitted<Move>> moves_;
};

}  // namespace magnetar::runtime
