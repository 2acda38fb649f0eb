#include "core/held_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>

namespace magnetar {

namespace fs = std::filesystem;

HeldFolder::HeldFolder(fs::path path)
    : path_(std::move(path)),
      lock_(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)) {}

std::expected<HeldFolder, std::error_code> HeldFolder::make(const fs::path& parent,
                                                            std::string_view prefix) {
  while (true) {
    std::string name = parent / (std::string(prefix) + "XXXXXX");
    if (::mkdtemp(name.data()) == nullptr)
      return std::unexpected(std::error_code(errno, std::generic_category()));
    HeldFolder made(name);
    // Where the file system has no locks, no folder passes for abandoned either.
    while (::flock(made.lock_.number(), LOCK_EX) != 0 && errno == EINTR) continue;
    // Until now another process could take it for abandoned, and remove it.
    if (::access(name.c_str(), F_OK) == 0 || errno != ENOENT) return made;
  }
}

std::vector<HeldFolder> HeldFolder::abandoned(const fs::path& parent, std::string_view prefix) {
  std::vector<HeldFolder> found;
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->path().filename().native().starts_with(prefix)) continue;
    HeldFolder folder(entry->path());
    struct stat status{};
    if (::fstat(folder.lock_.number(), &status) == 0 && status.st_uid == ::geteuid() &&
        ::flock(folder.lock_.number(), LOCK_EX | LOCK_NB) == 0) {
      found.push_back(std::move(folder));
    }
  }
  return found;
}

void HeldFolder::remove() const {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

}  // namespace magnetar
