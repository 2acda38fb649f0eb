#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::authoring {

// What becomes of a file or folder. Both are from the project's root.
struct Relocation {
  std::string from;                       // empty if it is new
  std::string to;                         // empty if it is deleted
  std::vector<std::string> former_names;  // that an asset must go on answering to
};

// Whether it is that folder, or lies in it. Everything lies in "".
bool is_within(std::string_view path, std::string_view folder);
std::string folder_of(std::string_view path);
std::string last_part_of(std::string_view path);
std::string path_in(std::string_view folder, std::string_view name);
// Such as ".bp.json" or ".png". It may be empty.
std::string ending_of(std::string_view file);
// With neither its folder nor its ending.
std::string stem_of(std::string_view file);

// The same for each of the files that lie in the whole.
std::vector<Relocation> parts_of(const Relocation& whole, std::span<const std::string> files);
// Both are sorted.
std::vector<std::string> names_after(std::span<const std::string> names,
                                     std::span<const Relocation> changes);
std::vector<std::string> folders_after(std::span<const std::string> folders,
                                       const Relocation& whole, std::span<const Relocation> files);

// An asset's text, with its former names under "was". Any other text stays as it is.
std::string text_after(const Relocation& change, std::string text);

}  // namespace magnetar::authoring
