#include "blueprint/nodes/io/open_folder.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace magnetar::nodes::io {
namespace {

constexpr int folder_flags = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
constexpr mode_t new_folder_mode = 0777;  // before the umask

}  // namespace

Descriptor open_folder(const std::filesystem::path& real) {
  // With no link and no "..", the path cannot leave the folder that it names.
  const open_how how{.flags = folder_flags, .resolve = RESOLVE_NO_SYMLINKS};
  Descriptor folder(
      static_cast<int>(::syscall(SYS_openat2, AT_FDCWD, real.c_str(), &how, sizeof how)));
  // Kernels before 5.6 lack the call, and sandboxes that do not know it answer EPERM.
  if (!folder && (errno == ENOSYS || errno == EPERM)) return walk_to_folder(real, false);
  return folder;
}

Descriptor walk_to_folder(const std::filesystem::path& real, bool makes_missing) {
  Descriptor folder(::open("/", folder_flags));
  for (const std::filesystem::path& name : real.relative_path()) {
    if (!folder) break;
    Descriptor inner(::openat(folder.number(), name.c_str(), folder_flags));
    if (!inner && errno == ENOENT && makes_missing &&
        (::mkdirat(folder.number(), name.c_str(), new_folder_mode) == 0 || errno == EEXIST)) {
      inner = Descriptor(::openat(folder.number(), name.c_str(), folder_flags));
    }
    folder = std::move(inner);
  }
  return folder;
}

}  // namespace magnetar::nodes::io
