#pragma once

// Which files a graph may use. Its path is made absolute as text, then rid of links, and it is
// that real path which is judged. disk.hpp opens real paths without following any link, so one
// that is swapped in after the judgement makes the operation fail, and leads nowhere.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "blueprint/nodes/io/attempt.hpp"
#include "engine/permissions.hpp"

namespace magnetar::nodes::io {

// A file or folder that a graph may use, though it need not exist.
struct Place {
  std::string name;  // as the graph wrote it; errors give no other, as that might name the user
  std::filesystem::path real;
};

// What a graph's paths mean. It touches no disk.
class PathRoots {
 public:
  explicit PathRoots(const Permissions& permissions);
  [[nodiscard]] Attempt<std::filesystem::path> absolute(std::string_view path) const;

 private:
  friend class FileRules;

  std::filesystem::path project_;
  std::filesystem::path saves_;
  std::filesystem::path home_;
  Grant readable_;
  Grant writable_;
};

// The permissions, as they apply to the disk right now. Making and asking these may block.
class FileRules {
 public:
  enum class Use : std::uint8_t {
    read,
    write,
    rearrange,  // to delete, move or move onto: a link is then itself the subject
  };

  explicit FileRules(const PathRoots& roots);

  [[nodiscard]] Attempt<Place> find(std::string_view path, Use use) const;
  [[nodiscard]] bool may_read(const std::filesystem::path& real) const;
  [[nodiscard]] bool is_save_folder(const Place& place) const { return place.real == saves_; }

 private:
  [[nodiscard]] bool is_protected(const std::filesystem::path& real) const;
  [[nodiscard]] bool holds_a_root(const std::filesystem::path& real) const;

  const PathRoots& roots_;
  bool has_subfolders_ = false;
  std::filesystem::path project_;
  std::filesystem::path saves_;
  std::vector<std::filesystem::path> readable_;
  std::vector<std::filesystem::path> writable_;
  // Every folder above, both as it was named and as it really is.
  std::vector<std::filesystem::path> all_roots_;
};

}  // namespace magnetar::nodes::io
