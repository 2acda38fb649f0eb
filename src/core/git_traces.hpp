#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace magnetar {

// What git leaves in a file's place when it is not done with it.

// The offset of a line that opens or closes a conflict.
std::optional<std::size_t> find_conflict_marker(std::string_view text);
// Of one that parts its sides. It could as well be a rule in a comment.
std::optional<std::size_t> find_conflict_divider(std::string_view text);

inline constexpr const char* conflict_marker_message =
    "this is a git conflict marker: the file has an unresolved merge conflict";
inline constexpr const char* conflict_marker_hint =
    "keep the lines you want, and delete the <<<<<<<, ======= and >>>>>>> lines";

// By the first bytes of the file.
inline bool is_lfs_pointer(std::string_view start) {
  return start.starts_with("version https://git-lfs");
}
inline constexpr const char* lfs_pointer_phrase =
    "is only a Git LFS pointer, until `git lfs pull` fetches it";

}  // namespace magnetar
