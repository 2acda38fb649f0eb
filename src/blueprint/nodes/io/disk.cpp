#include "blueprint/nodes/io/disk.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <functional>
#include <limits>
#include <memory>

#include "blueprint/nodes/io/open_folder.hpp"
#include "core/spelling.hpp"

namespace magnetar::nodes::io::disk {
namespace {

namespace fs = std::filesystem;

constexpr int careful = O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
constexpr mode_t permission_bits = 0777;
constexpr mode_t write_bits = S_IWUSR | S_IWGRP | S_IWOTH;
constexpr mode_t new_file_mode = 0666;  // before the umask
constexpr int deepest_folder = 128;

std::unexpected<Failure> missing(const Place& place) {
  const std::vector<fs::path> alike = find_in_any_spelling("/", place.real);
  if (alike.empty() || alike[0] == place.real) return failure(place.name, "does not exist");
  const auto [wanted, found] = std::ranges::mismatch(place.real, alike[0]);
  return failure(place.name, fmt::format("does not exist, but there is a '{}'. {}", found->native(),
                                         explain_difference(wanted->native(), found->native())));
}

// Says why the last call failed.
std::unexpected<Failure> trouble(const Place& place, std::string_view done) {
  switch (errno) {
    case ENOENT: return missing(place);
    case EEXIST: return failure(place.name, "already exists");
    default: return cannot_be(place.name, done, errno);
  }
}

// A name in an open folder. Calls on one whose folder did not open fail, and keep its `errno`.
struct Entry {
  static Entry existing(const Place& place) {
    return {open_folder(place.real.parent_path()),
            place.real.has_filename() ? place.real.filename() : "."};
  }
  static Entry to_be_made(const Place& place) {
    Entry entry = existing(place);
    if (!entry.folder && errno == ENOENT) {
      entry.folder = walk_to_folder(place.real.parent_path(), true);
    }
    return entry;
  }

  [[nodiscard]] bool examine(struct stat& status) const {
    return folder && ::fstatat(folder.number(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0;
  }
  [[nodiscard]] Descriptor open(int flags) const {
    if (!folder) return Descriptor();
    return Descriptor(::openat(folder.number(), name.c_str(), flags | careful, new_file_mode));
  }
  [[nodiscard]] bool remove(int flags) const {
    return folder && ::unlinkat(folder.number(), name.c_str(), flags) == 0;
  }
  [[nodiscard]] bool take_from(const Descriptor& source, const fs::path& old_name,
                               bool overwrites) const {
    const auto rename = [&](unsigned flags) {
      return ::renameat2(source.number(), old_name.c_str(), folder.number(), name.c_str(), flags) ==
             0;
    };
    if (rename(overwrites ? 0 : RENAME_NOREPLACE)) return true;
    if (overwrites || errno != EINVAL) return false;
    // Some file systems do not know the flag.
    if (struct stat status{}; !examine(status)) return rename(0);
    errno = EEXIST;
    return false;
  }

  Descriptor folder;
  fs::path name;
};

Attempt<> expect_file(const Place& place, const struct stat& status, bool is_for_writing) {
  if (S_ISDIR(status.st_mode)) return failure(place.name, "is a folder, not a file");
  if (!S_ISREG(status.st_mode)) return failure(place.name, "is not an ordinary file");
  if (is_for_writing && (status.st_mode & write_bits) == 0) {
    return failure(place.name, "is read-only");
  }
  return {};
}

// The kind is checked before, as merely opening a device can act on it, and after, as it may have
// been swapped since.
Attempt<Descriptor> open_file(const Place& place, int flags, struct stat& status) {
  const bool writes = flags != O_RDONLY;
  const Entry entry = writes ? Entry::to_be_made(place) : Entry::existing(place);
  if (entry.examine(status)) {
    if (const auto fit = expect_file(place, status, writes); !fit) {
      return std::unexpected(fit.error());
    }
  }
  Descriptor file = entry.open(flags);
  struct statfs volume{};
  if (!file || ::fstat(file.number(), &status) != 0 || ::fstatfs(file.number(), &volume) != 0) {
    return trouble(place, "opened");
  }
  // Those would give away the environment and the game's memory.
  if (volume.f_type == PROC_SUPER_MAGIC) return failure(place.name, "is not an ordinary file");
  return expect_file(place, status, false).transform([&] { return std::move(file); });
}

Attempt<> read_blocks(const Place& place, const Descriptor& file, std::size_t most_bytes,
                      const std::function<Attempt<>(std::string_view)>& take) {
  std::array<char, 1 << 16> block;
  for (std::size_t total = 0;;) {
    const ssize_t count = ::read(file.number(), block.data(), block.size());
    if (count == 0) return {};
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return trouble(place, "read");
    total += static_cast<std::size_t>(count);
    if (total > most_bytes) return too_large(place.name, most_bytes);
    if (auto taken = take({block.data(), static_cast<std::size_t>(count)}); !taken) return taken;
  }
}

Attempt<> write_to(const Place& place, const Descriptor& file, std::string_view bytes) {
  if (!file.write_all(bytes)) return trouble(place, "written");
  return {};
}

// Has `fill` write a draft beside the file, and renames that once it is safely on disk.
Attempt<> replace(const Place& place, bool overwrites, mode_t mode,
                  const std::function<Attempt<>(const Descriptor&)>& fill) {
  const Entry entry = Entry::to_be_made(place);
  if (!entry.folder) return trouble(place, "written");
  struct stat old{};
  const bool exists = entry.examine(old);
  if (exists && !overwrites) return failure(place.name, "already exists");
  if (auto fit = exists ? expect_file(place, old, true) : Attempt<>(); !fit) return fit;

  static std::atomic<std::uint64_t> drafts;
  std::string name;
  Descriptor draft;
  do {
    name = fmt::format(".magnetar-{}-{}.draft", ::getpid(), drafts++);
    draft = Descriptor(::openat(entry.folder.number(), name.c_str(),
                                O_WRONLY | O_CREAT | O_EXCL | careful,
                                (exists ? old.st_mode : mode) & permission_bits));
  } while (!draft && errno == EEXIST);
  if (!draft) return trouble(place, "written");
  if (exists) ::fchmod(draft.number(), old.st_mode & permission_bits);

  Attempt<> done = fill(draft);
  if (done && (::fsync(draft.number()) != 0 || !entry.take_from(entry.folder, name, overwrites))) {
    done = trouble(place, "written");
  }
  if (!done) ::unlinkat(entry.folder.number(), name.c_str(), 0);
  // The new bytes are in place by now, so a file system that cannot sync a folder is no failure.
  if (const Descriptor names(::openat(entry.folder.number(), ".", O_RDONLY | careful)); names) {
    ::fsync(names.number());
  }
  return done;
}

// Visits all that is in a folder. It enters the folders for which `visit` says so, and then calls
// `leave` for each.
struct Walk {
  struct Item {
    int folder;
    const char* name;
    std::string path;  // from where the walk began
    bool is_folder;
  };

  [[nodiscard]] Attempt<> through(Descriptor folder, const std::string& prefix = {},
                                  int depth = 0) const {
    if (depth > deepest_folder) return failure(place.name, "has folders nested too deeply");
    const auto close = [](DIR* open) { ::closedir(open); };
    const std::unique_ptr<DIR, decltype(close)> stream(folder ? ::fdopendir(folder.number())
                                                              : nullptr);
    if (stream == nullptr) return trouble(place, done);
    const int number = folder.release();
    while (true) {
      errno = 0;
      const dirent* found = ::readdir(stream.get());
      if (found == nullptr) return errno == 0 ? Attempt<>() : trouble(place, done);
      const std::string name = found->d_name;
      struct stat status{};
      if (name == "." || name == "..") continue;
      if (::fstatat(number, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
        if (errno == ENOENT) continue;
        return trouble(place, done);
      }
      const Item item{number, name.c_str(), prefix + name, S_ISDIR(status.st_mode)};
      Attempt<> visited = visit(item).and_then([&](bool enters) -> Attempt<> {
        if (!enters) return {};
        Descriptor inner(::openat(number, item.name, O_RDONLY | O_DIRECTORY | careful));
        return through(std::move(inner), item.path + '/', depth + 1).and_then([&] {
          return leave(item);
        });
      });
      if (!visited) return visited;
    }
  }

  const Place& place;
  std::string_view done;
  std::function<Attempt<bool>(const Item&)> visit;
  std::function<Attempt<>(const Item&)> leave = [](const Item&) { return Attempt<>(); };
};

Attempt<> empty_folder(const Place& place, Descriptor folder) {
  const auto remove = [&](const Walk::Item& item) -> Attempt<> {
    if (::unlinkat(item.folder, item.name, item.is_folder ? AT_REMOVEDIR : 0) == 0) return {};
    return trouble(place, "deleted");
  };
  const auto visit = [&](const Walk::Item& item) -> Attempt<bool> {
    return item.is_folder ? true : remove(item).transform([] { return false; });
  };
  return Walk{place, "deleted", visit, remove}.through(std::move(folder));
}

}  // namespace

Attempt<std::optional<Facts>> examine(const Place& place) {
  struct stat status{};
  if (!Entry::existing(place).examine(status)) {
    if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
    return trouble(place, "examined");
  }
  return Facts{.is_file = S_ISREG(status.st_mode),
               .is_folder = S_ISDIR(status.st_mode),
               .is_read_only = (status.st_mode & write_bits) == 0,
               .size = S_ISREG(status.st_mode) ? status.st_size : 0,
               .mode = status.st_mode & permission_bits,
               .modified = static_cast<double>(status.st_mtim.tv_sec) +
                           static_cast<double>(status.st_mtim.tv_nsec) / 1e9};
}

Attempt<std::string> read(const Place& place, std::size_t most_bytes, const Patience& patience) {
  struct stat status{};
  const Attempt<Descriptor> file = open_file(place, O_RDONLY, status);
  if (!file) return std::unexpected(file.error());
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > most_bytes) return too_large(place.name, most_bytes);
  std::string bytes;
  bytes.reserve(size);
  const auto take = [&](std::string_view block) {
    bytes += block;
    return patience.check(place.name);
  };
  return read_blocks(place, *file, most_bytes, take).transform([&] { return std::move(bytes); });
}

Attempt<Listing> list(const Place& place, const FileRules& rules, bool is_recursive,
                      std::int64_t most_entries, const Patience& patience) {
  Listing listing;
  Descriptor folder = Entry::existing(place).open(O_RDONLY | O_DIRECTORY);
  if (!folder && errno == ENOENT && rules.is_save_folder(place)) return listing;
  const auto visit = [&](const Walk::Item& item) -> Attempt<bool> {
    if (const auto wanted = patience.check(place.name); !wanted) {
      return std::unexpected(wanted.error());
    }
    if (!rules.may_read(place.real / item.path)) return false;
    if (std::ssize(listing.files) + std::ssize(listing.folders) >= most_entries) {
      return failure(place.name,
                     fmt::format("has more than {} entries: raise max_entries", most_entries));
    }
    (item.is_folder ? listing.folders : listing.files).push_back(as_utf8(item.path));
    return item.is_folder && is_recursive;
  };
  return Walk{place, "listed", visit}.through(std::move(folder)).transform([&] {
    std::ranges::sort(listing.files);
    std::ranges::sort(listing.folders);
    return std::move(listing);
  });
}

Attempt<> write(const Place& place, std::string_view bytes) {
  return replace(place, true, new_file_mode,
                 [&](const Descriptor& draft) { return write_to(place, draft, bytes); });
}

Attempt<> append(const Place& place, std::string_view bytes) {
  struct stat status{};
  const Attempt<Descriptor> file = open_file(place, O_WRONLY | O_APPEND | O_CREAT, status);
  if (!file) return std::unexpected(file.error());
  // This alone changes a file where it lies, and its other names may be anywhere.
  if (status.st_nlink > 1) return failure(place.name, "is a hard link, so it cannot be added to");
  return write_to(place, *file, bytes);
}

Attempt<> copy(const Place& from, const Place& to, bool overwrites, std::size_t most_bytes) {
  struct stat status{};
  const Attempt<Descriptor> source = open_file(from, O_RDONLY, status);
  if (!source) return std::unexpected(source.error());
  if (static_cast<std::size_t>(status.st_size) > most_bytes)
    return too_large(from.name, most_bytes);
  // An installed game's assets may be read-only, which is no reason for their copies to be.
  return replace(to, overwrites, status.st_mode | S_IWUSR, [&](const Descriptor& draft) {
    return read_blocks(from, *source, most_bytes,
                       [&](std::string_view block) { return write_to(to, draft, block); });
  });
}

Attempt<> move(const Place& from, const Place& to, bool overwrites) {
  const Entry source = Entry::existing(from);
  struct stat status{};
  if (!source.examine(status)) return trouble(from, "moved");
  const Entry target = Entry::to_be_made(to);
  if (target.folder && target.take_from(source.folder, source.name, overwrites)) return {};
  if (errno != EXDEV || !S_ISREG(status.st_mode)) return trouble(to, "written");
  return copy(from, to, overwrites, std::numeric_limits<std::size_t>::max()).and_then([&] {
    return delete_file(from);
  });
}

Attempt<> delete_file(const Place& place) {
  if (Entry::existing(place).remove(0)) return {};
  return errno == EISDIR ? failure(place.name, "is a folder, not a file")
                         : trouble(place, "deleted");
}

Attempt<> create_folder(const Place& place) {
  if (!walk_to_folder(place.real, true)) return trouble(place, "made");
  return {};
}

Attempt<> delete_folder(const Place& place, bool with_contents) {
  const Entry entry = Entry::existing(place);
  if (with_contents) {
    if (auto emptied = empty_folder(place, entry.open(O_RDONLY | O_DIRECTORY)); !emptied) {
      return emptied;
    }
  }
  if (entry.remove(AT_REMOVEDIR)) return {};
  return errno == ENOTEMPTY ? failure(place.name, "is not empty: set with_contents")
                            : trouble(place, "deleted");
}

}  // namespace magnetar::nodes::io::disk
