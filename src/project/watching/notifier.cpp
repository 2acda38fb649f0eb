#include "project/watching/notifier.hpp"

#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <system_error>
#include <utility>

namespace magnetar::watching {
namespace {

constexpr unsigned of_itself = IN_DELETE_SELF | IN_MOVE_SELF;
constexpr unsigned wanted = IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE |
                            IN_ATTRIB | of_itself | IN_ONLYDIR | IN_EXCL_UNLINK;

// On these, inotify works but hears only of what is changed through this machine's kernel.
bool is_shared(const std::filesystem::path& folder) {
  // NFS, CIFS, SMB2, 9P and FUSE. Older kernels' headers lack some of their names.
  constexpr std::array<std::uint32_t, 5> kinds{0x6969, 0xFF534D42, 0xFE534D42, 0x01021997,
                                               0x65735546};
  struct statfs status{};
  return ::statfs(folder.c_str(), &status) == 0 &&
         std::ranges::contains(kinds, static_cast<std::uint32_t>(status.f_type));
}

std::string phrase_for(int error) {
  if (error == ENOSPC) return "the limit fs.inotify.max_user_watches has been reached";
  if (error == EMFILE) return "the limit fs.inotify.max_user_instances has been reached";
  if (error == ENOENT) return "the project's folder has gone";
  return "inotify fails: " + std::generic_category().message(error);
}

}  // namespace

Notifier::Notifier(std::filesystem::path root)
    : root_(std::move(root)), descriptor_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  if (descriptor_ < 0) {
    fault_ = phrase_for(errno);
  } else if (is_shared(root_)) {
    fault_ = "the project is on a shared file system";
  }
}

Notifier::~Notifier() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void Notifier::begin_scan() { earlier_ = std::exchange(folders_, {}); }

void Notifier::add(const std::string& folder) {
  if (!fault_.empty()) return;
  const int watch = ::inotify_add_watch(descriptor_, (root_ / folder).c_str(), wanted);
  const int error = errno;
  if (watch >= 0) {
    folders_.emplace(watch, folder);
  } else if (folder.empty() || (error != ENOENT && error != ENOTDIR && error != EACCES)) {
    // Otherwise its parent will tell when it is back.
    fault_ = phrase_for(error);
  }
}

// A watch follows a folder that is moved out of the project.
void Notifier::end_scan() {
  for (const int watch : earlier_ | std::views::keys) {
    if (!folders_.contains(watch)) ::inotify_rm_watch(descriptor_, watch);
  }
  earlier_.clear();
}

Notifier::News Notifier::take() {
  News news;
  std::array<char, 16 * 1024> bytes;
  for (ssize_t size = 0; (size = ::read(descriptor_, bytes.data(), bytes.size())) > 0;) {
    for (const char* at = bytes.data(); at < bytes.data() + size;) {
      inotify_event event{};
      std::memcpy(&event, at, sizeof event);
      at += sizeof event;
      note(event.wd, event.mask, event.len == 0 ? "" : at, news);
      at += event.len;
    }
  }
  if (news.needs_scan) being_written_.clear();
  return news;
}

void Notifier::note(int watch, unsigned what, const std::string& name, News& news) {
  if ((what & IN_Q_OVERFLOW) != 0) news.needs_scan = true;
  const auto [first, last] = folders_.equal_range(watch);
  for (const std::string& folder : std::ranges::subrange(first, last) | std::views::values) {
    if (name.empty() || (what & IN_ISDIR) != 0) {
      news.needs_scan |= !name.starts_with('.');
      continue;
    }
    const std::string& file = *news.files.insert(std::filesystem::path(folder) / name).first;
    if ((what & IN_MODIFY) != 0) {
      being_written_.insert(file);
    } else if ((what & IN_ATTRIB) == 0) {
      being_written_.erase(file);
    }
  }
}

}  // namespace magnetar::watching
