#include "ship/output_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <ranges>
#include <set>

#include "core/files.hpp"
#include "project/build_marker.hpp"
#include "project/user_folder.hpp"
#include "ship/failure.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_prefix = ".magnetar-building-";
// Where folders cannot be exchanged, this is for a moment the only copy of a game and its saves.
constexpr const char* last_game = "last";

constexpr std::array interruptions{SIGINT, SIGTERM};
volatile std::sig_atomic_t interruption = 0;

// Files and folders, apart from the record and the game's own saves.
std::set<std::string> contents_of(const fs::path& folder) {
  std::set<std::string> contents;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    const std::string name = entry->path().lexically_relative(folder);
    if (name == homeless_save_folder) {
      entry.disable_recursion_pending();
    } else if (name != build_marker) {
      contents.insert(name);
    }
  }
  return contents;
}

// A file's name need not be UTF-8, so each is ended by a null rather than put in JSON.
std::set<std::string> recorded_in(const fs::path& folder) {
  const std::string record = read_bytes(folder / build_marker).value_or("");
  std::set<std::string> names;
  for (const auto name : record | std::views::split('\0')) names.emplace(std::string_view(name));
  return names;
}

}  // namespace

void require_replaceable(const fs::path& out) {
  if (!fs::exists(out)) return;
  if (!fs::is_directory(out)) fail(out, "it is a file", "name a folder that is new or empty");
  const std::set<std::string> recorded = recorded_in(out);
  // A folder that is no game's may be huge, so only its first entry is looked at.
  const std::set<std::string> present =
      !recorded.empty() || fs::is_empty(out)
          ? contents_of(out)
          : std::set{fs::directory_iterator(out)->path().filename().string()};
  for (const std::string& name : present) {
    if (recorded.contains(name)) continue;
    fail(
        out, fmt::format("it holds '{}', which no build has made", name),
        "a build replaces the whole folder; move that away, or name a folder that is new or empty");
  }
}

Staging::Deferral::Deferral() {
  struct sigaction noting{};
  noting.sa_handler = [](int number) { interruption = number; };
  noting.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < usual_.size(); ++i) {
    ::sigaction(interruptions[i], nullptr, &usual_[i]);
    if (usual_[i].sa_handler != SIG_IGN) ::sigaction(interruptions[i], &noting, nullptr);
  }
}

Staging::Deferral::~Deferral() {
  for (std::size_t i = 0; i < usual_.size(); ++i)
    ::sigaction(interruptions[i], &usual_[i], nullptr);
  const int number = interruption;
  interruption = 0;
  if (number != 0) std::raise(number);
}

Staging::Staging(fs::path out) : out_(std::move(out)) {
  fs::create_directories(out_.parent_path());
  for (const HeldFolder& left : HeldFolder::abandoned(out_.parent_path(), staging_prefix)) {
    if (!fs::exists(left.path() / last_game)) left.remove();
  }
  auto made = HeldFolder::make(out_.parent_path(), staging_prefix);
  if (!made) fail(out_.parent_path(), "it cannot be written: " + made.error().message());
  holder_ = std::move(*made);
  fs::create_directory(folder());
}

Staging::~Staging() { holder_.remove(); }

void Staging::swap_in() {
  std::string record;
  for (const std::string& name : contents_of(folder())) record.append(name).push_back('\0');
  write_file(folder() / build_marker, record);
  require_replaceable(out_);
  if (interruption != 0) fail(out_, "the build was interrupted");
  if (!fs::exists(out_)) return fs::rename(folder(), out_);

  // Copied, so that they are in `out` whenever this stops.
  if (const fs::path saves = out_ / homeless_save_folder; fs::exists(saves)) {
    fs::copy(saves, folder() / homeless_save_folder,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  exchange();
}

void Staging::exchange() {
  if (renameat2(AT_FDCWD, folder().c_str(), AT_FDCWD, out_.c_str(), RENAME_EXCHANGE) == 0) return;
  // Not every file system can do that.
  const fs::path last = holder_.path() / last_game;
  fs::rename(out_, last);
  std::error_code error;
  fs::rename(folder(), out_, error);
  if (!error) return;
  fs::rename(last, out_);
  fail(out_, "it cannot be replaced: " + error.message());
}

}  // namespace magnetar::ship
