#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "magnetar/detail/declarations.hpp"
#include "project/asset_index.hpp"

namespace magnetar {

// The project's files of the kinds that libraries declare, such as sounds. They are named as other
// assets are, and a suffix may be in any case.
class MediaIndex {
 public:
  struct File {
    std::string name;  // the shortest by which it alone is found
    std::string file;  // from the project's root
    std::filesystem::path path;
  };

  MediaIndex() = default;
  MediaIndex(const AssetIndex& index, std::span<const detail::AssetKindDeclaration> kinds);
  // Of files whose names are yet to be found, and which may lie elsewhere than they are called.
  MediaIndex(std::span<const File> files, std::span<const detail::AssetKindDeclaration> kinds);

  [[nodiscard]] bool has_kind(std::string_view kind) const { return kinds_.contains(kind); }
  // Of a kind that it has.
  [[nodiscard]] std::span<const File> files_of(std::string_view kind) const {
    return kinds_.find(kind)->second.files;
  }
  // By its stem, or its path with or without the suffix.
  [[nodiscard]] Outcome<const File*> require(std::string_view kind, std::string_view name) const;

  // Lets a game go on with a name that has no file, if its kind has a placeholder. Gives whether
  // so.
  bool excuse(std::string_view kind, std::string_view name);
  [[nodiscard]] bool is_excused(std::string_view kind, std::string_view name) const;

 private:
  struct Kind {
    std::vector<std::string> suffixes;
    bool has_placeholder = false;
    std::set<std::string, std::less<>> excused;
    std::vector<File> files;
    NameMap<std::vector<std::size_t>> by_stem;
    NameMap<std::vector<std::size_t>> by_path;

    [[nodiscard]] std::span<const std::size_t> find(std::string_view name) const;
  };

  NameMap<Kind> kinds_;
};

}  // namespace magnetar
