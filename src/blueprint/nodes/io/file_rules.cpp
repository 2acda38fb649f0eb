#include "blueprint/nodes/io/file_rules.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>

#include "core/ascii.hpp"

namespace magnetar::nodes::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;
constexpr int most_links = 40;

fs::path below(const fs::path& folder, std::string_view path) {
  const fs::path whole = (folder / fs::path(path).relative_path()).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

bool is_from_home(std::string_view path) { return path == "~" || path.starts_with("~/"); }

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

bool is_within_any(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders, [&](const fs::path& one) { return is_within(path, one); });
}

// Also where a folder has two names, as under a bind mount or on a disk that ignores case.
bool is_within_by_identity(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (!fs::is_symlink(above, ignored) && fs::equivalent(above, folder, ignored)) return true;
  }
  return is_within(path, folder);
}

// Unlike `fs::weakly_canonical`, this follows a link to what is not there yet, and cannot fail, so
// that a refusal says nothing of what lies outside. A link in a loop is left for `open` to reject.
fs::path without_links(const fs::path& path) {
  std::deque<fs::path> rest(path.begin(), path.end());
  fs::path real;
  for (int links = 0; !rest.empty();) {
    const fs::path name = std::move(rest.front());
    rest.pop_front();
    if (name.empty() || name == ".") continue;
    real = name == ".." ? real.parent_path() : real / name;
    std::error_code is_no_link;
    const fs::path target = fs::read_symlink(real, is_no_link);
    if (is_no_link || ++links > most_links) continue;
    real = real.parent_path();
    rest.insert(rest.begin(), target.begin(), target.end());
  }
  return real;
}

}  // namespace

PathRoots::PathRoots(const Permissions& permissions)
    : project_(permissions.project_folder),
      saves_(permissions.save_folder),
      readable_(permissions.readable),
      writable_(permissions.writable) {
  if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/') home_ = home;
}

Attempt<fs::path> PathRoots::absolute(std::string_view path) const {
  // A path from the root is this machine's, on which a name may hold a backslash.
  std::string slashed(path);
  if (!path.starts_with('/')) std::ranges::replace(slashed, '\\', '/');
  std::string_view rest = slashed;
  if (rest.contains('\0')) return failure(path, "is no path: it holds a NUL");
  if (rest.size() > longest_path) return failure(path, "is too long for a path");
  if (ascii::take(rest, "project:")) return below(project_, rest);
  if (ascii::take(rest, "saves:")) return below(saves_, rest);
  if (is_from_home(rest)) {
    if (home_.empty()) return failure(path, "cannot be found, as HOME is not set");
    return below(home_, rest.substr(1));
  }
  if (const std::size_t slash = rest.find('/');
      slash != std::string::npos && rest.substr(0, slash).ends_with(':')) {
    return failure(path, "has an unknown start: write project:/ or saves:/");
  }
  return below(rest.starts_with('/') ? "/" : saves_, rest);
}

FileRules::FileRules(const PathRoots& roots) : roots_(roots) {
  const auto add_root = [&](const fs::path& folder) {
    all_roots_.push_back(folder);
    return all_roots_.emplace_back(without_links(folder));
  };
  const auto add_granted = [&](const Grant& grant, std::vector<fs::path>& folders) {
    if (grant.is_total) folders.emplace_back("/");
    for (const std::string& item : grant.items) {
      const bool is_relative = !item.starts_with('/') && !is_from_home(item);
      if (const auto folder = roots.absolute(is_relative ? "project:" + item : item)) {
        folders.push_back(add_root(*folder));
      }
    }
  };
  project_ = add_root(roots.project_);
  saves_ = add_root(roots.saves_);
  std::error_code ignored;
  has_subfolders_ = fs::exists(project_ / "magnetar.toml", ignored);
  writable_.push_back(saves_);
  add_granted(roots.writable_, writable_);
  readable_ = writable_;
  add_granted(roots.readable_, readable_);
}

bool FileRules::may_read(const fs::path& real) const {
  const auto is_hidden = [](const fs::path& name) {
    return name != "." && name.native().starts_with('.');
  };
  if (is_within_any(real, readable_)) return true;
  // A loose blueprint may lie in the user's home folder, all of which is not its project.
  const bool is_in_project = has_subfolders_ ? is_within(real, project_)
                                             : real == project_ || real.parent_path() == project_;
  std::error_code ignored;
  return is_in_project && std::ranges::none_of(real.lexically_relative(project_), is_hidden) &&
         (has_subfolders_ || real == project_ || !fs::is_directory(real, ignored));
}

// A settings file anywhere counts, since one above a loose blueprint would become its project's.
bool FileRules::is_protected(const fs::path& real) const {
  if (ascii::equal_ignoring_case(real.filename().native(), "magnetar.toml")) return true;
  const bool project_holds_saves = saves_ != project_ && is_within(saves_, project_);
  return !(project_holds_saves && is_within(real, saves_)) && is_within_by_identity(real, project_);
}

// To put something else in the place of such a folder would change what the permissions mean.
bool FileRules::holds_a_root(const fs::path& real) const {
  std::error_code ignored;
  const bool is_link = fs::is_symlink(real, ignored);
  return std::ranges::any_of(all_roots_, [&](const fs::path& root) {
    return is_link ? is_within(root, real) : is_within_by_identity(root, real);
  });
}

Attempt<Place> FileRules::find(std::string_view path, Use use) const {
  const Attempt<fs::path> named = roots_.absolute(path);
  if (!named) return std::unexpected(named.error());
  const fs::path real = use == Use::rearrange
                            ? without_links(named->parent_path()) / named->filename()
                            : without_links(*named);
  if (use == Use::read) {
    if (!may_read(real)) {
      return refusal(path, "is not among the files that the game may read", "files.read",
                     R"(["its folder"])");
    }
  } else if (is_protected(real)) {
    return failure(path, "belongs to a project, which a game cannot change: use the save folder");
  } else if (!is_within_any(real, writable_)) {
    return refusal(path, "is not among the files that the game may change", "files.write",
                   R"(["its folder"])");
  } else if (use == Use::rearrange && holds_a_root(real)) {
    return failure(path, "is or holds one of the game's own folders, which stay where they are");
  }
  return Place{std::string(path), real};
}

}  // namespace magnetar::nodes::io
