#include "project/watching/tree.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "project/build_marker.hpp"
#include "project/watching/role.hpp"

namespace magnetar::watching {
namespace {

namespace fs = std::filesystem;

// A folder that has one of these is another project, or the output of a build.
constexpr std::array<std::string_view, 3> fences{settings_file, build_marker, "CMakeCache.txt"};

}  // namespace

std::optional<Tree::Entry> Tree::look_at(const std::string& name) const {
  const fs::path path = target_.root / name;
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return std::nullopt;
  const bool is_link = S_ISLNK(status.st_mode);
  if (is_link && ::stat(path.c_str(), &status) != 0) return Entry{.is_link = true};
  // Reading a pipe could take for ever.
  if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return std::nullopt;
  const std::int64_t changed = status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec;
  return Entry{{status.st_ino, status.st_size, changed}, is_link, S_ISDIR(status.st_mode)};
}

// The index of assets follows no link to a folder.
bool Tree::matters(const std::string& file, bool is_behind_link) const {
  const Role role = role_of(file, target_);
  return is_behind_link ? role == Role::code : role != Role::none;
}

bool Tree::should_enter(const std::string& folder, bool is_link) const {
  const fs::path path = folder;
  if (!target_.has_subfolders() || path.filename().native().starts_with('.')) return false;
  if (is_link && folder != sources_folder && folder != plugins_folder &&
      path.parent_path() != plugins_folder) {
    return false;
  }
  std::error_code ignored;
  return std::ranges::none_of(fences, [&](std::string_view fence) {
    return fs::exists(target_.root / path / fence, ignored);
  });
}

void Tree::list(const std::string& folder, bool is_behind_link, const Enter& enter) {
  enter(folder);
  folders_[folder] = is_behind_link;
  std::error_code error;
  for (fs::directory_iterator item(target_.root / folder, error);
       !error && item != fs::directory_iterator(); item.increment(error)) {
    const std::string name = folder / item->path().filename();
    const std::optional<Entry> entry = look_at(name);
    if (!entry) continue;
    if (entry->is_folder) {
      if (should_enter(name, entry->is_link)) list(name, is_behind_link || entry->is_link, enter);
    } else if (matters(name, is_behind_link)) {
      files_[name] = entry->stamp;
      if (entry->is_link) links_.insert(name);
    }
  }
}

void Tree::scan(const Enter& enter, Changes& changes) {
  std::map<std::string, Stamp> before = std::exchange(files_, {});
  links_.clear();
  folders_.clear();
  list("", false, enter);
  for (const auto& [file, stamp] : files_) {
    const auto old = before.extract(file);
    if (old.empty() || old.mapped() != stamp) changes.emplace_back(file, !old.empty());
  }
  for (const std::string& file : before | std::views::keys) changes.emplace_back(file, true);
}

bool Tree::touch(const std::string& file, Changes& changes) {
  const fs::path path = file;
  const auto folder = folders_.find(path.parent_path());
  if (folder == folders_.end()) return true;
  if (!folder->first.empty() && std::ranges::contains(fences, path.filename().native()))
    return false;
  const std::optional<Entry> entry = look_at(file);
  if (folders_.contains(file) || (entry && entry->is_folder)) return false;
  if (!matters(file, folder->second)) return true;
  changes.emplace_back(file, files_.erase(file) != 0);
  links_.erase(file);
  if (entry) files_[file] = entry->stamp;
  if (entry && entry->is_link) links_.insert(file);
  return true;
}

void Tree::check_links(Changes& changes) {
  for (const std::string& link : links_) {
    const Stamp now = look_at(link).value_or(Entry()).stamp;
    if (std::exchange(files_[link], now) != now) changes.emplace_back(link, true);
  }
}

std::vector<std::string> Tree::files() const {
  return files_ | std::views::keys | std::ranges::to<std::vector>();
}

}  // namespace magnetar::watching
