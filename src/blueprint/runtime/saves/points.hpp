#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "blueprint/runtime/installed_class.hpp"
#include "blueprint/runtime/saves/graph_notes.hpp"

namespace magnetar::runtime {

// A place where a frame can wait, in the terms that a save uses.
struct Point {
  // One of the frame's values.
  struct Held {
    std::string name;
    std::vector<std::string> was;
    const Value* initial = nullptr;  // unless that is its type's default
  };

  // Whether the call that is made here could have led to that frame.
  [[nodiscard]] bool reaches(Entity self, const Routine& callee) const;

  const LinkedRequest* request = nullptr;
  std::string_view kind;  // "call", "delay", "condition", "event", "node" or "timer"
  const GraphNotes::Call* call = nullptr;
  const LinkedRequest* awaited = nullptr;  // of a wait for an event
  std::vector<Held> values;                // as `request->kept`
};

// The points of a game. A class's are gathered when they are first asked for.
class Points {
 public:
  explicit Points(NotesByGraph notes) : notes_(std::move(notes)) {}

  const Point& of(const LinkedRequest& request);
  // Null if the function has no such node, or if that does not wait.
  const Point* find(const InstalledClass& owner, std::uint32_t function, std::string_view node);

 private:
  using ByNode = std::map<std::pair<std::uint32_t, std::string_view>, Point>;

  const ByNode& within(const InstalledClass& owner);
  [[nodiscard]] Point describe(const LinkedRequest& request) const;

  NotesByGraph notes_;
  std::unordered_map<const InstalledClass*, ByNode> by_class_;
};

// A function as its author declared it: once it is overridden, it has another name and kind.
inline const FunctionInfo& as_written(const FunctionInfo& function) {
  return function.author->functions[function.place];
}

// The topic that a request to wait for an event names, on that entity.
Topic topic_of(const LinkedRequest& awaited, Entity entity);

}  // namespace magnetar::runtime
