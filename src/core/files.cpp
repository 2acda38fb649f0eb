#include "core/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/descriptor.hpp"
#include "core/text_encoding.hpp"

namespace magnetar {
namespace {

namespace fs = std::filesystem;

constexpr mode_t permission_bits = 07777;
constexpr mode_t write_bits = S_IWUSR | S_IWGRP | S_IWOTH;
constexpr mode_t new_file_mode = 0666;  // before the umask
constexpr int link_limit = 40;
constexpr std::size_t largest_text = std::size_t{256} << 20;
constexpr std::size_t largest_file = std::size_t{2} << 30;
constexpr int patience_for_pipe_ms = 500;

std::unexpected<std::string> cannot_be(std::string_view done, int error = errno) {
  return std::unexpected(
      fmt::format("cannot be {}: {}", done, std::generic_category().message(error)));
}

Descriptor open_file(const fs::path& path, int flags, mode_t mode = 0) {
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, mode));
}

// Unlike `fs::canonical`, this also follows a link to a file that is not there yet.
fs::path follow_links(fs::path path) {
  for (int links = 0; links < link_limit; ++links) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

// The name leaves out the target's own, which may already be as long as a name can be.
fs::path draft_name() {
  static std::atomic<std::uint64_t> count;
  return fmt::format(".magnetar-{}-{}.tmp", ::getpid(), count++);
}

// These give false with the reason in `errno`.

bool copy_permissions(const struct stat& original, const Descriptor& file) {
  // Only a privileged process may give a file away, and saving matters more than who owns it.
  std::ignore = ::fchown(file.number(), original.st_uid, original.st_gid);
  return ::fchmod(file.number(), original.st_mode & permission_bits) == 0;
}

// Writes a draft beside `target`, and renames it once it is safely on disk.
std::expected<void, std::string> replace(const fs::path& target, const struct stat* original,
                                         std::string_view bytes) {
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const mode_t mode = original != nullptr ? S_IRUSR | S_IWUSR : new_file_mode;
  while (true) {
    const fs::path draft = folder / draft_name();
    const Descriptor file = open_file(draft, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (!file) {
      if (errno == EEXIST) continue;
      if (errno == ENOENT) return std::unexpected("cannot be written: its folder does not exist");
      return cannot_be("written");
    }
    if (!file.write_all(bytes) || (original != nullptr && !copy_permissions(*original, file)) ||
        ::fsync(file.number()) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) {
      const int error = errno;
      ::unlink(draft.c_str());
      return cannot_be("written", error);
    }
    // The new bytes are in place by now, so a file system that cannot sync a folder is no failure.
    if (const Descriptor entries = open_file(folder, O_RDONLY | O_DIRECTORY)) {
      ::fsync(entries.number());
    }
    return {};
  }
}

std::unexpected<std::string> missing(const fs::path& path) {
  const fs::path target = follow_links(path);
  if (target == path) return std::unexpected<std::string>("does not exist");
  return std::unexpected(fmt::format("is a link to {}, which does not exist", target.string()));
}

std::unexpected<std::string> larger_than(std::size_t most) {
  return std::unexpected(fmt::format("is larger than the limit of {} MiB", most >> 20));
}

// Git names it for a version that does not exist.
bool is_null_device(const struct stat& status) {
  struct stat null{};
  return S_ISCHR(status.st_mode) && ::stat("/dev/null", &null) == 0 &&
         null.st_rdev == status.st_rdev;
}

// `size` is only a guess: a pipe has none, and a file may grow.
std::expected<std::string, std::string> read_to_end(const Descriptor& file, std::size_t size,
                                                    std::size_t most) {
  if (size > most) return larger_than(most);
  std::string bytes;
  bytes.reserve(size);
  std::array<char, 1 << 16> block;
  while (true) {
    const ssize_t count = ::read(file.number(), block.data(), block.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) return cannot_be("read");
    if (count < 0) continue;
    if (bytes.size() + static_cast<std::size_t>(count) > most) return larger_than(most);
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
}

// A writer that has opened the pipe may take its time. Without one, reading ends at once.
std::expected<std::string, std::string> read_pipe(const Descriptor& pipe, std::size_t most) {
  pollfd waited{.fd = pipe.number(), .events = POLLIN};
  ::poll(&waited, 1, patience_for_pipe_ms);
  ::fcntl(pipe.number(), F_SETFL, O_RDONLY);
  auto bytes = read_to_end(pipe, 0, most);
  const bool had_writer = bytes != "" || ::poll(&waited, 1, 0) != 0;
  return had_writer ? std::move(bytes) : std::unexpected("is a pipe that nothing writes to");
}

std::expected<std::string, std::string> read_at_most(const fs::path& path, std::size_t most) {
  // Opening a pipe would otherwise wait for a writer.
  const Descriptor file = open_file(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
  if (!file && errno == ENOENT) return missing(path);
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) return cannot_be("read");
  if (S_ISDIR(status.st_mode)) return std::unexpected("is a folder, not a file");
  if (S_ISFIFO(status.st_mode)) return read_pipe(file, most);
  if (!S_ISREG(status.st_mode) && !is_null_device(status))
    return std::unexpected("is a device, not a file");
  return read_to_end(file, static_cast<std::size_t>(status.st_size), most);
}

}  // namespace

std::expected<std::string, std::string> read_bytes(const fs::path& path) {
  return read_at_most(path, largest_file);
}

std::expected<std::string, std::string> read_text(const fs::path& path) {
  return read_at_most(path, largest_text).and_then(decode_text);
}

std::expected<void, std::string> write_atomically(const fs::path& path, std::string_view bytes) {
  const fs::path target = follow_links(path);
  struct stat original{};
  if (::stat(target.c_str(), &original) != 0) {
    if (errno != ENOENT) return cannot_be("written");
    return replace(target, nullptr, bytes);
  }
  if (S_ISDIR(original.st_mode)) return std::unexpected("is a folder, not a file");
  if (!S_ISREG(original.st_mode)) return std::unexpected("is not an ordinary file");
  // Renaming would succeed regardless, but version control marks locked files this way.
  if ((original.st_mode & write_bits) == 0) return std::unexpected("is read-only");
  if (::access(target.c_str(), W_OK) != 0) return cannot_be("written");
  return replace(target, &original, bytes);
}

}  // namespace magnetar
