#pragma once

#include <fmt/format.h>

#include <expected>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "blueprint/runtime/installed_class.hpp"
#include "blueprint/runtime/saves/graph_notes.hpp"

namespace magnetar::runtime {

// A value, or why what was saved or suspended no longer fits the project.
template <class T>
using Fitted = std::expected<T, std::string>;

template <class... Arguments>
std::unexpected<std::string> misfit(fmt::format_string<Arguments...> text, Arguments&&... parts) {
  return std::unexpected(fmt::format(text, std::forward<Arguments>(parts)...));
}

// A place where a frame can wait, in the terms that a save uses.
struct Point {
  // One of the frame's values.
  struct Held {
    std::string name;
    std::vector<std::string> was;
    const Value* initial = nullptr;  // unless that is its type's default

    // What a node keeps for itself, such as a loop's end, has no default that would make sense.
    [[nodiscard]] bool is_working_of_a_node() const {
      return name.contains(".:") || name.ends_with(".(state)") || name.ends_with(".(wait)");
    }
    [[nodiscard]] std::string node() const { return name.substr(0, name.rfind('.')); }
  };

  // Whether the call that is made here could have led to that frame.
  [[nodiscard]] bool reaches(Entity self, const Routine& callee) const;

  const LinkedRequest* request = nullptr;
  std::string_view kind;       // "call", "delay", "condition", "event", "node" or "timer"
  std::string_view node_type;  // of a "node"; a call in the background has none
  const GraphNotes::Call* call = nullptr;
  const LinkedRequest* awaited = nullptr;  // of a wait for an event
  std::vector<Held> values;                // as `request->kept`
};

// How a frame waited. A save that was written by hand may leave out the type.
struct Way {
  std::string_view kind;
  std::optional<std::string_view> type;
};

// The points of a game. A class's are gathered when they are first asked for.
class Points {
 public:
  explicit Points(NotesByGraph notes) : notes_(std::move(notes)) {}

  const Point& of(const LinkedRequest& request);
  // Null if the function has no such node, or if that does not wait.
  const Point* find(const InstalledClass& owner, std::uint32_t function, std::string_view node);
  // Where a frame goes on that waited at the node, in the version of the routine that `author`
  // wrote. It called `callee`, or with none, waited in the way `wait`. Null if it is to be left
  // out.
  Fitted<const Point*> fit(const Routine& routine, const TypeInfo* author, std::string_view node,
                           const Way& wait, const Routine& callee);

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

// Whether the one can be called with the arguments of the other.
Fitted<void> fit_handler(const Routine& dispatcher, const Routine& handler);

// The topic that a request to wait for an event names, on that entity.
Topic topic_of(const LinkedRequest& awaited, Entity entity);

}  // namespace magnetar::runtime
