#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "project/watching/notifier.hpp"
#include "project/watching/tree.hpp"

namespace magnetar::watching {

// Says which of a project's files have been saved, once that is over. Editors save in several
// steps, and often several files at once, so it waits until all that have changed are at rest.
class FileWatcher {
 public:
  using Time = std::chrono::steady_clock::time_point;
  enum class Method : bool { inotify, polling };

  // How long a file must be left alone: usually; if it is missing, empty or no whole JSON; and if
  // its writer still has it open.
  static constexpr std::chrono::milliseconds short_rest{25};
  static constexpr std::chrono::milliseconds long_rest{400};
  static constexpr std::chrono::milliseconds longest_rest{5000};
  // A file that never rests, such as a log, holds the others up for no longer than this.
  static constexpr std::chrono::milliseconds longest_delay{1000};
  static constexpr std::chrono::milliseconds polling_interval{200};

  explicit FileWatcher(const Target& target, Method method = Method::inotify);

  // Those that have changed, come or gone, from the root and sorted. Call it often: it never waits.
  std::vector<std::string> take(Time now);
  [[nodiscard]] std::vector<std::string> files() const { return tree_.files(); }
  // Sorted, so the root is first.
  [[nodiscard]] auto folders() const { return tree_.folders(); }
  // Why it has had to fall back on polling, as a phrase. It says so once.
  std::optional<std::string> take_fault() { return std::exchange(fault_, std::nullopt); }

 private:
  struct Unsettled {
    Time first;
    Time last;
    bool was_there = false;
    std::optional<bool> looks_whole;
  };

  void look(Time now, Tree::Changes& changes);
  void scan(Time now, Tree::Changes& changes);
  bool is_at_rest(const std::string& file, Unsettled& state, Time now) const;

  Target target_;
  Tree tree_;
  std::optional<Notifier> notifier_;  // none while it polls
  std::optional<std::string> fault_;
  std::map<std::string, Unsettled> unsettled_;
  bool needs_scan_ = false;
  Time next_scan_;
  Time next_link_check_;
};

}  // namespace magnetar::watching
