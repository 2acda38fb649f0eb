#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/asset_index.hpp"
#include "magnetar/detail/declarations.hpp"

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

  [[nodiscard]] bool has_kind(std::string_view kind) const { return kinds_.contains(kind); }
  // By its stem, or its path with or without the suffix.
  [[nodiscard]] Outcome<const File*> require(std::string_view kind, std::string_view name) const;

 private:
  struct Kind {
    std::vector<std::string> suffixes;
    std::vector<File> files;
    NameMap<std::vector<std::size_t>> by_stem;
    NameMap<std::vector<std::size_t>> by_path;

    [[nodiscard]] std::span<const std::size_t> find(std::string_view name) const;
  };

  NameMap<Kind> kinds_;
};

}  // namespace magnetar
