#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "project/target.hpp"

namespace magnetar::watching {

// The files that matter to a game, as they were last seen. It looks where `AssetIndex` does, but
// not into a folder that CMake builds in. All names are from the root, which itself is "".
class Tree {
 public:
  struct Change {
    std::string file;
    bool was_there = false;
  };
  using Changes = std::vector<Change>;
  // Called before a folder is listed, so that what happens during the listing is not lost.
  using Enter = std::function<void(const std::string& folder)>;

  explicit Tree(Target target) : target_(std::move(target)) {}

  void scan(const Enter& enter, Changes& changes);
  // For a file that is said to have changed, which counts even if its size and times are the same.
  // Gives false if that takes a scan.
  bool touch(const std::string& file, Changes& changes);
  // Nothing tells of a change at the other end of a link.
  void check_links(Changes& changes);

  [[nodiscard]] bool has(const std::string& file) const { return files_.contains(file); }
  [[nodiscard]] std::vector<std::string> files() const;
  [[nodiscard]] auto folders() const { return folders_ | std::views::keys; }

 private:
  // Of what a link leads to. All zero if that is missing.
  struct Stamp {
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::int64_t changed = 0;  // unlike the time of the last write, no tool can set this back

    bool operator==(const Stamp&) const = default;
  };
  struct Entry {
    Stamp stamp;
    bool is_link = false;
    bool is_folder = false;
  };

  [[nodiscard]] std::optional<Entry> look_at(const std::string& name) const;
  [[nodiscard]] bool matters(const std::string& file, bool is_behind_link) const;
  [[nodiscard]] bool should_enter(const std::string& folder, bool is_link) const;
  void list(const std::string& folder, bool is_behind_link, const Enter& enter);

  Target target_;
  std::map<std::string, Stamp> files_;
  std::set<std::string> links_;
  std::map<std::string, bool> folders_;  // and whether each is behind a link
};

}  // namespace magnetar::watching
