#include "project/watching/file_watcher.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "json/read.hpp"
#include "project/watching/role.hpp"

namespace magnetar::watching {
namespace {

namespace fs = std::filesystem;

// So that scanning a large project takes no more than a tenth of the time.
constexpr int rest_per_scan = 9;

bool looks_whole(const fs::path& path, Role role) {
  std::error_code error;
  if (fs::file_size(path, error) == 0 || error) return false;
  Diagnostics ignored;
  return role != Role::document || json::parse(read_text(path).value_or(""), "", ignored);
}

}  // namespace

FileWatcher::FileWatcher(const Target& target, Method method) : target_(target), tree_(target) {
  if (method == Method::inotify) notifier_.emplace(target.root);
  Tree::Changes all;
  scan({}, all);
}

void FileWatcher::scan(Time now, Tree::Changes& changes) {
  const Time start = Time::clock::now();
  if (notifier_) notifier_->begin_scan();
  tree_.scan(
      [&](const std::string& folder) {
        if (notifier_) notifier_->add(folder);
      },
      changes);
  if (notifier_) notifier_->end_scan();
  if (notifier_ && !notifier_->fault().empty()) {
    fault_ = notifier_->fault();
    notifier_.reset();
  }
  needs_scan_ = !notifier_;
  next_scan_ = now + std::max<Time::duration>((Time::clock::now() - start) * rest_per_scan,
                                              notifier_ ? short_rest : polling_interval);
}

void FileWatcher::look(Time now, Tree::Changes& changes) {
  if (!notifier_) return;
  const Notifier::News news = notifier_->take();
  needs_scan_ |= news.needs_scan;
  for (const std::string& file : news.files) needs_scan_ |= !tree_.touch(file, changes);
  if (now < next_link_check_) return;
  next_link_check_ = now + polling_interval;
  tree_.check_links(changes);
}

std::vector<std::string> FileWatcher::take(Time now) {
  Tree::Changes changes;
  look(now, changes);
  const bool is_behind = needs_scan_ && now < next_scan_;
  if (needs_scan_ && !is_behind) scan(now, changes);
  for (const auto& [file, was_there] : changes) {
    Unsettled& state = unsettled_.try_emplace(file, now, now, was_there).first->second;
    state.last = now;
    state.looks_whole.reset();
  }
  if (is_behind) return {};

  std::vector<std::string> saved;
  bool is_overdue = false;
  for (auto& [file, state] : unsettled_) {
    if (is_at_rest(file, state, now)) saved.push_back(file);
    is_overdue |= now - state.first >= longest_delay;
  }
  if (saved.size() != unsettled_.size() && !is_overdue) return {};
  std::erase_if(saved, [&](const std::string& file) {
    return !unsettled_.extract(file).mapped().was_there && !tree_.has(file);
  });
  return saved;
}

bool FileWatcher::is_at_rest(const std::string& file, Unsettled& state, Time now) const {
  const Time::duration rest = now - state.last;
  if (rest < short_rest) return false;
  if (notifier_ && notifier_->is_being_written(file)) return rest >= longest_rest;
  // One that came and went was an editor's draft, and is not worth waiting for.
  if (rest >= long_rest || (!state.was_there && !tree_.has(file))) return true;
  if (!state.looks_whole)
    state.looks_whole = looks_whole(target_.root / file, role_of(file, target_));
  return *state.looks_whole;
}

}  // namespace magnetar::watching
